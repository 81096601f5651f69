/* The published weights of EvoNN (Qin et al. 2024): a boost-bt at the paper's widths. */
#include "diversification/methods/network/estimator.h"
#include "nn/safetensors.h"

enum { NODES_TO_A_CLUSTER = 4 };

/* Their tensors have our names, but a matrix is outputs x inputs. */
static phylonn_status read_parameter(phylonn_context *ctx, const safetensors_file *file,
                                     const parameter *entry, float *values, float *scratch)
{
    bool is_matrix = strstr(entry->name, "weight") && !strstr(entry->name, ".bns.");
    const int64_t rows = is_matrix ? entry->columns : 1,
                  columns = is_matrix ? entry->rows : entry->columns;
    const stored_tensor stored = {entry->name, ELEMENT_F32, rows, columns, scratch, is_matrix};
    RETURN_IF_FAILED(safetensors_read(ctx, file, &stored));
    for (int64_t i = 0; i < entry->rows * entry->columns; i++) {
        float value = scratch[i % entry->columns * entry->rows + i / entry->columns];
        if (!isfinite(value))
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "the tensor %s holds values that are not finite", entry->name);
        values[i] = isnormal(value) ? value : 0;
    }
    return PHYLONN_OK;
}

static phylonn_status read_member(phylonn_context *ctx, const char *path,
                                  const safetensors_file *file, parameter_set *set)
{
    float *scratch = mem_alloc(ctx, set->size, sizeof *scratch);
    phylonn_status status = scratch ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; status == PHYLONN_OK && i < set->count; i++)
        status = read_parameter(ctx, file, &set->entries[i], parameter_values(set, i), scratch);
    mem_free(scratch);
    if (status != PHYLONN_OK) ctx_prefix_message(ctx, path);
    return status;
}

static phylonn_status import(phylonn_context *ctx, const char *const paths[2],
                             const safetensors_file files[2], const phylonn_model *model,
                             phylonn_estimator **out)
{
    static const char *const readouts[] = {"lin2.weight", "readout.weight"};
    for (int m = 0; m < 2; m++) {
        int64_t outputs = safetensors_rows(&files[m], readouts[m]);
        if (outputs == 0)
            return ctx_fail(
                ctx, PHYLONN_ERR_FORMAT,
                "%s: these are not the weights of EvoNN's %s; name the GNN's file, then the LSTM's",
                paths[m], m ? "LSTM" : "GNN");
        if (outputs != model->parameter_count)
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s estimates %lld parameters, but %s has %d",
                            paths[m], (long long)outputs, model->name, model->parameter_count);
    }
    phylonn_train_options options;
    phylonn_train_options_init(&options, sizeof options);
    options.architecture = "boost-bt";
    options.preset = "paper";
    network_design design;
    RETURN_IF_FAILED(design_from_options(ctx, &options, &design));
    design.is_imported = true;
    int64_t clusters = safetensors_rows(&files[0], "gnn1_pool.convs.1.lin_rel.weight");
    design.values[POOLED_NODES] =
        (double)(NODES_TO_A_CLUSTER * MAX(1, MIN(clusters, GNN_MAX_CLUSTERS)));
    design.file_bytes = MAX(files[0].bytes, files[1].bytes);
    phylonn_status status = estimator_create(ctx, model, &model->priors[PRIOR_PAPER], &design, out);
    if (status == PHYLONN_ERR_FORMAT || status == PHYLONN_ERR_LIMIT)
        ctx_prefix_message(ctx, paths[0]); /* only the GNN's file sets a size */
    RETURN_IF_FAILED(status);
    phylonn_estimator *estimator = *out;
    point_scale_as_published(&estimator->head, &estimator->targets);
    for (int m = 0; m < 2; m++)
        RETURN_IF_FAILED(read_member(ctx, paths[m], &files[m], &estimator->members[m].parameters));
    RETURN_IF_FAILED(estimator_record_design(ctx, estimator, prior_names[PRIOR_PAPER]));
    return metadata_set(
        ctx, estimator->metadata, "credit",
        "Qin, van Benthem, Valente and Etienne (2024), doi:10.1101/2024.08.02.606350");
}

phylonn_status phylonn_import_evonn(phylonn_context *ctx, const char *gnn_path,
                                    const char *lstm_path, const char *model_name,
                                    phylonn_estimator **out)
{
    if (out) *out = NULL;
    if (!ctx || !gnn_path || !lstm_path || !model_name || !out)
        return ctx_null_argument(ctx, __func__);
    const char *paths[2] = {gnn_path, lstm_path};
    safetensors_file files[2] = {0};
    phylonn_model *model;
    phylonn_status status = model_open(ctx, model_name, NULL, &model);
    for (int m = 0; status == PHYLONN_OK && m < 2; m++)
        status = safetensors_load(ctx, paths[m], &files[m]);
    if (status == PHYLONN_OK) status = import(ctx, paths, files, model, out);
    for (int m = 0; m < 2; m++) safetensors_close(&files[m]);
    phylonn_model_free(model);
    return estimator_deliver(status, out);
}
