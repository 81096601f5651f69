#include "inputs.h"
#include "journal.h"

static int run_loglik(phylonn_context *ctx, arguments *args)
{
    if (!args->model || !args->points) {
        say("loglik needs --model and --at, as in: %s", loglik_command.example);
        return EXIT_USAGE;
    }
    results out;
    inputs in = {0};
    phylonn_status status =
        results_open_shard(ctx, args, args->output, args->format, 0, show_logliks, &out);
    out.quiet = args->quiet;
    if (status == PHYLONN_OK) status = inputs_open_with_count(ctx, args, &in, &out);
    const phylonn_estimate_options *shared = &args->estimate;
    phylonn_loglik_options options = {.size = sizeof options,
                                      .model = args->model,
                                      .at = args->points,
                                      .dependence = shared->dependence,
                                      .condition = shared->condition,
                                      .start = shared->start,
                                      .density = shared->density,
                                      .budget = shared->budget,
                                      .tolerance = shared->tolerance,
                                      .species = shared->species,
                                      .sampling = shared->sampling,
                                      .species_table = shared->species_table};
    if (status == PHYLONN_OK)
        status = phylonn_loglik_stream(ctx, in.reader, &options, results_write_trees, &out);
    inputs_close(&in);
    return results_close(&out, status);
}

static const option_entry options[] = {
    OPTION("model", "M", VALUE_TEXT, model, "bd, tdbd, ddd or pbd"),
    OPTION("at", "NAME=V,...", VALUE_POINTS, points,
           "all the parameters, such as lambda=1,mu=0.2,K=inf, at one point"),
    {0},
};

const command loglik_command = {
    .name = "loglik",
    .summary = "Compute the exact log-likelihood at given parameters",
    .takes_trees = true,
    .options = {options, clade_options, likelihood_options, select_options, job_options},
    .example = "phylonn loglik tree.nwk --model ddd --at lambda=1,mu=0.2,K=50",
    .shares_ranks = true,
    .keeps_journal = true,
    .run = run_loglik,
};
