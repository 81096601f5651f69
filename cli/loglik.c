/* The command `loglik`, which computes likelihoods at given parameters. */
#include "commands.h"
#include "inputs.h"
#include "journal.h"
#include "messages.h"

static int run_loglik(phylonn_context *ctx, arguments *args)
{
    if (!args->loglik.model || !args->loglik.at) {
        say("loglik needs --model and --at, as in: %s", loglik_command.example);
        return EXIT_USAGE;
    }
    results out;
    inputs in = {0};
    phylonn_status status =
        results_open_shard(ctx, args, args->output, args->format, 0, show_logliks, &out);
    out.quiet = args->quiet;
    if (status == PHYLONN_OK) status = inputs_open_with_count(ctx, args, &in, &out);
    args->loglik.species = args->estimate.species;
    args->loglik.species_table = args->estimate.species_table;
    if (status == PHYLONN_OK)
        status = phylonn_loglik_stream(ctx, in.reader, &args->loglik, results_write_trees, &out);
    inputs_close(&in);
    return results_close(&out, status);
}

const command loglik_command = {
    .name = "loglik",
    .summary = "Compute the exact log-likelihood at given parameters",
    .takes_trees = true,
    .options = loglik_command_options,
    .example = "phylonn loglik tree.nwk --model ddd --at lambda=1,mu=0.2,K=50",
    .shares_ranks = true,
    .keeps_journal = true,
    .run = run_loglik,
};
