/* The start of a training: the network, new or copied, and the record of its data. */
#include "core/option_structs.h"
#include "nn/checkpoint.h"
#include "sequence/infer/network/network.h"

#include <string.h>
#include <zlib.h>

static phylonn_status record_range(phylonn_context *ctx, json_t *metadata, const char *key,
                                   long long least, long long most)
{
    return most ? metadata_set(ctx, metadata, key, "%lld:%lld", least, most)
                : metadata_set(ctx, metadata, key, "%lld", least);
}

static phylonn_status record_data(phylonn_context *ctx, const phylonn_evolve_options *data,
                                  json_t *metadata)
{
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "seed", "%llu", (unsigned long long)data->seed));
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "model", "%s", data->model ? data->model : "lg"));
    RETURN_IF_FAILED(record_range(ctx, metadata, "taxa", data->taxa, data->taxa_most));
    RETURN_IF_FAILED(record_range(ctx, metadata, "sites", data->sites, data->sites_most));
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "alpha", "%g", data->alpha));
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "gaps", data->gaps));
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "missing", data->missing));
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "varied", data->varied != 0));
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "duplicates", data->duplicates != 0));
    return metadata_set_number(ctx, metadata, "jitter", data->jitter);
}

/* The checksum keeps a checkpoint from being resumed from another network. */
static phylonn_status inherit(phylonn_context *ctx, const phylonn_sequence_network *from,
                              phylonn_sequence_network *net)
{
    if (from->kind != net->kind || from->letters != net->letters)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the network to be trained further is %s for %s, not %s for %s",
                        from->kind->name, alphabet_names[from->letters], net->kind->name,
                        alphabet_names[net->letters]);
    if (json_object_update(net->metadata, from->metadata)) return ctx_out_of_memory(ctx);
    return metadata_set(ctx, net->metadata, "fine_tuned_from", "%08lx",
                        crc32_z(0, (const Bytef *)from->parameters.values,
                                (size_t)from->parameters.size * sizeof(float)));
}

static phylonn_status train(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                            const evolver *source, phylonn_sequence_network **out)
{
    const phylonn_sequence_network *from = options->from;
    const sequence_kind *kind = from ? from->kind : NULL;
    if (options->architecture || !from)
        RETURN_IF_FAILED(sequence_kind_find(ctx, options->architecture, &kind));
    RETURN_IF_FAILED(sequence_network_create(ctx, kind, evolver_alphabet(source), out));
    phylonn_sequence_network *net = *out;
    if (from) RETURN_IF_FAILED(inherit(ctx, from, net));
    RETURN_IF_FAILED(kind->design(ctx, options, net->metadata));
    RETURN_IF_FAILED(sequence_network_build(ctx, net));
    RETURN_IF_FAILED(record_data(ctx, options->data, net->metadata));
    if (from)
        memcpy(net->parameters.values, from->parameters.values,
               (size_t)net->parameters.size * sizeof(float));
    else
        parameters_randomise(&net->parameters, options->seed);
    return kind->train(ctx, options, source, net);
}

phylonn_status phylonn_train_sequences(phylonn_context *ctx,
                                       const phylonn_train_sequences_options *options,
                                       phylonn_sequence_network **out)
{
    if (out) *out = NULL;
    if (!ctx || !out) return ctx_null_argument(ctx, __func__);
    phylonn_train_sequences_options own;
    RETURN_IF_FAILED(train_sequences_options_import(ctx, options, &own));
    if (own.resume && !own.checkpoint)
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "there is no checkpoint to resume from; name its file with the option checkpoint");
    if (own.checkpoint) RETURN_IF_FAILED(checkpoint_check_path(ctx, own.checkpoint, own.resume));
    phylonn_evolve_options data;
    RETURN_IF_FAILED(evolve_options_import(ctx, own.data, &data));
    data.seed = own.seed;
    own.data = &data;
    evolver *source;
    phylonn_sequence_network *net = NULL;
    phylonn_status status = evolver_open(ctx, &data, RANDOM_TRAINING_ALIGNMENTS, &source);
    if (status == PHYLONN_OK) status = train(ctx, &own, source, &net);
    evolver_close(source);
    return sequence_network_deliver(status, net, out);
}
