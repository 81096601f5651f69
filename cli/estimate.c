/* `estimate` and `evaluate`, which share their options. */
#include "commands.h"

static phylonn_status run_estimate(session *s, arguments *args)
{
    RETURN_IF_FAILED(open_analysis(s, show_estimates));
    args->estimate.samples_sink = args->second_table ? results_write : NULL;
    args->estimate.samples_user = &s->second;
    return phylonn_estimate_stream(s->ctx, s->reader, &args->estimate, results_write_trees,
                                   &s->out);
}

static int64_t most_refused(const phylonn_table *scores)
{
    int64_t most = 0, column = phylonn_table_find(scores, "refused");
    for (int64_t row = 0; row < phylonn_table_rows(scores); row++)
        if (phylonn_table_integer(scores, row, column) > most)
            most = phylonn_table_integer(scores, row, column);
    return most;
}

static phylonn_status run_evaluate(session *s, arguments *args)
{
    if (!args->truth)
        return refuse_usage(
            "evaluate needs --truth TABLE, a table of the true parameters such as simulate writes");
    RETURN_IF_FAILED(open_analysis(s, show_errors));
    RETURN_IF_FAILED(phylonn_evaluate(s->ctx, s->reader, s->truth, &args->estimate, &s->rows));
    RETURN_IF_FAILED(results_write(&s->out, s->rows));
    s->out.refused_trees = most_refused(s->rows);
    if (s->out.refused_trees && !args->quiet)
        say("the errors leave out the trees that were refused (%lld in all); `phylonn estimate` "
            "says why",
            (long long)s->out.refused_trees);
    return PHYLONN_OK;
}

const command estimate_command = {
    .name = "estimate",
    .summary = "Estimate speciation, extinction and a limit to diversity, with intervals",
    .takes_trees = true,
    .example = "phylonn estimate whales.nwk --species 89",
    .run = run_estimate,
};

const command evaluate_command = {
    .name = "evaluate",
    .summary = "Measure error, bias and coverage on trees whose parameters are known",
    .takes_trees = true,
    .example = "phylonn evaluate trees.nwk --truth truth.tsv",
    .shares_ranks = true,
    .run = run_evaluate,
};
