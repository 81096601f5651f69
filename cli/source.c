#include "source.h"

const option_entry source_options[] = {
    OPTION("model", "M", VALUE_TEXT, model,
           "simulate bd, tdbd, ddd or pbd; with --trees, any name"),
    OPTION("dependence", "D", VALUE_TEXT, dependence, "as for `phylonn simulate`"),
    OPTION("prior", "P", VALUE_TEXT, prior, "wide (default) or paper"),
    OPTION("range", "NAME=A:B", VALUE_LIST, ranges, "as for `phylonn simulate`"),
    OPTION("age", "T", VALUE_REAL, age, "the crown age that the rates in --range are for (10)"),
    OPTION("count", "N", VALUE_INTEGER, count,
           "trees to simulate; or for train, to draw from those given"),
    OPTION("tree", "KIND", VALUE_TEXT, tree,
           "as for `phylonn simulate`; complete has extinct tips"),
    OPTION("trees", "FILE", VALUE_TEXT, trees, "or take trees from a simulator of your own,"),
    OPTION("truth", "TABLE", VALUE_TEXT, truth, "with a column for each of their parameters"),
    OPTION("rates", "NAMES", VALUE_LIST, columns.rates, "those per unit of time, or none"),
    OPTION("durations", "NAMES", VALUE_LIST, columns.durations, "those that are times"),
    OPTION("parameters", "NAMES", VALUE_LIST, columns.parameters, "the columns to use (all)"),
    OPTION("tolerance", "X", VALUE_REAL, columns.tolerance, "as for `phylonn check` (0.001)"),
    OPTION("dataset", "FILE", VALUE_TEXT, dataset_file, "or take those of a dataset file"),
    {0},
};

const char *source_complaint(const arguments *args)
{
    bool simulates = args->model && !args->trees;
    if (simulates + !!args->trees + !!args->dataset_file != 1)
        return "needs --model, or --trees with --truth, or --dataset, and only one of them";
    if (!args->trees != !args->truth) return "needs --trees and --truth together";
    if (!args->trees &&
        (args->columns.rates || args->columns.durations || args->columns.parameters))
        return "takes --rates, --durations and --parameters only with --trees";
    if (!simulates && (args->prior || args->ranges || args->dependence || args->age != 10))
        return "takes --prior, --range, --age and --dependence only when it simulates";
    return args->dataset_file && args->tree ? "takes the kind of tree from the dataset" : NULL;
}

phylonn_status source_open(phylonn_context *ctx, arguments *args, tree_source *source)
{
    if (args->dataset_file) return PHYLONN_OK;
    if (!args->trees)
        return phylonn_model_create(ctx, args->model, args->dependence, &source->model);
    args->columns.model = args->model;
    args->columns.tree = args->tree;
    phylonn_status status = phylonn_table_read(ctx, args->truth, &source->truth);
    return status == PHYLONN_OK ? phylonn_reader_open(ctx, &args->trees, 1, &source->reader)
                                : status;
}

void source_release(tree_source *source)
{
    phylonn_model_free(source->model);
    phylonn_reader_free(source->reader);
    phylonn_table_free(source->truth);
}
