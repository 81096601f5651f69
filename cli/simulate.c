#include "journal.h"
#include "results.h"

static int run_simulate(phylonn_context *ctx, arguments *args)
{
    if (!args->model) {
        say("simulate needs --model: bd, tdbd, ddd or pbd");
        return EXIT_USAGE;
    }
    results truth;
    phylonn_model *model = NULL;
    phylonn_output *trees = NULL;
    phylonn_status status =
        results_open_shard(ctx, args, args->truth, args->format, PHYLONN_TSV, show_columns, &truth);
    if (status == PHYLONN_OK)
        status = phylonn_model_create(ctx, args->model, args->dependence, &model);
    if (status == PHYLONN_OK) status = open_destination(ctx, args->output, &trees);
    if (status == PHYLONN_OK) status = mark_if_shard(ctx, args, trees);
    if (status == PHYLONN_OK) {
        args->simulate.seed = arguments_seed(args);
        status = phylonn_simulate_stream(ctx, model, &args->simulate, trees,
                                         args->truth ? results_write : NULL, &truth);
    }
    if (status == PHYLONN_OK) status = phylonn_output_commit(ctx, trees);
    phylonn_output_free(trees);
    phylonn_model_free(model);
    return results_close(&truth, status);
}

static const option_entry options[] = {
    OPTION("model", "M", VALUE_TEXT, model, "bd, tdbd, ddd or pbd"),
    OPTION("at", "NAME=V,...", VALUE_LIST, simulate.at,
           "fixed parameters, such as lambda=1,mu=0.2,K=50"),
    OPTION("prior", "P", VALUE_TEXT, simulate.prior, "draw them from wide (default) or paper"),
    OPTION("range", "NAME=A:B", VALUE_LIST, simulate.ranges,
           "replace a range of the prior; A:B:log is log-uniform"),
    OPTION("count", "N", VALUE_INTEGER, simulate.count, "trees (1)"),
    OPTION("age", "T", VALUE_REAL, simulate.age, "crown age (10)"),
    OPTION("tree", "KIND", VALUE_TEXT, simulate.tree,
           "extant or complete; for pbd also lineage or species"),
    OPTION("sampling", "F", VALUE_POSITIVE, simulate.sampling,
           "keep this share of the living species"),
    OPTION("truth", "TABLE", VALUE_TEXT, truth,
           "write each tree's parameters here (TSV, or as it ends)"),
    OPTION("dependence", "D", VALUE_TEXT, dependence,
           "ddd: speciation-linear (default), -ceiling, -power; extinction-linear, -power"),
    OPTION("representative", "R", VALUE_TEXT, simulate.representative,
           "of a pbd species: random (default), oldest or youngest"),
    {0},
};

const command simulate_command = {
    .name = "simulate",
    .summary = "Simulate trees, as Newick, one a line",
    .options = {options, job_options},
    .example = "phylonn simulate --model ddd --at lambda=0.8,mu=0.1,K=40 --count 100 -o trees.nwk",
    .shares_ranks = true,
    .keeps_journal = true,
    .writes_data = true,
    .run = run_simulate,
};
