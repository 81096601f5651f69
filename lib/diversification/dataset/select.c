/* Writing dataset files: filtering, balancing and splitting a source's trees on the way. */
#include "core/memory.h"
#include "core/options.h"
#include "diversification/dataset/store.h"
#include "run/output.h"

#include <math.h>

static const phylonn_dataset_options defaults = {.class_tips = 100, .split = 1, .seed = 1};

typedef struct selection {
    phylonn_dataset_options options;
    prior_definition where; /* its axes are the ranges */
    int64_t *class_counts, classes;
    int64_t passed;
    random_stream random;
    dataset_writer kept, rest;
} selection;

void phylonn_dataset_options_init(phylonn_dataset_options *options, size_t size)
{
    options_init(options, size, &defaults, sizeof defaults);
}

static bool passes_filters(const selection *choice, const example *one)
{
    const phylonn_dataset_options *options = &choice->options;
    bool passes = one->head->tips >= options->min_tips &&
                  (!options->max_tips || one->head->tips <= options->max_tips);
    for (int i = 0; i < choice->kept.layout.parameters; i++) {
        const prior_axis *axis = &choice->where.axes[i];
        double low, high;
        axis_bounds(axis, one->parameters[axis->base], &low, &high);
        passes &= one->parameters[i] >= low && one->parameters[i] <= high;
    }
    return passes;
}

static phylonn_status has_room(phylonn_context *ctx, selection *choice, int64_t tips, bool *room)
{
    int64_t size_class = (tips - 1) / choice->options.class_tips;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, choice->class_counts, size_class + 1));
    while (choice->classes <= size_class) choice->class_counts[choice->classes++] = 0;
    *room = choice->class_counts[size_class]++ < choice->options.balance;
    return PHYLONN_OK;
}

static phylonn_status sort_example(phylonn_context *ctx, void *user, const example *one)
{
    selection *choice = user;
    bool is_kept = passes_filters(choice, one);
    if (is_kept && choice->options.balance)
        RETURN_IF_FAILED(has_room(ctx, choice, one->head->tips, &is_kept));
    /* The chance is the shortfall so far, so the share is exact and yet follows no cycle in the
     * file. */
    if (is_kept)
        is_kept = random_uniform(&choice->random) <
                  (double)++choice->passed * choice->options.split - (double)choice->kept.count;
    if (!is_kept && !choice->rest.output) return PHYLONN_OK;
    return dataset_writer_add(ctx, is_kept ? &choice->kept : &choice->rest, one);
}

static phylonn_status configure(phylonn_context *ctx, const phylonn_dataset_options *given,
                                dataset_header *header, selection *choice)
{
    const phylonn_dataset_options *options = &choice->options;
    RETURN_IF_FAILED(options_import(ctx, &choice->options, given, &defaults, sizeof defaults));
    RETURN_IF_FAILED(options_require_between(ctx, "min_tips", (double)options->min_tips, 0, 1e15));
    RETURN_IF_FAILED(options_require_between(ctx, "max_tips", (double)options->max_tips, 0, 1e15));
    RETURN_IF_FAILED(options_require_between(ctx, "balance", (double)options->balance, 0, 1e15));
    RETURN_IF_FAILED(
        options_require_between(ctx, "class_tips", (double)options->class_tips, 1, 1e15));
    RETURN_IF_FAILED(options_require_between(ctx, "split", options->split, 0, 1));
    for (int i = 0; i < MAX_PARAMETERS; i++)
        choice->where.axes[i] = (prior_axis){.low = -INFINITY, .high = INFINITY};
    choice->random = random_open(options->seed, RANDOM_SELECTION, 1);
    int fixed;
    RETURN_IF_FAILED(
        prior_customise(ctx, header->model, NULL, options->where, 1, &choice->where, &fixed));
    if (options->statistics && header->prior.tree == TREE_COMPLETE)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "a complete tree has no statistics");
    header->parts =
        dataset_parts(header->prior.tree, options->statistics || header->parts & PART_STATISTICS);
    if (!options->min_tips && !options->max_tips && !options->where && !options->balance)
        return PHYLONN_OK;
    header->is_selected = true;
    if (options->where) header->has_prior = false; /* training then measures the ranges */
    header->prior_name = "custom";
    return PHYLONN_OK;
}

/* A class keeps its first trees, so they must come in no order. */
static phylonn_status sort_shuffled(phylonn_context *ctx, example_source *source, selection *choice)
{
    example_store store = {0};
    char *buffer = NULL;
    phylonn_status status = store_fill(ctx, source, choice->kept.layout.parts, &store);
    store_shuffle(&store, choice->options.seed);
    ctx_begin_stage(ctx, "balancing", store.count);
    for (int64_t i = 0; status == PHYLONN_OK && i < store.count; i++) {
        example one;
        status = MEM_RESERVE(ctx, buffer, store_read_bytes(&store, i, true));
        if (status == PHYLONN_OK) status = store_read(ctx, &store, i, true, buffer, &one);
        if (status == PHYLONN_OK) status = sort_example(ctx, choice, &one);
        if (status == PHYLONN_OK) status = ctx_report(ctx, i);
    }
    mem_free(buffer);
    store_release(&store);
    return status;
}

static phylonn_status write_selection(phylonn_context *ctx, example_source *source,
                                      const phylonn_dataset_options *options,
                                      phylonn_output *output, selection *choice)
{
    dataset_header header = source->header;
    RETURN_IF_FAILED(configure(ctx, options, &header, choice));
    const phylonn_output *rest = choice->options.rest;
    if (rest && outputs_collide(rest, output))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "`rest` would overwrite the dataset; name another file");
    RETURN_IF_FAILED(dataset_writer_begin(ctx, &header, output, &choice->kept));
    if (choice->options.rest)
        RETURN_IF_FAILED(dataset_writer_begin(ctx, &header, choice->options.rest, &choice->rest));
    RETURN_IF_FAILED(choice->options.balance && !source->count
                         ? sort_shuffled(ctx, source, choice)
                         : source_run(ctx, source, header.parts, sort_example, choice));
    if (choice->kept.count == 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "no tree is left for the dataset; select less strictly");
    if (choice->options.rest) RETURN_IF_FAILED(dataset_writer_end(ctx, &choice->rest));
    return dataset_writer_end(ctx, &choice->kept);
}

/* `status` is that of opening the source. */
static phylonn_status write_and_close(phylonn_context *ctx, phylonn_status status,
                                      example_source *source,
                                      const phylonn_dataset_options *options,
                                      phylonn_output *output)
{
    selection choice = {0};
    if (status == PHYLONN_OK) status = write_selection(ctx, source, options, output, &choice);
    mem_free(choice.class_counts);
    source_close(source);
    return status;
}

phylonn_status phylonn_dataset_simulate(phylonn_context *ctx, const phylonn_model *model,
                                        const phylonn_simulate_options *trees,
                                        const phylonn_dataset_options *options,
                                        phylonn_output *output)
{
    if (!ctx || !model || !output) return ctx_null_argument(ctx, __func__);
    example_source source = {0};
    return write_and_close(ctx, source_open_model(ctx, model, trees, RANDOM_DATASET_TREES, &source),
                           &source, options, output);
}

phylonn_status phylonn_dataset_import(phylonn_context *ctx, phylonn_reader *reader,
                                      const phylonn_table *truth,
                                      const phylonn_truth_options *columns,
                                      const phylonn_dataset_options *options,
                                      phylonn_output *output)
{
    if (!ctx || !reader || !truth || !output) return ctx_null_argument(ctx, __func__);
    example_source source = {0};
    return write_and_close(ctx, source_open_trees(ctx, reader, truth, columns, &source), &source,
                           options, output);
}

phylonn_status phylonn_dataset_select(phylonn_context *ctx, const char *path,
                                      const phylonn_dataset_options *options,
                                      phylonn_output *output)
{
    if (!ctx || !path || !output) return ctx_null_argument(ctx, __func__);
    example_source source = {0};
    return write_and_close(ctx, source_open_file(ctx, path, &source), &source, options, output);
}
