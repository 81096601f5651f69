/* `bootstrap` and `lrtest`, which simulate trees at a fit and fit them again. */
#include "commands.h"

static phylonn_status run_bootstrap(session *s, arguments *args)
{
    RETURN_IF_FAILED(open_analysis(s, show_bootstraps));
    phylonn_bootstrap_options *options = &args->bootstrap;
    options->replicates_sink = args->second_table ? results_write : NULL;
    options->replicates_user = &s->second;
    options->estimate = &args->estimate;
    options->seed = arguments_seed(args);
    return phylonn_bootstrap_stream(s->ctx, s->reader, options, results_write_trees, &s->out);
}

static phylonn_status run_lrtest(session *s, arguments *args)
{
    RETURN_IF_FAILED(open_analysis_with_count(s, show_lrtests));
    s->out.state.level = args->lrtest.alpha;
    args->lrtest.replicates_sink = args->second_table ? results_write : NULL;
    args->lrtest.replicates_user = &s->second;
    args->lrtest.seed = arguments_seed(args);
    args->lrtest.species = args->estimate.species;
    args->lrtest.species_table = s->species;
    return phylonn_lrtest_stream(s->ctx, s->reader, &args->lrtest, results_write_trees, &s->out);
}

const command bootstrap_command = {
    .name = "bootstrap",
    .summary = "Simulate trees at an estimate, and estimate again on each",
    .takes_trees = true,
    .example = "phylonn bootstrap whales.nwk --species 89 --model ddd --seed 1",
    .run = run_bootstrap,
};

const command lrtest_command = {
    .name = "lrtest",
    .summary = "Test for diversity dependence by a bootstrap likelihood ratio, with its power",
    .takes_trees = true,
    .example = "phylonn lrtest whales.nwk --species 89 --seed 1",
    .run = run_lrtest,
};
