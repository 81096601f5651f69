/* The command `loglik`, which computes likelihoods at given parameters. */
#include "commands.h"

static phylonn_status run_loglik(session *s, arguments *args)
{
    if (!args->loglik.model || !args->loglik.at)
        return refuse_usage("loglik needs --model and --at, as in: %s", loglik_command.example);
    RETURN_IF_FAILED(open_analysis_with_count(s, show_logliks));
    args->loglik.species = args->estimate.species;
    args->loglik.species_table = s->species;
    args->loglik.traits = s->traits;
    args->loglik.clade_species = s->clade_species;
    return phylonn_loglik_stream(s->ctx, s->reader, &args->loglik, results_write_trees, &s->out);
}

const command loglik_command = {
    .name = "loglik",
    .summary = "Compute a tree's log-likelihood at parameter values that you give",
    .description = "This command computes the log-likelihood of a dated tree, without fitting "
                   "anything. It needs a model and the values of its parameters. It gives a row "
                   "for each tree and each set of values. Use it to draw a likelihood surface, or "
                   "to compare with the R packages DDD and PBD.",
    .takes_trees = true,
    .purpose = "Compute one log-likelihood under diversity dependence.",
    .example = "phylonn loglik tree.nwk --model ddd --at lambda=1,mu=0.2,K=50",
    .second_purpose = "Compare two sets of constant rates.",
    .second_example =
        "phylonn loglik tree.nwk --model bd --at lambda=0.2,mu=0 --at lambda=0.3,mu=0.1",
    .run = run_loglik,
};
