#include "sequence/infer/phyloformer/phyloformer.h"

#include "core/memory.h"
#include "nn/transformer.h"
#include "sequence/infer/network/fit.h"
#include "sequence/infer/network/pass.h"
#include "sequence/infer/phyloformer/ambiguity.h"
#include "sequence/infer/phyloformer/sweeps.h"

#include <stdio.h>

static phylonn_status design(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                             json_t *metadata)
{
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "width", options->width, 64));
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "heads", options->heads, 4));
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "depth", options->depth, 6));
    return pair_loss_record(ctx, metadata,
                            options->loss ? options->loss : metadata_text(metadata, "loss"),
                            LOSS_ABSOLUTE);
}

static phylonn_status declare_block(phylonn_context *ctx, parameter_set *set,
                                    phyloformer_layout *layout, int index)
{
    phyloformer_block *block = &layout->blocks[index];
    const int64_t width = layout->width, wide = TILE_WIDENING * width, scores = 2 * layout->heads;
    const struct {
        const char *name;
        linear_layer *layer;
        int64_t inputs, outputs; /* a layer norm has no inputs */
    } layers[] = {{"rows.norm", &block->rows.norm, 0, width},
                  {"rows.scores", &block->rows.scores, width, scores},
                  {"rows.value", &block->rows.value, width, width},
                  {"rows.out", &block->rows.out, width, width},
                  {"columns.norm", &block->columns.norm, 0, width},
                  {"columns.scores", &block->columns.scores, width, scores},
                  {"columns.value", &block->columns.value, width, width},
                  {"columns.out", &block->columns.out, width, width},
                  {"transition.norm", &block->norm, 0, width},
                  {"transition.up", &block->up, width, wide},
                  {"transition.down", &block->down, wide, width}};
    for (int64_t i = 0; i < COUNT_OF(layers); i++) {
        char name[PARAMETER_NAME_SIZE];
        (void)snprintf(name, sizeof name, "blocks.%d.%s", index, layers[i].name);
        RETURN_IF_FAILED(layers[i].inputs
                             ? linear_declare(ctx, set, name, layers[i].inputs, layers[i].outputs,
                                              1, layers[i].layer)
                             : layer_norm_declare(ctx, set, name, width, layers[i].layer));
    }
    return PHYLONN_OK;
}

static phylonn_status build(phylonn_context *ctx, phylonn_sequence_network *net)
{
    phyloformer_layout *layout = net->layout;
    const json_t *metadata = net->metadata;
    parameter_set *set = &net->parameters;
    RETURN_IF_FAILED(sequence_size_restore(ctx, metadata, "width", TILE_MAX_WIDTH, &layout->width));
    RETURN_IF_FAILED(sequence_size_restore(ctx, metadata, "heads", TILE_MAX_HEADS, &layout->heads));
    RETURN_IF_FAILED(
        sequence_size_restore(ctx, metadata, "depth", PHYLOFORMER_MAX_DEPTH, &layout->depth));
    if (layout->width % TILE_PANEL || layout->width % layout->heads)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the width must be a multiple of %d and of the %lld heads, not %lld",
                        TILE_PANEL, (long long)layout->heads, (long long)layout->width);
    RETURN_IF_FAILED(pair_loss_restore(ctx, metadata, &layout->loss));
    if (layout->loss == LOSS_NONE)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "phyloformer's loss is absolute or relative");
    const int64_t rows = embedding_rows(net->letters);
    const float gain = sqrtf((float)rows); /* one input at a time is set */
    RETURN_IF_FAILED(
        linear_declare(ctx, set, "embedding", rows, layout->width, gain, &layout->embedding));
    for (int block = 0; block < layout->depth; block++)
        RETURN_IF_FAILED(declare_block(ctx, set, layout, block));
    return linear_declare(ctx, set, "distance", layout->width, 1, 1, &layout->distance);
}

/* The multiply-adds of a forward pass. */
static double work_of(const phyloformer_layout *layout, int64_t sequences, int64_t sites)
{
    const int64_t of_token =
        2 * layout->width * (TILE_WIDENING * layout->width + 4 * layout->heads);
    return (double)(layout->depth * of_token) * (double)pairs_among(sequences) * (double)sites;
}

static phylonn_status check_size(phylonn_context *ctx, const phylonn_sequence_network *net,
                                 int64_t sequences, int64_t sites, bool is_training)
{
    const double floats = is_training || device_kernels(ctx)->memory
                              ? phyloformer_tape_floats(net->layout, sequences, sites, is_training)
                              : phyloformer_sweep_floats(net, sequences, sites);
    const phylonn_status status = pass_check_size(ctx, net, sequences, sites, floats, is_training);
    if (status != PHYLONN_OK && (sequences > NETWORK_MAX_SEQUENCES || sites > NETWORK_MAX_SITES))
        ctx_set_message(ctx, "%s, which would need %.1f GB", ctx->message,
                        floats * sizeof(float) / 1e9);
    return status;
}

void phyloformer_add_loss(tape *t, const phylonn_sequence_network *net,
                          const phylonn_alignment *alignment, const leaf_tree *tree)
{
    const phyloformer_layout *layout = net->layout;
    if (t->status == PHYLONN_OK)
        t->status = check_size(t->ctx, net, alignment->count, alignment->sites, true);
    if (t->status == PHYLONN_OK)
        add_pair_loss(t, layout->loss, phyloformer_forward(t, layout, alignment), tree);
}

static phylonn_status train(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                            const evolver *source, phylonn_sequence_network *net)
{
    const phylonn_evolve_options *data = options->data;
    int64_t taxa = MAX(data->taxa, data->taxa_most), sites = MAX(data->sites, data->sites_most);
    if (!data->tree) RETURN_IF_FAILED(check_size(ctx, net, taxa, sites, true));
    const sequence_preset preset = {
        10000, {.epochs = 10, .batch = 4, .learning_rate = options->from ? 1e-4 : 1e-3}};
    return sequence_fit_alignments(ctx, options, source, preset, phyloformer_add_loss,
                                   work_of(net->layout, taxa, sites), net);
}

static phylonn_status run_on_tape(phylonn_context *ctx, const phylonn_sequence_network *net,
                                  const phylonn_alignment *alignment, float *distances)
{
    network_pass pass;
    phylonn_status status =
        pass_open(ctx, net, work_of(net->layout, alignment->count, alignment->sites), 1, &pass);
    ctx_begin_stage(ctx, "encoding", 0);
    if (status == PHYLONN_OK) {
        tape *t = pass_begin(ctx, &pass, 0);
        const tensor *column = phyloformer_forward(t, net->layout, alignment);
        status = t->status;
        if (status == PHYLONN_OK)
            status = device_download(ctx, &t->dev, distances, column->data,
                                     (size_t)column->rows * sizeof *distances);
    }
    pass_close(ctx, &pass);
    return status;
}

/* A GPU is used only if it was named, since the tape takes many times the memory. */
static phylonn_status find_distances(phylonn_context *ctx, const phylonn_sequence_network *net,
                                     const phylonn_alignment *alignment, double *square)
{
    const int64_t count = alignment->count;
    RETURN_IF_FAILED(check_size(ctx, net, count, alignment->sites, false));
    float *distances = mem_alloc(ctx, pairs_among(count), sizeof *distances);
    if (!distances) return PHYLONN_ERR_MEMORY;
    phylonn_alignment *plain;
    phylonn_status status = ambiguities_resolve(ctx, alignment, &plain);
    if (status == PHYLONN_OK)
        status = (device_kernels(ctx)->memory ? run_on_tape : phyloformer_sweep)(ctx, net, plain,
                                                                                 distances);
    phylonn_alignment_free(plain);
    if (status == PHYLONN_OK) status = pairs_to_square(ctx, distances, count, square);
    mem_free(distances);
    return status;
}

const sequence_kind phyloformer_kind = {.name = "phyloformer",
                                        .layout_size = sizeof(phyloformer_layout),
                                        .design = design,
                                        .build = build,
                                        .train = train,
                                        .distances = find_distances};
