/* `estimate` and `evaluate`, which share their options. */
#include "inputs.h"

#include <string.h>

static int run_estimate(phylonn_context *ctx, arguments *args)
{
    if (args->samples_out && !args->output && strcmp(args->samples_out, "-") == 0) {
        say("the samples and the estimates cannot share standard output; name a file for one");
        return EXIT_USAGE;
    }
    results out, samples = {0};
    inputs in = {0};
    phylonn_status status = results_open(ctx, args->output, args->format, 0, show_estimates, &out);
    out.quiet = args->quiet;
    out.state.level = args->estimate.level;
    if (status == PHYLONN_OK && args->samples_out) {
        status = results_open(ctx, args->samples_out, NULL, PHYLONN_TSV, show_columns, &samples);
        args->estimate.samples_sink = results_write;
        args->estimate.samples_user = &samples;
    }
    if (status == PHYLONN_OK) status = inputs_open(ctx, args, &in, &out);
    if (status == PHYLONN_OK)
        status =
            phylonn_estimate_stream(ctx, in.reader, &args->estimate, results_write_trees, &out);
    if (status == PHYLONN_OK && samples.output && (out.trees || !out.refused_files))
        status = phylonn_output_commit(ctx, samples.output);
    phylonn_output_free(samples.output);
    inputs_close(&in);
    return results_close(&out, status);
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
    phylonn_table *scores = NULL;
    phylonn_status status = results_open(ctx, args->output, args->format, 0, show_columns, &out);
    if (status == PHYLONN_OK) status = inputs_open(ctx, args, &in, &out);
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

static const option_entry estimate_options[] = {
    OPTION("model", "M", VALUE_LIST, estimate.model,
           "bd, tdbd, ddd or pbd; repeatable (default: bd and ddd)"),
    OPTION("prior", "P", VALUE_TEXT, estimate.prior, "wide (default) or paper"),
    OPTION("level", "L", VALUE_REAL, estimate.level, "of the intervals (0.95)"),
    OPTION("network", "FILE", VALUE_TEXT, network,
           "a weight file from `phylonn train` or `import`"),
    OPTION("method", "M", VALUE_TEXT, estimate.method,
           "nn, exact or mle; auto (default) is nn, or exact where that cannot answer"),
    OPTION("architecture", "A", VALUE_TEXT, estimate.architecture,
           "ltt (default), or boost-bt under the prior paper"),
    OPTION("fix", "NAME=V", VALUE_LIST, estimate.fix,
           "exact, mle: hold a parameter, such as mu=0; repeatable"),
    OPTION("range", "NAME=A:B", VALUE_LIST, estimate.ranges,
           "exact: replace a range of the prior; A:B:log is log-uniform; repeatable"),
    OPTION("samples", "N", VALUE_INTEGER, estimate.samples,
           "exact: effective draws (500, or up to 4,000 where that is quick)"),
    OPTION("initial", "NAME=V,...", VALUE_LIST, estimate.initial,
           "mle: start here alone (default: from the network and the edges)"),
    OPTION("optimizer", "O", VALUE_TEXT, estimate.optimizer,
           "mle: bobyqa (default), simplex, subplex or evolutionary"),
    OPTION("no-intervals", NULL, VALUE_SWITCH, estimate.no_intervals,
           "mle: the maximum alone, which is several times faster"),
    {0},
};

static const option_entry sample_options[] = {
    OPTION("samples-out", "TABLE", VALUE_TEXT, samples_out,
           "exact: write that many draws of each posterior here (1,000)"),
    {0},
};

static const option_entry evaluate_options[] = {
    OPTION("truth", "TABLE", VALUE_TEXT, truth, "the true parameters of each tree"),
    {0},
};

const command estimate_command = {
    .name = "estimate",
    .summary = "Estimate speciation, extinction and a limit to diversity, with intervals",
    .takes_trees = true,
    .options = {clade_options, estimate_options, sample_options, likelihood_options},
    .example = "phylonn estimate whales.nwk --species 89",
    .run = run_estimate,
};

const command evaluate_command = {
    .name = "evaluate",
    .summary = "Measure error, bias and coverage on trees whose parameters are known",
    .takes_trees = true,
    .options = {evaluate_options, clade_options, estimate_options, likelihood_options},
    .example = "phylonn evaluate trees.nwk --truth truth.tsv",
    .run = run_evaluate,
};
