#include "source.h"

bool source_simulates(const arguments *args)
{
    return args->model && !args->trees;
}

static bool has_prior_options(const arguments *args)
{
    phylonn_simulate_options defaults;
    phylonn_simulate_options_init(&defaults, sizeof defaults);
    const phylonn_simulate_options *given = &args->simulate;
    return given->prior || given->ranges || given->age != defaults.age || args->dependence;
}

const char *source_misuse(const arguments *args)
{
    const int sources = source_simulates(args) + !!args->trees + !!args->dataset_file;
    if (sources != 1)
        return "needs exactly one source of trees: --model, or --trees with --truth, or --dataset";
    if (!args->trees != !args->truth) return "needs --trees and --truth together";
    if (!args->trees &&
        (args->columns.rates || args->columns.durations || args->columns.parameters))
        return "takes --rates, --durations and --parameters only with --trees";
    if (!source_simulates(args) && has_prior_options(args))
        return "takes --prior, --range, --age and --dependence only when it simulates";
    if (args->dataset_file && args->simulate.tree)
        return "takes the kind of tree from the dataset, so leave out --tree";
    return NULL;
}

phylonn_status source_open(session *s, arguments *args)
{
    if (args->dataset_file) return PHYLONN_OK;
    if (!args->trees) return phylonn_model_create(s->ctx, args->model, args->dependence, &s->model);
    args->columns.model = args->model;
    args->columns.tree = args->simulate.tree;
    RETURN_IF_FAILED(phylonn_table_read(s->ctx, args->truth, &s->truth));
    return phylonn_reader_open(s->ctx, &args->trees, 1, &s->reader);
}
