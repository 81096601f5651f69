/* The published weights of Phyloformer, under the names of the authors' checkpoints. */
#include "core/memory.h"
#include "nn/safetensors.h"
#include "sequence/phyloformer/phyloformer.h"

#include <stdio.h>

enum { NAME_BYTES = 128 };

/* Reads layers under one prefix, and keeps the first failure. */
typedef struct importer {
    phylonn_context *ctx;
    const safetensors_file *file;
    const parameter_set *set;
    float *scratch;
    char prefix[NAME_BYTES / 2];
    phylonn_status status;
} importer;

/* Which of a parameter's columns one of their tensors fills. */
typedef enum column_share { ALL_COLUMNS, FIRST_HALF, SECOND_HALF } column_share;

/* Their matrices are outputs x inputs, and some are 1 x 1 convolutions, with two more axes. */
static phylonn_status read_tensor(const importer *in, const char *name, int64_t index,
                                  column_share share)
{
    const parameter *entry = &in->set->entries[index];
    const int64_t inputs = entry->rows, outputs = entry->columns / (share == ALL_COLUMNS ? 1 : 2);
    json_t *shape = json_object_get(json_object_get(in->file->header, name), "shape");
    while (json_array_size(shape) > 2 && json_integer_value(json_array_get(shape, 2)) == 1)
        json_array_remove(shape, 2);
    bool is_matrix = inputs > 1;
    stored_tensor stored = {
        name,        ELEMENT_F32, is_matrix ? outputs : 1, is_matrix ? inputs : outputs,
        in->scratch, is_matrix};
    RETURN_IF_FAILED(safetensors_read(in->ctx, in->file, &stored));
    float *values = parameter_values(in->set, index) + (share == SECOND_HALF ? outputs : 0);
    for (int64_t i = 0; i < inputs * outputs; i++) {
        float value = in->scratch[i];
        if (!isfinite(value))
            return ctx_fail(in->ctx, PHYLONN_ERR_FORMAT, "%s is not all numbers", name);
        values[i % inputs * entry->columns + i / inputs] = isnormal(value) ? value : 0;
    }
    return PHYLONN_OK;
}

static void read_layer(importer *in, const char *part, linear_layer layer, column_share share)
{
    for (int is_bias = 0; in->status == PHYLONN_OK && is_bias < 2; is_bias++) {
        char name[NAME_BYTES];
        (void)snprintf(name, sizeof name, "%s%s.%s", in->prefix, part, is_bias ? "bias" : "weight");
        in->status = read_tensor(in, name, is_bias ? layer.bias : layer.weight, share);
    }
}

static void read_layers(importer *in, const phyloformer_layout *layout)
{
    read_layer(in, "model.embedding_block.0", layout->input, ALL_COLUMNS);
    read_layer(in, "model.pwFNN.0", layout->output, ALL_COLUMNS);
    for (int index = 0; index < layout->depth; index++) {
        const phyloformer_block *block = &layout->blocks[index];
        for (int axis = 0; axis < AXES; axis++) {
            const pooled_attention *layer = &block->along[axis];
            (void)snprintf(in->prefix, sizeof in->prefix, "model.attention_blocks.%d.%s_", index,
                           axis == ALONG_SITES ? "row" : "col");
            read_layer(in, "norm", layer->norm, ALL_COLUMNS);
            read_layer(in, "attention.q_proj", layer->query_key, FIRST_HALF);
            read_layer(in, "attention.k_proj", layer->query_key, SECOND_HALF);
            read_layer(in, "attention.v_proj", layer->value, ALL_COLUMNS);
            read_layer(in, "attention.out_proj", layer->out, ALL_COLUMNS);
        }
        (void)snprintf(in->prefix, sizeof in->prefix, "model.attention_blocks.%d.", index);
        read_layer(in, "ffn_norm", block->norm, ALL_COLUMNS);
        read_layer(in, "ffn.0", block->up, ALL_COLUMNS);
        read_layer(in, "ffn.3", block->down, ALL_COLUMNS);
    }
}

static int64_t rows_in_block(const safetensors_file *file, int64_t block, const char *part)
{
    char name[NAME_BYTES];
    (void)snprintf(name, sizeof name, "model.attention_blocks.%d.%s.weight", (int)block, part);
    return safetensors_rows(file, name);
}

/* The sizes are those of the tensors. The file's credit and licence go with its weights. */
static phylonn_status record_design(phylonn_context *ctx, const safetensors_file *file,
                                    json_t *metadata)
{
    phylonn_sequence_train_options sizes = {.width = rows_in_block(file, 0, "row_norm"),
                                            .heads =
                                                rows_in_block(file, 0, "row_attention.q_proj")};
    while (rows_in_block(file, sizes.depth, "row_norm")) sizes.depth++;
    if (sizes.width < 1 || sizes.heads < 1)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "these are not the weights of Phyloformer");
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "imported_from", "Phyloformer"));
    static const char *const kept[] = {"credit", "licence"};
    for (int64_t i = 0; i < COUNT_OF(kept); i++) {
        json_t *value = json_object_get(file->metadata, kept[i]);
        if (json_is_string(value) && json_object_set(metadata, kept[i], value))
            return ctx_out_of_memory(ctx);
    }
    return phyloformer_kind.design(ctx, &sizes, metadata);
}

static phylonn_status import(phylonn_context *ctx, const safetensors_file *file,
                             phylonn_sequence_network **out)
{
    RETURN_IF_FAILED(sequence_network_create(ctx, &phyloformer_kind, PROTEIN, out));
    phylonn_sequence_network *net = *out;
    RETURN_IF_FAILED(record_design(ctx, file, net->metadata));
    RETURN_IF_FAILED(sequence_network_build(ctx, net));
    json_object_del(net->metadata, "loss"); /* the file does not say which it was */
    importer in = {.ctx = ctx,
                   .file = file,
                   .set = &net->parameters,
                   .scratch = mem_alloc(ctx, net->parameters.size, sizeof(float))};
    if (!in.scratch) return PHYLONN_ERR_MEMORY;
    read_layers(&in, net->layout);
    mem_free(in.scratch);
    return in.status;
}

phylonn_status phylonn_import_phyloformer(phylonn_context *ctx, const char *path,
                                          phylonn_sequence_network **out)
{
    if (out) *out = NULL;
    if (!ctx || !path || !out) return ctx_null_argument(ctx, __func__);
    safetensors_file file;
    phylonn_sequence_network *net = NULL;
    phylonn_status status = safetensors_load(ctx, path, &file);
    if (status == PHYLONN_OK && (status = import(ctx, &file, &net)) != PHYLONN_OK)
        ctx_prefix_message(ctx, path);
    safetensors_close(&file);
    if (status == PHYLONN_ERR_ARGUMENT) status = PHYLONN_ERR_FORMAT; /* the file's fault */
    return sequence_network_deliver(status, net, out);
}
