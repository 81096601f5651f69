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
    .summary = "Measure the bias and spread of an estimate by simulating trees from it",
    .description = "This command runs a parametric bootstrap on a dated tree. It estimates the "
                   "parameters, simulates many trees with those values, and estimates again from "
                   "each of them. It gives the bias and the spread of those estimates, which show "
                   "how the method behaves if the first estimate is true. For the uncertainty of "
                   "your own clade's rates, use the intervals of `phylonn estimate`.",
    .takes_trees = true,
    .purpose = "Bootstrap the diversity-dependent model, for a clade that has 89 living species.",
    .example = "phylonn bootstrap whales.nwk --species 89 --model ddd --seed 1",
    .second_purpose =
        "Bootstrap a maximum-likelihood fit, and keep each simulated tree's estimates.",
    .second_example =
        "phylonn bootstrap whales.nwk --model bd --method mle --replicates-out replicates.csv",
    .run = run_bootstrap,
};

const command lrtest_command = {
    .name = "lrtest",
    .summary = "Test for diversity dependence with a bootstrap likelihood-ratio test",
    .description =
        "This command tests whether diversity-dependent speciation fits a dated tree better than "
        "constant rates do. It fits both models by maximum likelihood, and then fits them again to "
        "trees that it simulates. That gives a p-value and the power of the test. Any slowdown in "
        "speciation can give a small p-value, so look at `phylonn compare` too.",
    .takes_trees = true,
    .purpose = "Test a clade that has 89 living species.",
    .example = "phylonn lrtest whales.nwk --species 89 --seed 1",
    .second_purpose = "Get a quicker, rougher p-value without the power.",
    .second_example = "phylonn lrtest whales.nwk --species 89 --replicates 200 --no-power",
    .run = run_lrtest,
};
