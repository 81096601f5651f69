#include "sequence/infer/phyloformer/phyloformer.h"

#include "sequence/infer/network/fit.h"
#include "sequence/infer/network/pass.h"

static phylonn_status design(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                             json_t *metadata)
{
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "width", options->width, 64));
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "heads", options->heads, 4));
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "depth", options->depth, 6));
    return pair_loss_record(ctx, metadata, options->loss, LOSS_ABSOLUTE);
}

static phylonn_status declare_block(phylonn_context *ctx, parameter_set *set,
                                    phyloformer_layout *layout, int index)
{
    phyloformer_block *block = &layout->blocks[index];
    const int64_t width = layout->width, wide = TILE_WIDENING * width, scores = 2 * layout->heads;
    const layer_plan layers[] = {{"rows.norm", LAYER_NORM, width, .layer = &block->rows.norm},
                                 {"rows.scores", width, scores, .layer = &block->rows.scores},
                                 {"rows.value", width, width, .layer = &block->rows.value},
                                 {"rows.out", width, width, .layer = &block->rows.out},
                                 {"columns.norm", LAYER_NORM, width, .layer = &block->columns.norm},
                                 {"columns.scores", width, scores, .layer = &block->columns.scores},
                                 {"columns.value", width, width, .layer = &block->columns.value},
                                 {"columns.out", width, width, .layer = &block->columns.out},
                                 {"transition.norm", LAYER_NORM, width, .layer = &block->norm},
                                 {"transition.up", width, wide, .layer = &block->up},
                                 {"transition.down", wide, width, .layer = &block->down}};
    return declare_layers(ctx, set, index, layers, COUNT_OF(layers));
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
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the loss of phyloformer must be absolute or relative");
    const int64_t rows = embedding_rows(net->letters);
    const float gain = sqrtf((float)rows); /* one input at a time is set */
    RETURN_IF_FAILED(
        linear_declare(ctx, set, "embedding", rows, layout->width, gain, &layout->embedding));
    for (int block = 0; block < layout->depth; block++)
        RETURN_IF_FAILED(declare_block(ctx, set, layout, block));
    return linear_declare(ctx, set, "distance", layout->width, 1, 1, &layout->distance);
}

/* Returns the multiply-adds of a forward pass. */
static double work_of(const phyloformer_layout *layout, int64_t sequences, int64_t sites)
{
    const int64_t per_token =
        2 * layout->width * (TILE_WIDENING * layout->width + 4 * layout->heads);
    return (double)(layout->depth * per_token) * (double)pairs_among(sequences) * (double)sites;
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
                                  const phylonn_alignment *alignment, double *square)
{
    network_pass pass;
    phylonn_status status =
        pass_open(ctx, net, work_of(net->layout, alignment->count, alignment->sites), 1, &pass);
    ctx_begin_stage(ctx, "encoding", 0);
    const float *distances;
    if (status == PHYLONN_OK) {
        tape *t = pass_begin(ctx, &pass, 0);
        status = tape_read(t, phyloformer_forward(t, net->layout, alignment), &distances);
    }
    if (status == PHYLONN_OK) status = pairs_to_square(ctx, distances, alignment->count, square);
    pass_close(ctx, &pass);
    return status;
}

/* A GPU is used only if it was named, since the tape takes many times the memory. */
static phylonn_status find_distances(phylonn_context *ctx, const phylonn_sequence_network *net,
                                     const phylonn_alignment *alignment, double *square)
{
    RETURN_IF_FAILED(check_size(ctx, net, alignment->count, alignment->sites, false));
    phylonn_alignment *plain;
    RETURN_IF_FAILED(ambiguities_resolve(ctx, alignment, &plain));
    const phylonn_status status = device_kernels(ctx)->memory
                                      ? run_on_tape(ctx, net, plain, square)
                                      : phyloformer_sweep(ctx, net, plain, square);
    phylonn_alignment_free(plain);
    return status;
}

const sequence_kind phyloformer_kind = {.name = "phyloformer",
                                        .layout_size = sizeof(phyloformer_layout),
                                        .design = design,
                                        .build = build,
                                        .train = train,
                                        .distances = find_distances};
