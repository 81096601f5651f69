/* What a sequence network stores in a weight file, and which bundled file an alphabet uses.
 * nn/weight_file.h does the loading and saving, and docs/sequence-networks.md has the entries. */
#include "core/options.h"
#include "nn/weight_file.h"
#include "sequence/infer/network/network.h"

static void list_tensors(const void *network, tensor_list *list)
{
    const phylonn_sequence_network *net = network;
    tensor_list_add_parameters(list, "", ELEMENT_F32, &net->parameters, net->parameters.values);
}

static phylonn_status read_network(phylonn_context *ctx, const safetensors_file *file,
                                   void **network)
{
    const sequence_kind *kind;
    int letters;
    phylonn_sequence_network *net;
    RETURN_IF_FAILED(sequence_kind_find(ctx, metadata_text(file->metadata, "architecture"), &kind));
    RETURN_IF_FAILED(options_choose(ctx, "alphabet", metadata_text(file->metadata, "alphabet"),
                                    alphabet_names, &letters));
    const phylonn_status status = sequence_network_create(ctx, kind, (alphabet)letters, &net);
    *network = net;
    RETURN_IF_FAILED(status);
    if (json_object_update(net->metadata, file->metadata)) return ctx_out_of_memory(ctx);
    json_object_del(net->metadata, "format");
    json_object_del(net->metadata, "format_version");
    net->parameters.file_bytes = file->bytes;
    RETURN_IF_FAILED(sequence_network_build(ctx, net));
    return tensors_read(ctx, list_tensors, net, file);
}

static void release(void *network)
{
    phylonn_sequence_network_free(network);
}

static const weight_format format = {
    .name = FORMAT_OF_SEQUENCE_NETWORKS,
    .other_name = FORMAT_OF_ESTIMATORS,
    .other_refusal = "this network estimates rates from trees, and cannot read alignments",
    .imports = "Phyloformer",
    .read = read_network,
    .release = release};

phylonn_status phylonn_sequence_network_save(phylonn_context *ctx,
                                             const phylonn_sequence_network *network,
                                             phylonn_output *output)
{
    if (!ctx || !network || !output) return ctx_null_argument(ctx, __func__);
    return tensors_write(ctx, list_tensors, network, format.name, network->metadata, output);
}

phylonn_status phylonn_sequence_network_load_memory(phylonn_context *ctx, const void *bytes,
                                                    size_t count, phylonn_sequence_network **out)
{
    if (out) *out = NULL;
    if (!ctx || !bytes || !out) return ctx_null_argument(ctx, __func__);
    return weight_file_load_memory(ctx, &format, bytes, count, out);
}

phylonn_status phylonn_sequence_network_load(phylonn_context *ctx, const char *path,
                                             phylonn_sequence_network **out)
{
    if (out) *out = NULL;
    if (!ctx || !path || !out) return ctx_null_argument(ctx, __func__);
    return weight_file_load(ctx, &format, path, out);
}

phylonn_status sequence_network_bundled(phylonn_context *ctx, alphabet letters,
                                        phylonn_sequence_network **out)
{
    *out = NULL;
    const bundled_file *file = bundled_find(alphabet_names[letters], NULL, NULL);
    if (file) return weight_file_load_memory(ctx, &format, file->bytes, file->count, out);
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "no network is bundled for %s",
                    alphabet_names[letters]);
}
