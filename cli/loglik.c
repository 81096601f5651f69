/* The command `loglik`, which computes likelihoods at given parameters. */
#include "commands.h"

static phylonn_status run_loglik(session *s, arguments *args)
{
    if (!args->loglik.model || !args->loglik.at)
        return refuse_usage("loglik needs --model and --at, as in: %s", loglik_command.example);
    RETURN_IF_FAILED(open_analysis_with_count(s, show_logliks));
    args->loglik.species = args->estimate.species;
    args->loglik.species_table = s->species;
    return phylonn_loglik_stream(s->ctx, s->reader, &args->loglik, results_write_trees, &s->out);
}

const command loglik_command = {
    .name = "loglik",
    .summary = "Compute the exact log-likelihood at given parameters",
    .takes_trees = true,
    .example = "phylonn loglik tree.nwk --model ddd --at lambda=1,mu=0.2,K=50",
    .run = run_loglik,
};
