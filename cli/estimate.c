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
    .summary = "Estimate rates of speciation and extinction, and any limit to diversity",
    .description = "This command estimates a clade's rates of speciation and extinction, and any "
                   "limit to its diversity. It needs a dated tree, and works best if you also give "
                   "the number of living species. For each model it gives estimates with "
                   "intervals, and says whether the model fits and how far each number can be "
                   "trusted. Rates are per lineage and per unit of the tree's branch lengths.",
    .takes_trees = true,
    .purpose = "Analyse a clade that has 89 living species, from a tree in millions of years.",
    .example = "phylonn estimate whales.nwk --species 89 --unit Myr",
    .second_purpose = "Give one answer for a sample of trees from BEAST, without its outgroup.",
    .second_example =
        "phylonn estimate beast.trees --pool --drop Hippopotamus --species 89 -o rates.csv",
    .run = run_estimate,
};

const command evaluate_command = {
    .name = "evaluate",
    .summary = "Measure how accurate the estimates are on trees with known parameters",
    .description = "This command measures the accuracy of a network or of another method. It needs "
                   "trees and a table of their true parameters, such as `phylonn simulate` writes. "
                   "It gives the error and the bias of the estimates, and their coverage, which is "
                   "the share of intervals that hold the true value.",
    .takes_trees = true,
    .purpose = "Test the default method on simulated trees.",
    .example = "phylonn evaluate trees.nwk --truth truth.tsv",
    .second_purpose = "Test a network that you trained, and draw its errors.",
    .second_example =
        "phylonn evaluate trees.nwk --truth truth.tsv --network mine.safetensors --figures figures",
    .shares_ranks = true,
    .run = run_evaluate,
};
