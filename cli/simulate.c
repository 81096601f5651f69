/* The command `simulate`, which writes simulated trees and their parameters. */
#include "arguments.h"
#include "commands.h"
#include "journal.h"
#include "messages.h"
#include "results.h"

static int run_simulate(phylonn_context *ctx, arguments *args)
{
    if (!args->model) {
        say("simulate needs --model: %s", built_in_models);
        return EXIT_USAGE;
    }
    results truth;
    phylonn_model *model = NULL;
    phylonn_output *trees = NULL;
    phylonn_status status =
        results_open_shard(ctx, args, args->truth, args->format, PHYLONN_TSV, show_columns, &truth);
    if (status == PHYLONN_OK)
        status = phylonn_model_create(ctx, args->model, args->dependence, &model);
    if (status == PHYLONN_OK) status = open_destination(ctx, args->output, &trees);
    if (status == PHYLONN_OK) status = mark_if_shard(ctx, args, trees);
    if (status == PHYLONN_OK) {
        args->simulate.seed = arguments_seed(args);
        status = phylonn_simulate_stream(ctx, model, &args->simulate, trees,
                                         args->truth ? results_write : NULL, &truth);
    }
    if (status == PHYLONN_OK) status = phylonn_output_commit(ctx, trees);
    phylonn_output_free(trees);
    phylonn_model_free(model);
    return results_close(&truth, status);
}

const command simulate_command = {
    .name = "simulate",
    .summary = "Simulate trees, as Newick, one a line",
    .options = simulate_command_options,
    .example = "phylonn simulate --model ddd --at lambda=0.8,mu=0.1,K=40 --count 100 -o trees.nwk",
    .shares_ranks = true,
    .keeps_journal = true,
    .writes_data = true,
    .run = run_simulate,
};
