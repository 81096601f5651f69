#include "sequence/infer/network/network.h"

#include "core/memory.h"
#include "core/options.h"
#include "nn/history.h"
#include "nn/transformer.h"
#include "table/table.h"

#include <math.h>
#include <stdio.h>

enum { MAX_PARAMETERS = 1 << 27 };

static const sequence_kind *const kinds[] = {
    &compact_kind,
    &phyloformer_kind,
    &evopf_kind,
};

phylonn_status sequence_kind_find(phylonn_context *ctx, const char *name, const sequence_kind **out)
{
    const char *names[COUNT_OF(kinds) + 1] = {0};
    for (int64_t i = 0; i < COUNT_OF(kinds); i++) names[i] = kinds[i]->name;
    int chosen;
    RETURN_IF_FAILED(options_choose(ctx, "architecture", name ? name : "", names, &chosen));
    *out = kinds[chosen];
    return PHYLONN_OK;
}

phylonn_status sequence_network_deliver(phylonn_status status, phylonn_sequence_network *net,
                                        phylonn_sequence_network **out)
{
    *out = status == PHYLONN_OK ? net : NULL;
    if (status != PHYLONN_OK) phylonn_sequence_network_free(net);
    return status;
}

phylonn_status sequence_network_create(phylonn_context *ctx, const sequence_kind *kind,
                                       alphabet letters, phylonn_sequence_network **out)
{
    phylonn_sequence_network *net = *out = mem_zeroed(ctx, 1, sizeof *net);
    if (!net) return PHYLONN_ERR_MEMORY;
    *net = (phylonn_sequence_network){.kind = kind,
                                      .letters = letters,
                                      .metadata = json_pack("{ssss}", "architecture", kind->name,
                                                            "alphabet", alphabet_names[letters]),
                                      .layout = mem_zeroed(ctx, 1, kind->layout_size)};
    return net->metadata && net->layout ? PHYLONN_OK : ctx_out_of_memory(ctx);
}

phylonn_status sequence_network_build(phylonn_context *ctx, phylonn_sequence_network *net)
{
    RETURN_IF_FAILED(net->kind->build(ctx, net));
    const parameter_set *set = &net->parameters;
    int64_t total = 0;
    for (int64_t i = 0; i < set->count; i++)
        total += set->entries[i].rows * set->entries[i].columns;
    if (total > MAX_PARAMETERS)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "a network of those sizes would have %lld parameters, and the limit is %d; "
                        "lower its width or depth",
                        (long long)total, MAX_PARAMETERS);
    RETURN_IF_FAILED(metadata_set(ctx, net->metadata, "parameters", "%lld", (long long)total));
    return parameters_allocate(ctx, &net->parameters);
}

phylonn_status sequence_network_accepts(phylonn_context *ctx, const phylonn_sequence_network *net,
                                        const phylonn_alignment *alignment)
{
    if (alignment->letters == net->letters) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the network is for %s, but the alignment is %s",
                    alphabet_names[net->letters], alphabet_names[alignment->letters]);
}

phylonn_status sequence_size_record(phylonn_context *ctx, json_t *metadata, const char *key,
                                    int64_t given, int64_t preset)
{
    const char *old = metadata_text(metadata, key);
    if (!old)
        return metadata_set(ctx, metadata, key, "%lld",
                            (long long)(given == PHYLONN_PRESET ? preset : given));
    if (given == PHYLONN_PRESET || (double)given == metadata_number(metadata, key))
        return PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_ARGUMENT,
        "further training keeps the network's %s of %s, so that option cannot be changed", key,
        old);
}

phylonn_status sequence_size_restore(phylonn_context *ctx, const json_t *metadata, const char *key,
                                     int64_t most, int64_t *out)
{
    double value = floor(metadata_number(metadata, key));
    RETURN_IF_FAILED(options_require_between(ctx, key, value, 1, (double)most));
    *out = (int64_t)value;
    return PHYLONN_OK;
}

phylonn_status declare_layers(phylonn_context *ctx, parameter_set *set, int block,
                              const layer_plan *plans, int64_t count)
{
    for (const layer_plan *plan = plans; plan < plans + count; plan++) {
        const int64_t inputs = plan->inputs, outputs = plan->outputs;
        char name[PARAMETER_NAME_SIZE];
        (void)snprintf(name, sizeof name, "blocks.%d.%s", block, plan->name);
        if (plan->weight)
            RETURN_IF_FAILED(parameters_declare(ctx, set, name, "weight", inputs, outputs,
                                                sqrtf(3 / (float)inputs), plan->weight));
        else if (inputs == LAYER_NORM)
            RETURN_IF_FAILED(layer_norm_declare(ctx, set, name, outputs, plan->layer));
        else
            RETURN_IF_FAILED(linear_declare(ctx, set, name, inputs, outputs, 1, plan->layer));
    }
    return PHYLONN_OK;
}

phylonn_status require_lengths_or_none(phylonn_context *ctx, const leaf_tree *tree,
                                       bool *has_lengths)
{
    *has_lengths = !isnan(tree->nodes[0].length);
    for (int32_t i = 0; i + 1 < tree->count; i++) {
        const double length = tree->nodes[i].length;
        if (*has_lengths ? !isfinite(length) || length < 0 : !isnan(length))
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "the tree needs a length of 0 or more on every branch, or on none");
    }
    return PHYLONN_OK;
}

void phylonn_sequence_network_free(phylonn_sequence_network *network)
{
    if (!network) return;
    parameters_release(&network->parameters);
    json_decref(network->metadata);
    mem_free(network->layout);
    mem_free(network);
}

phylonn_status phylonn_sequence_network_describe(phylonn_context *ctx,
                                                 const phylonn_sequence_network *network,
                                                 phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !network || !out) return ctx_null_argument(ctx, __func__);
    return metadata_table(ctx, network->metadata, "history", out);
}

phylonn_status phylonn_sequence_network_history(phylonn_context *ctx,
                                                const phylonn_sequence_network *network,
                                                phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !network || !out) return ctx_null_argument(ctx, __func__);
    return history_table(ctx, network->metadata, out);
}
