/* `estimate` and `evaluate`, which share their options. */
#include "commands.h"
#include "figures.h"
#include "inputs.h"
#include "journal.h"
#include "messages.h"

static int run_estimate(phylonn_context *ctx, arguments *args)
{
    if (results_share_output(args)) return EXIT_USAGE;
    results out, samples = {0};
    inputs in = {0};
    phylonn_status status =
        results_open_shard(ctx, args, args->output, args->format, 0, show_estimates, &out);
    out.quiet = args->quiet;
    out.state.level = args->estimate.level;
    if (status == PHYLONN_OK && args->second_table) {
        status = results_open_shard(ctx, args, args->second_table, NULL, PHYLONN_TSV, show_columns,
                                    &samples);
        args->estimate.samples_sink = results_write;
        args->estimate.samples_user = &samples;
    }
    if (status == PHYLONN_OK) status = inputs_open(ctx, args, &in, &out);
    if (status == PHYLONN_OK)
        status =
            phylonn_estimate_stream(ctx, in.reader, &args->estimate, results_write_trees, &out);
    inputs_close(&in);
    return results_close(&out, results_close_second(&samples, &out, status));
}

static int64_t most_refused(const phylonn_table *scores)
{
    int64_t most = 0, column = phylonn_table_find(scores, "refused");
    for (int64_t row = 0; row < phylonn_table_rows(scores); row++)
        if (phylonn_table_integer(scores, row, column) > most)
            most = phylonn_table_integer(scores, row, column);
    return most;
}

static int run_evaluate(phylonn_context *ctx, arguments *args)
{
    if (!args->truth) {
        say("evaluate needs --truth TABLE, such as simulate writes");
        return EXIT_USAGE;
    }
    results out;
    inputs in = {0};
    figure_folder figures = {0};
    phylonn_table *scores = NULL;
    phylonn_status status = results_open(ctx, args->output, args->format, 0, show_columns, &out);
    if (status == PHYLONN_OK) status = inputs_open(ctx, args, &in, &out);
    if (status == PHYLONN_OK) status = figure_folder_open(ctx, args, &figures);
    args->estimate.figures_sink = figures.sink;
    args->estimate.figures_user = &figures;
    if (status == PHYLONN_OK)
        status = phylonn_evaluate(ctx, in.reader, in.truth, &args->estimate, &scores);
    if (status == PHYLONN_OK) status = results_write(&out, scores);
    out.refused_trees = most_refused(scores);
    if (out.refused_trees && !args->quiet)
        say("%lld refused and left out of the errors; `phylonn estimate` says why",
            (long long)out.refused_trees);
    phylonn_table_free(scores);
    inputs_close(&in);
    return results_close(&out, status);
}

const command estimate_command = {
    .name = "estimate",
    .summary = "Estimate speciation, extinction and a limit to diversity, with intervals",
    .takes_trees = true,
    .options = estimate_command_options,
    .example = "phylonn estimate whales.nwk --species 89",
    .shares_ranks = true,
    .keeps_journal = true,
    .run = run_estimate,
};

const command evaluate_command = {
    .name = "evaluate",
    .summary = "Measure error, bias and coverage on trees whose parameters are known",
    .takes_trees = true,
    .options = evaluate_command_options,
    .example = "phylonn evaluate trees.nwk --truth truth.tsv",
    .shares_ranks = true,
    .run = run_evaluate,
};
