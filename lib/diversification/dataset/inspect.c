/* Looking into a dataset file: what it holds, and its trees as Newick. */
#include "core/metadata.h"
#include "diversification/dataset/source.h"
#include "tree/formats/newick.h"

typedef struct size_summary {
    int64_t trees, fewest, most, total;
} size_summary;

static phylonn_status count_example(UNUSED phylonn_context *ctx, void *user, const example *item)
{
    size_summary *sizes = user;
    if (sizes->trees == 0 || item->head->tips < sizes->fewest) sizes->fewest = item->head->tips;
    sizes->trees++;
    sizes->most = MAX(sizes->most, item->head->tips);
    sizes->total += item->head->tips;
    return PHYLONN_OK;
}

static phylonn_status describe(phylonn_context *ctx, example_source *source, json_t *metadata,
                               phylonn_table **out)
{
    size_summary sizes = {0};
    RETURN_IF_FAILED(source_run(ctx, source, source->header.parts, count_example, &sizes));
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "trees", (double)sizes.trees));
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "min_tips", (double)sizes.fewest));
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "mean_tips", "%.1f",
                                  (double)sizes.total / (double)MAX(1, sizes.trees)));
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "max_tips", (double)sizes.most));
    RETURN_IF_FAILED(dataset_header_record(ctx, &source->header, metadata));
    return metadata_table(ctx, metadata, NULL, out);
}

phylonn_status phylonn_dataset_describe(phylonn_context *ctx, const char *path, phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !path || !out) return ctx_null_argument(ctx, __func__);
    example_source source = {0};
    json_t *metadata = json_object();
    phylonn_status status = source_open_file(ctx, path, &source);
    if (status == PHYLONN_OK) status = describe(ctx, &source, metadata, out);
    json_decref(metadata);
    source_close(&source);
    return status;
}

typedef struct exporter {
    const phylonn_model *model;
    phylonn_output *trees;
    phylonn_table_sink sink;
    void *user;
    int64_t count;
    phylonn_tree tree;
    text_buffer newick;
    phylonn_table *truth;
} exporter;

static phylonn_status export_example(phylonn_context *ctx, void *user, const example *item)
{
    exporter *to = user;
    text_truncate(&to->newick, 0);
    RETURN_IF_FAILED(example_to_tree(ctx, item, &to->tree));
    RETURN_IF_FAILED(tree_number_tips(ctx, &to->tree));
    RETURN_IF_FAILED(newick_format(ctx, &to->tree, 0, &to->newick));
    RETURN_IF_FAILED(
        phylonn_output_write(ctx, to->trees, to->newick.data, (size_t)to->newick.length));
    if (!to->sink) return PHYLONN_OK;
    RETURN_IF_FAILED(truth_begin(ctx, to->model, &to->truth));
    truth_add(ctx, to->truth, to->model, ++to->count, item->head->tips, item->head->species,
              item->parameters);
    RETURN_IF_FAILED(table_status(ctx, to->truth));
    return table_emit(ctx, to->sink, to->user, to->truth);
}

phylonn_status phylonn_dataset_export(phylonn_context *ctx, const char *path, phylonn_output *trees,
                                      phylonn_table_sink truth, void *user)
{
    if (!ctx || !path || !trees) return ctx_null_argument(ctx, __func__);
    example_source source = {0};
    phylonn_status status = source_open_file(ctx, path, &source);
    exporter to = {.model = source.header.model, .trees = trees, .sink = truth, .user = user};
    if (status == PHYLONN_OK)
        status = source_run(ctx, &source, source.header.parts, export_example, &to);
    tree_release(&to.tree);
    text_release(&to.newick);
    phylonn_table_free(to.truth);
    source_close(&source);
    return status;
}
