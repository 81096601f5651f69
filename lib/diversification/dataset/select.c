/* Writing dataset files: filtering, balancing and splitting a source's trees on the way. */
#include "diversification/dataset/store.h"
#include "run/output.h"

#include <math.h>

typedef struct selection {
    phylonn_dataset_options options;
    prior_definition where; /* its axes are the ranges */
    int64_t *class_counts, classes;
    int64_t passed;
    random_stream random;
    dataset_writer chosen, rest;
} selection;

static bool passes_filters(const selection *choice, const example *item)
{
    const phylonn_dataset_options *options = &choice->options;
    bool passes = item->head->tips >= options->min_tips &&
                  (!options->max_tips || item->head->tips <= options->max_tips);
    for (int i = 0; i < choice->chosen.layout.parameters; i++) {
        const prior_axis *axis = &choice->where.axes[i];
        double low, high;
        axis_bounds(axis, item->parameters[axis->base], &low, &high);
        passes &= item->parameters[i] >= low && item->parameters[i] <= high;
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

static phylonn_status sort_example(phylonn_context *ctx, void *user, const example *item)
{
    selection *choice = user;
    bool is_chosen = passes_filters(choice, item);
    if (is_chosen && choice->options.balance)
        RETURN_IF_FAILED(has_room(ctx, choice, item->head->tips, &is_chosen));
    /* The chance is the shortfall so far, so the share is exact and yet follows no cycle in the
     * file. */
    if (is_chosen) {
        choice->passed++;
        const double due = (double)choice->passed * choice->options.split;
        is_chosen = random_uniform(&choice->random) < due - (double)choice->chosen.count;
    }
    if (!is_chosen && !choice->rest.output) return PHYLONN_OK;
    return dataset_writer_add(ctx, is_chosen ? &choice->chosen : &choice->rest, item);
}

static phylonn_status configure(phylonn_context *ctx, const phylonn_dataset_options *given,
                                dataset_header *header, selection *choice)
{
    const phylonn_dataset_options *options = &choice->options;
    RETURN_IF_FAILED(dataset_options_import(ctx, given, &choice->options));
    for (int i = 0; i < MAX_PARAMETERS; i++)
        choice->where.axes[i] = (prior_axis){.low = -INFINITY, .high = INFINITY};
    choice->random = random_open(options->seed, RANDOM_SELECTION, 1);
    int fixed;
    RETURN_IF_FAILED(
        prior_customise(ctx, header->model, NULL, options->where, 1, &choice->where, &fixed));
    if (options->statistics && header->prior.tree == TREE_COMPLETE)
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "statistics cannot be computed for complete trees, which include their extinct tips");
    header->parts =
        dataset_parts(header->prior.tree, options->statistics || header->parts & PART_STATISTICS);
    if (!options->min_tips && !options->max_tips && !options->where && !options->balance)
        return PHYLONN_OK;
    header->is_selected = true;
    if (options->where) header->has_prior = false; /* training then measures the ranges */
    header->prior_name = "custom";
    return PHYLONN_OK;
}

/* Balancing takes the first trees of each size class, so they are shuffled first. */
static phylonn_status sort_shuffled(phylonn_context *ctx, example_source *source, selection *choice)
{
    example_store store = {0};
    char *buffer = NULL;
    phylonn_status status = store_fill(ctx, source, choice->chosen.layout.parts, &store);
    store_shuffle(&store, choice->options.seed);
    ctx_begin_stage(ctx, "balancing", store.count);
    for (int64_t i = 0; status == PHYLONN_OK && i < store.count; i++) {
        example item;
        status = MEM_RESERVE(ctx, buffer, store_read_bytes(&store, i, true));
        if (status == PHYLONN_OK) status = store_read(ctx, &store, i, true, buffer, &item);
        if (status == PHYLONN_OK) status = sort_example(ctx, choice, &item);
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
                        "the option rest names the same file as the output, and would overwrite "
                        "it; name another file");
    RETURN_IF_FAILED(dataset_writer_begin(ctx, &header, output, &choice->chosen));
    if (choice->options.rest)
        RETURN_IF_FAILED(dataset_writer_begin(ctx, &header, choice->options.rest, &choice->rest));
    RETURN_IF_FAILED(choice->options.balance && !source->count
                         ? sort_shuffled(ctx, source, choice)
                         : source_run(ctx, source, header.parts, sort_example, choice));
    if (choice->chosen.count == 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "no tree is left for the dataset; select less strictly");
    if (choice->options.rest) RETURN_IF_FAILED(dataset_writer_end(ctx, &choice->rest));
    return dataset_writer_end(ctx, &choice->chosen);
}

/* Writes the selection unless opening the source failed, as `status` says, and closes the source.
 */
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
