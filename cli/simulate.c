/* The command `simulate`, which writes simulated trees and their parameters. */
#include "commands.h"
#include "option_tables.h"

static phylonn_status run_simulate(session *s, arguments *args)
{
    if (!args->model) return refuse_usage("simulate needs --model: %s", built_in_models);
    results *truth = &s->out, *trees = &s->second;
    if (args->truth)
        RETURN_IF_FAILED(results_open(truth, args->truth, args->format, PHYLONN_TSV, show_columns));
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
