/* The published weights, under the names and in the shapes that PyTorch gave them. */
#include "core/memory.h"
#include "nn/weight_file.h"
#include "sequence/infer/phyloformer/phyloformer.h"

#include <stdio.h>

#define BLOCKS "model.attention_blocks."

enum { NAME_SIZE = 128 };

typedef struct importer {
    phylonn_context *ctx;
    safetensors_file file;
    const parameter_set *set;
    float *stored; /* room for the largest tensor */
} importer;

/* Reads "<layer>.<part>", outputs x inputs, and removes it from the header. It becomes `outputs`
 * columns of the parameter, from `first`. */
static phylonn_status take_tensor(importer *in, const char *layer, const char *part, int64_t index,
                                  int64_t first, int64_t outputs)
{
    char name[2 * NAME_SIZE];
    (void)snprintf(name, sizeof name, "%s.%s", layer, part);
    /* A convolution over one position has two more axes, of length 1. */
    json_t *shape = json_object_get(json_object_get(in->file.header, name), "shape");
    while (json_array_size(shape) > 2 && json_integer_value(json_array_get(shape, 2)) == 1)
        json_array_remove(shape, 2);
    const int64_t inputs = in->set->entries[index].rows, columns = in->set->entries[index].columns;
    const stored_tensor wanted = {.name = name,
                                  .rows = inputs > 1 ? outputs : 1,
                                  .columns = inputs > 1 ? inputs : outputs,
                                  .data = in->stored,
                                  .is_matrix = inputs > 1};
    RETURN_IF_FAILED(safetensors_read(in->ctx, &in->file, &wanted));
    for (int64_t i = 0; i < outputs * inputs; i++) {
        if (!isfinite(in->stored[i]))
            return ctx_fail(in->ctx, PHYLONN_ERR_FORMAT,
                            "the tensor %s holds values that are not finite", name);
        parameter_values(in->set, index)[i % inputs * columns + first + i / inputs] = in->stored[i];
    }
    json_object_del(in->file.header, name);
    return PHYLONN_OK;
}

/* Reads a weight and a bias. They become share `which` of the layer's outputs, of `shares`. */
static phylonn_status take_layer(importer *in, const char *name, linear_layer layer, int64_t which,
                                 int64_t shares)
{
    const int64_t outputs = in->set->entries[layer.bias].columns / shares;
    RETURN_IF_FAILED(take_tensor(in, name, "weight", layer.weight, which * outputs, outputs));
    return take_tensor(in, name, "bias", layer.bias, which * outputs, outputs);
}

static phylonn_status take_block(importer *in, const phyloformer_block *block, int index)
{
    const struct {
        const char *name;
        linear_layer layer;
        int64_t which, shares;
    } layers[] = {{"row_norm", block->rows.norm, 0, 1},
                  {"row_attention.q_proj", block->rows.scores, 0, 2},
                  {"row_attention.k_proj", block->rows.scores, 1, 2},
                  {"row_attention.v_proj", block->rows.value, 0, 1},
                  {"row_attention.out_proj", block->rows.out, 0, 1},
                  {"col_norm", block->columns.norm, 0, 1},
                  {"col_attention.q_proj", block->columns.scores, 0, 2},
                  {"col_attention.k_proj", block->columns.scores, 1, 2},
                  {"col_attention.v_proj", block->columns.value, 0, 1},
                  {"col_attention.out_proj", block->columns.out, 0, 1},
                  {"ffn_norm", block->norm, 0, 1},
                  {"ffn.0", block->up, 0, 1},
                  {"ffn.3", block->down, 0, 1}};
    for (int64_t i = 0; i < COUNT_OF(layers); i++) {
        char name[NAME_SIZE];
        (void)snprintf(name, sizeof name, BLOCKS "%d.%s", index, layers[i].name);
        RETURN_IF_FAILED(take_layer(in, name, layers[i].layer, layers[i].which, layers[i].shares));
    }
    return ctx_poll(in->ctx);
}

static phylonn_status take_all(importer *in, const phyloformer_layout *layout)
{
    RETURN_IF_FAILED(take_layer(in, "model.embedding_block.0", layout->embedding, 0, 1));
    for (int block = 0; block < layout->depth; block++)
        RETURN_IF_FAILED(take_block(in, &layout->blocks[block], block));
    RETURN_IF_FAILED(take_layer(in, "model.pwFNN.0", layout->distance, 0, 1));
    /* Any other tensor means another network, whose distances would come out wrong. */
    json_t *left = in->file.header;
    for (void *at = json_object_iter(left); at; at = json_object_iter_next(left, at)) {
        const char *name = json_object_iter_key(at);
        if (strcmp(name, "__metadata__") != 0 && strcmp(name, "model.seq2pair") != 0)
            return ctx_fail(in->ctx, PHYLONN_ERR_FORMAT,
                            "the file has a tensor %s, which is not part of Phyloformer", name);
    }
    return PHYLONN_OK;
}

static phylonn_status check_file(phylonn_context *ctx, const safetensors_file *file)
{
    if (metadata_is(file->metadata, "format", FORMAT_OF_SEQUENCE_NETWORKS))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "phylonn wrote this file, so it needs no import");
    if (!safetensors_rows(file, "model.embedding_block.0.weight"))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "these are not the weights of Phyloformer");
    const char *order = metadata_text(file->metadata, "alphabet");
    if (order && strcmp(order, "ARNDCQEGHILKMFPSTWYVX-") != 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the alphabet %s is not Phyloformer's", order);
    for (void *at = json_object_iter(file->header); at;
         at = json_object_iter_next(file->header, at)) {
        json_t *offsets = json_object_get(json_object_iter_value(at), "data_offsets");
        if (json_integer_value(json_array_get(offsets, 1)) > (json_int_t)file->data_bytes)
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the weight file is cut short");
    }
    return PHYLONN_OK;
}

static int count_blocks(const safetensors_file *file)
{
    for (int count = 1;; count++) {
        char name[NAME_SIZE];
        (void)snprintf(name, sizeof name, BLOCKS "%d.row_norm.weight", count);
        bool is_promised =
            count <= PHYLOFORMER_MAX_DEPTH && count < metadata_number(file->metadata, "nb_blocks");
        if (!is_promised && !safetensors_rows(file, name)) return count;
    }
}

static phylonn_status record_design(phylonn_context *ctx, const safetensors_file *file,
                                    json_t *metadata)
{
    const int64_t width = safetensors_rows(file, "model.embedding_block.0.weight");
    const int64_t heads = safetensors_rows(file, BLOCKS "0.row_attention.q_proj.weight");
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "width", "%lld", (long long)width));
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "heads", "%lld", (long long)MAX(heads, 1)));
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "depth", "%d", count_blocks(file)));
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "imported_from", "Phyloformer"));
    static const char *const carried[] = {"licence", "credit"};
    for (int64_t i = 0; i < COUNT_OF(carried); i++) {
        const char *text = metadata_text(file->metadata, carried[i]);
        if (text) RETURN_IF_FAILED(metadata_set(ctx, metadata, carried[i], "%s", text));
    }
    return PHYLONN_OK;
}

static phylonn_status import(importer *in, phylonn_sequence_network **out)
{
    RETURN_IF_FAILED(check_file(in->ctx, &in->file));
    RETURN_IF_FAILED(sequence_network_create(in->ctx, &phyloformer_kind, PROTEIN, out));
    phylonn_sequence_network *net = *out;
    RETURN_IF_FAILED(record_design(in->ctx, &in->file, net->metadata));
    net->parameters.file_bytes = in->file.bytes;
    RETURN_IF_FAILED(sequence_network_build(in->ctx, net));
    in->set = &net->parameters;
    in->stored = mem_alloc(in->ctx, in->set->size, sizeof *in->stored);
    return in->stored ? take_all(in, net->layout) : PHYLONN_ERR_MEMORY;
}

phylonn_status phylonn_import_phyloformer(phylonn_context *ctx, const char *path,
                                          phylonn_sequence_network **out)
{
    if (out) *out = NULL;
    if (!ctx || !path || !out) return ctx_null_argument(ctx, __func__);
    importer in = {.ctx = ctx};
    phylonn_sequence_network *net = NULL;
    phylonn_status opened = safetensors_load(ctx, path, &in.file);
    phylonn_status status = opened == PHYLONN_OK ? import(&in, &net) : opened;
    if (opened == PHYLONN_OK && status != PHYLONN_OK) {
        ctx_prefix_message(ctx, path);
        if (status == PHYLONN_ERR_ARGUMENT) status = PHYLONN_ERR_FORMAT; /* the file's fault */
    }
    mem_free(in.stored);
    safetensors_close(&in.file);
    return sequence_network_deliver(status, net, out);
}
