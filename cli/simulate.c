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
    .summary = "Simulate trees, as Newick, one a line",
    .example = "phylonn simulate --model ddd --at lambda=0.8,mu=0.1,K=40 --count 100 -o trees.nwk",
    .writes_data = true,
    .run = run_simulate,
};
