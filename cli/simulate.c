/* The command `simulate`, which writes simulated trees and their parameters. */
#include "commands.h"
#include "option_tables.h"

#include <string.h>

static bool is_printed(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

/* Opens a table, unless `path` is NULL, and sets the sink that writes to it. */
static phylonn_status open_table(results *table, const char *path, phylonn_table_sink *sink,
                                 void **user)
{
    if (!path) return PHYLONN_OK;
    *sink = results_write;
    *user = table;
    return results_open(table, path, table->args->format, PHYLONN_TSV, show_columns);
}

static phylonn_status open_true_rates(session *s, arguments *args)
{
    const int own = is_printed(args->tips_out) + is_printed(args->shifts_out);
    const bool prints_others = !args->output || is_printed(args->output) || is_printed(args->truth);
    if (own + prints_others > 1)
        return refuse_usage("two outputs cannot share standard output; name a file for one");
    phylonn_simulate_options *options = &args->simulate;
    RETURN_IF_FAILED(
        open_table(&s->tips, args->tips_out, &options->tips_sink, &options->tips_user));
    return open_table(&s->shifts, args->shifts_out, &options->shifts_sink, &options->shifts_user);
}

static phylonn_status run_simulate(session *s, arguments *args)
{
    if (!args->model) return refuse_usage("simulate needs --model, such as %s", built_in_models);
    results *truth = &s->out, *trees = &s->second;
    if (args->truth)
        RETURN_IF_FAILED(results_open(truth, args->truth, args->format, PHYLONN_TSV, show_columns));
    RETURN_IF_FAILED(open_true_rates(s, args));
    RETURN_IF_FAILED(phylonn_model_create(s->ctx, args->model, args->dependence, &s->model));
    RETURN_IF_FAILED(results_open_data(trees, args->output));
    args->simulate.seed = arguments_seed(args);
    return phylonn_simulate_stream(s->ctx, s->model, &args->simulate, trees->output,
                                   args->truth ? results_write : NULL, truth);
}

const command simulate_command = {
    .name = "simulate",
    .summary = "Simulate dated trees from a model of diversification",
    .description =
        "This command simulates dated trees from a model of diversification. You can fix the "
        "parameters, or let each tree draw its own at random. It writes the trees as Newick, one "
        "on each line, and can write their true parameters to a table.",
    .purpose = "Simulate 100 trees with a limit to diversity of 40 species.",
    .example = "phylonn simulate --model ddd --at lambda=0.8,mu=0.1,K=40 --count 100 -o trees.nwk",
    .second_purpose = "Simulate trees with random rates, and record those rates.",
    .second_example =
        "phylonn simulate --model bd --count 1000 --seed 1 --truth truth.tsv -o trees.nwk",
    .writes_data = true,
    .run = run_simulate,
};
