#include "sequence/phyloformer/phyloformer.h"

#include "nn/algebra.h"
#include "sequence/network/fit.h"
#include "sequence/network/pass.h"

/* What a block leaves on the tape in training, in copies of the state. */
enum { STATES_IN_BLOCK = 33 };

static phylonn_status design(phylonn_context *ctx, const phylonn_sequence_train_options *options,
                             json_t *metadata)
{
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "width", options->width, 64));
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "heads", options->heads, 4));
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "depth", options->depth, 6));
    return pair_loss_record(ctx, metadata, options->loss, LOSS_ABSOLUTE);
}

static phylonn_status build(phylonn_context *ctx, phylonn_sequence_network *net)
{
    phyloformer_layout *layout = net->layout;
    const json_t *metadata = net->metadata;
    RETURN_IF_FAILED(sequence_size_restore(ctx, metadata, "width", 512, &layout->width));
    RETURN_IF_FAILED(sequence_size_restore(ctx, metadata, "heads", 32, &layout->heads));
    RETURN_IF_FAILED(
        sequence_size_restore(ctx, metadata, "depth", PHYLOFORMER_MAX_DEPTH, &layout->depth));
    if (layout->width % layout->heads)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the heads must divide the width");
    RETURN_IF_FAILED(pair_loss_restore(ctx, metadata, &layout->loss));
    if (layout->loss == LOSS_NONE)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "phyloformer's loss is absolute or relative");
    return phyloformer_declare(ctx, &net->parameters, net->letters, layout);
}

static phylonn_status check_training(phylonn_context *ctx, const phylonn_sequence_network *net,
                                     int64_t sequences, int64_t sites)
{
    const phyloformer_layout *layout = net->layout;
    double rows = (double)sequences * (double)(sequences - 1) / 2 * (double)sites;
    return pass_check_size(ctx, net, sequences, sites,
                           rows * (double)(STATES_IN_BLOCK * layout->depth * layout->width), true);
}

/* From `groups` runs of `length` rows to `length` runs of `groups`. */
static row_mix *regrouping(tape *t, int64_t groups, int64_t length)
{
    row_mix *mix = mix_begin(t, groups * length, groups * length, groups * length);
    for (int64_t group = 0; group < groups; group++)
        for (int64_t i = 0; i < length; i++)
            mix_add(mix, i * groups + group, group * length + i, 1);
    return mix;
}

void phyloformer_add_loss(tape *t, const phylonn_sequence_network *net,
                          const phylonn_alignment *alignment, const leaf_tree *tree)
{
    const phyloformer_layout *layout = net->layout;
    const int64_t pairs = pairs_among(alignment->count), sites = alignment->sites;
    if (t->status == PHYLONN_OK) t->status = check_training(t->ctx, net, alignment->count, sites);
    if (t->status != PHYLONN_OK) return;
    row_mix *by_site = regrouping(t, pairs, sites), *by_pair = regrouping(t, sites, pairs);
    tensor *x = phyloformer_embed(t, layout, alignment, 0, pairs);
    for (int64_t block = 0; block < layout->depth; block++) {
        x = phyloformer_attend(t, layout, block, ALONG_SITES, x, pairs);
        x = phyloformer_attend(t, layout, block, ALONG_PAIRS,
                               mix_rows(t, by_site, x, layout->width), sites);
        x = phyloformer_feed(t, layout, block, mix_rows(t, by_pair, x, layout->width));
    }
    add_pair_loss(t, layout->loss, phyloformer_read(t, layout, x, pairs), tree);
}

static phylonn_status train(phylonn_context *ctx, const phylonn_sequence_train_options *options,
                            const evolver *source, phylonn_sequence_network *net)
{
    const phyloformer_layout *layout = net->layout;
    const phylonn_evolve_options *data = options->data;
    int64_t taxa = MAX(data->taxa, data->taxa_most), sites = MAX(data->sites, data->sites_most);
    if (!data->tree) RETURN_IF_FAILED(check_training(ctx, net, taxa, sites));
    const sequence_recipe preset = {10000, 10, 8, 0.064 / (double)layout->width};
    return sequence_fit_alignments(ctx, options, source, preset, phyloformer_add_loss,
                                   phyloformer_work(layout, taxa, sites), net);
}

const sequence_kind phyloformer_kind = {.name = "phyloformer",
                                        .layout_size = sizeof(phyloformer_layout),
                                        .design = design,
                                        .build = build,
                                        .train = train,
                                        .distances = phyloformer_distances};
