/* Inference sweeps the state in slices that fit the cache: of pairs, of sites, of pairs again. */
#include "core/memory.h"
#include "sequence/network/pass.h"
#include "sequence/phyloformer/phyloformer.h"

enum { HOST_SLICE_ROWS = 256, DEVICE_SLICE_ROWS = 1 << 17 };

typedef struct sweep {
    network_pass pass; /* it keeps the state, pair after pair, and then the distances */
    const phyloformer_layout *layout;
    const phylonn_alignment *alignment;
    int64_t pairs, sites;
    int64_t block, groups_in_slice;
} sweep;

static float *state_row(const sweep *s, int64_t row)
{
    return s->pass.kept + row * s->layout->width;
}

/* The end of the last block, and then the start of this one, or after them all the output. */
static phylonn_status sweep_pairs(phylonn_context *ctx, void *shared, int64_t worker, int64_t slice)
{
    const sweep *s = shared;
    const phyloformer_layout *layout = s->layout;
    int64_t first = slice * s->groups_in_slice, count = MIN(s->groups_in_slice, s->pairs - first);
    tape *t = pass_begin(ctx, &s->pass, worker);
    tensor rows = {.data = state_row(s, first * s->sites),
                   .rows = count * s->sites,
                   .columns = layout->width,
                   .stride = layout->width};
    tensor *x = s->block ? phyloformer_feed(t, layout, s->block - 1, &rows)
                         : phyloformer_embed(t, layout, s->alignment, first, count);
    bool is_last = s->block == layout->depth;
    x = is_last ? phyloformer_read(t, layout, x, count)
                : phyloformer_attend(t, layout, s->block, ALONG_SITES, x, count);
    RETURN_IF_FAILED(t->status);
    t->dev.kernels->add(t->dev.session,
                        is_last ? state_row(s, s->pairs * s->sites) + first : rows.data, x->data,
                        x->rows * x->columns, false);
    return ctx_poll(ctx);
}

static void move_sites(const sweep *s, const device *dev, const tensor *x, int64_t first,
                       bool is_outward)
{
    const int64_t width = x->columns, apart = s->sites * width;
    for (int64_t site = 0; site < x->rows / s->pairs; site++) {
        float *own = x->data + site * s->pairs * width, *state = state_row(s, first + site);
        block_copy in = {own, state, s->pairs, width, width, apart, false, false};
        block_copy out = {state, own, s->pairs, width, apart, width, false, false};
        dev->kernels->copy_block(dev->session, is_outward ? &out : &in);
    }
}

static phylonn_status sweep_sites(phylonn_context *ctx, void *shared, int64_t worker, int64_t slice)
{
    const sweep *s = shared;
    int64_t first = slice * s->groups_in_slice, count = MIN(s->groups_in_slice, s->sites - first);
    tape *t = pass_begin(ctx, &s->pass, worker);
    tensor *x = tape_tensor(t, count * s->pairs, s->layout->width, false);
    RETURN_IF_FAILED(t->status);
    move_sites(s, &t->dev, x, first, false);
    x = phyloformer_attend(t, s->layout, s->block, ALONG_PAIRS, x, count);
    RETURN_IF_FAILED(t->status);
    move_sites(s, &t->dev, x, first, true);
    return ctx_poll(ctx);
}

static phylonn_status run_sweep(sweep *s, team_task task, int64_t groups, int64_t length)
{
    bool is_far = s->pass.tapes->dev.kernels->memory != NULL;
    s->groups_in_slice = parts_of(is_far ? DEVICE_SLICE_ROWS : HOST_SLICE_ROWS, length);
    return team_for(s->pass.team, parts_of(groups, s->groups_in_slice), task, s);
}

static phylonn_status run_sweeps(phylonn_context *ctx, sweep *s, float *distances)
{
    ctx_begin_stage(ctx, "finding distances", s->layout->depth);
    for (; s->block < s->layout->depth; s->block++) {
        RETURN_IF_FAILED(run_sweep(s, sweep_pairs, s->pairs, s->sites));
        RETURN_IF_FAILED(run_sweep(s, sweep_sites, s->sites, s->pairs));
        RETURN_IF_FAILED(ctx_report(ctx, s->block + 1));
    }
    RETURN_IF_FAILED(run_sweep(s, sweep_pairs, s->pairs, s->sites));
    return device_download(ctx, &s->pass.tapes->dev, distances, state_row(s, s->pairs * s->sites),
                           (size_t)s->pairs * sizeof *distances);
}

phylonn_status phyloformer_distances(phylonn_context *ctx, const phylonn_sequence_network *net,
                                     const phylonn_alignment *alignment, double *square)
{
    sweep s = {.layout = net->layout,
               .alignment = alignment,
               .pairs = pairs_among(alignment->count),
               .sites = alignment->sites};
    RETURN_IF_FAILED(pass_check_size(ctx, net, alignment->count, s.sites,
                                     (double)s.pairs * (double)(s.sites * s.layout->width), false));
    float *distances = mem_alloc(ctx, s.pairs, sizeof *distances);
    if (!distances) return PHYLONN_ERR_MEMORY;
    phylonn_status status =
        pass_open(ctx, net, phyloformer_work(s.layout, alignment->count, s.sites),
                  s.pairs * (s.sites * s.layout->width + 1), &s.pass);
    if (status == PHYLONN_OK) status = run_sweeps(ctx, &s, distances);
    if (status == PHYLONN_OK) status = pairs_to_square(ctx, distances, alignment->count, square);
    pass_close(ctx, &s.pass);
    mem_free(distances);
    return status;
}
