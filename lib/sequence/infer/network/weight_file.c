/* A sequence network to and from safetensors. docs/sequence-networks.md describes the format. */
#include "core/memory.h"
#include "core/options.h"
#include "nn/safetensors.h"
#include "sequence/infer/network/network.h"

static const char format_name[] = "phylonn-sequences";

static stored_tensor stored_parameter(const parameter_set *set, int64_t index)
{
    const parameter *entry = &set->entries[index];
    return (stored_tensor){
        entry->name, ELEMENT_F32, entry->rows, entry->columns, parameter_values(set, index), false};
}

phylonn_status phylonn_sequence_network_save(phylonn_context *ctx,
                                             const phylonn_sequence_network *network,
                                             phylonn_output *output)
{
    if (!ctx || !network || !output) return ctx_null_argument(ctx, __func__);
    const parameter_set *set = &network->parameters;
    stored_tensor *tensors = mem_alloc(ctx, set->count, sizeof *tensors);
    if (!tensors) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < set->count; i++) tensors[i] = stored_parameter(set, i);
    json_t *metadata = json_pack("{ss}", "format", format_name);
    phylonn_status status = json_object_update(metadata, network->metadata)
                                ? ctx_out_of_memory(ctx)
                                : safetensors_write(ctx, output, metadata, tensors, set->count);
    json_decref(metadata);
    mem_free(tensors);
    return status;
}

static phylonn_status check_format(phylonn_context *ctx, const safetensors_file *file)
{
    const json_t *metadata = file->metadata;
    if (metadata_is(metadata, "format", "phylonn"))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "this network estimates rates from trees, and cannot read alignments");
    if (!metadata_is(metadata, "format", format_name))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "not a weight file that phylonn wrote%s",
                        metadata_is(metadata, "format", "phylonn-checkpoint")
                            ? ", but a checkpoint: resume the training"
                            : "; import those of Phyloformer first");
    return safetensors_verify(ctx, file);
}

static phylonn_status read_network(phylonn_context *ctx, const safetensors_file *file,
                                   phylonn_sequence_network **out)
{
    const sequence_kind *kind;
    int letters;
    RETURN_IF_FAILED(check_format(ctx, file));
    RETURN_IF_FAILED(sequence_kind_find(ctx, metadata_text(file->metadata, "architecture"), &kind));
    RETURN_IF_FAILED(options_choose(ctx, "alphabet", metadata_text(file->metadata, "alphabet"),
                                    alphabet_names, &letters));
    RETURN_IF_FAILED(sequence_network_create(ctx, kind, (alphabet)letters, out));
    phylonn_sequence_network *net = *out;
    if (json_object_update(net->metadata, file->metadata)) return ctx_out_of_memory(ctx);
    json_object_del(net->metadata, "checksum");
    json_object_del(net->metadata, "format");
    json_object_del(net->metadata, "format_version");
    net->parameters.file_bytes = file->bytes;
    RETURN_IF_FAILED(sequence_network_build(ctx, net));
    for (int64_t i = 0; i < net->parameters.count; i++) {
        stored_tensor tensor = stored_parameter(&net->parameters, i);
        RETURN_IF_FAILED(safetensors_read(ctx, file, &tensor));
    }
    return PHYLONN_OK;
}

/* `status` is that of opening the file, which this closes. */
static phylonn_status load(phylonn_context *ctx, phylonn_status status, safetensors_file *file,
                           phylonn_sequence_network **out)
{
    phylonn_sequence_network *net = NULL;
    if (status == PHYLONN_OK) status = read_network(ctx, file, &net);
    safetensors_close(file);
    if (status == PHYLONN_ERR_ARGUMENT) status = PHYLONN_ERR_FORMAT; /* the file's fault */
    return sequence_network_deliver(status, net, out);
}

phylonn_status phylonn_sequence_network_load_memory(phylonn_context *ctx, const void *bytes,
                                                    size_t count, phylonn_sequence_network **out)
{
    if (out) *out = NULL;
    if (!ctx || !bytes || !out) return ctx_null_argument(ctx, __func__);
    safetensors_file file;
    return load(ctx, safetensors_open(ctx, bytes, count, &file), &file, out);
}

phylonn_status phylonn_sequence_network_load(phylonn_context *ctx, const char *path,
                                             phylonn_sequence_network **out)
{
    if (out) *out = NULL;
    if (!ctx || !path || !out) return ctx_null_argument(ctx, __func__);
    safetensors_file file;
    phylonn_status opened = safetensors_load(ctx, path, &file),
                   status = load(ctx, opened, &file, out);
    if (opened == PHYLONN_OK && status != PHYLONN_OK) ctx_prefix_message(ctx, path);
    return status;
}
