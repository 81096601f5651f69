#include "sequence/infer/compact/posterior.h"

#include "core/memory.h"
#include "sequence/infer/compact/lengths.h"
#include "sequence/infer/compact/topology.h"
#include "sequence/infer/tree_samples.h"

#include <stdlib.h>

/* The sequences are sorted first, so that their order in the file settles no tie. */
typedef struct posterior {
    compact_reading reading;
    int32_t *order; /* of the sorted sequences in the alignment */
    cube_root *roots;
    walk walks[WALKS];
    leaf_tree renumbered;
    split_set splits;
    uint64_t seed;
} posterior;

typedef struct sequence_row {
    const char *residues, *name;
    int32_t index;
} sequence_row;

static int compare_rows(const void *left, const void *right)
{
    const sequence_row *a = left, *b = right;
    const int order = strcmp(a->residues, b->residues);
    return order ? order : strcmp(a->name, b->name);
}

static phylonn_status open_posterior(phylonn_context *ctx, const phylonn_sequence_network *net,
                                     const phylonn_alignment *alignment, posterior *p)
{
    const int64_t count = alignment->count;
    p->reading.net = net;
    p->order = mem_alloc(ctx, count, sizeof *p->order);
    p->roots = mem_alloc(ctx, 2 * count, sizeof *p->roots);
    sequence_row *rows = p->order && p->roots ? mem_alloc(ctx, count, sizeof *rows) : NULL;
    if (!rows) return PHYLONN_ERR_MEMORY;
    for (int32_t i = 0; i < count; i++)
        rows[i] =
            (sequence_row){alignment_row(alignment, i), phylonn_alignment_name(alignment, i), i};
    qsort(rows, (size_t)count, sizeof *rows, compare_rows);
    for (int32_t i = 0; i < count; i++) p->order[i] = rows[i].index;
    mem_free(rows);
    phylonn_alignment *sorted;
    phylonn_status status = alignment_reorder(ctx, alignment, p->order, &sorted);
    if (status == PHYLONN_OK) status = guide_build(ctx, sorted, &p->reading.g);
    phylonn_alignment_free(sorted);
    return status;
}

static void close_posterior(posterior *p)
{
    device_view_close(&p->reading.t.dev, &p->reading.weights);
    tape_close(&p->reading.t);
    mem_free(p->reading.g.nodes);
    mem_free(p->reading.features);
    mem_free(p->order);
    mem_free(p->roots);
    for (int i = 0; i < WALKS; i++) walk_release(&p->walks[i]);
    leaf_tree_release(&p->renumbered);
    mem_free(p->splits.splits);
}

/* The best tree, which is number 0, gets mean lengths. */
static phylonn_status deliver(phylonn_context *ctx, posterior *p, walk *w, uint64_t seed,
                              int64_t index, leaf_tree_sink sink)
{
    RETURN_IF_FAILED(predict_lengths(ctx, &p->reading, w, p->roots));
    random_stream random = random_open(seed, RANDOM_TREE_LENGTHS, (uint64_t)index);
    if (index == 0)
        set_mean_lengths(p->roots, &w->tree);
    else
        draw_lengths(p->roots, &random, &w->tree);
    RETURN_IF_FAILED(leaf_tree_copy(ctx, &w->tree, &p->renumbered));
    for (int32_t i = 0; i < w->tree.leaves; i++)
        p->renumbered.nodes[p->order[i]] = w->tree.nodes[i];
    return sink.take(ctx, sink.user, index, &p->renumbered);
}

static phylonn_status draw_samples(phylonn_context *ctx, void *user, int64_t first, int64_t count,
                                   leaf_tree_sink sink)
{
    posterior *p = user;
    RETURN_IF_FAILED(draw_topologies(ctx, &p->reading, p->seed, first, p->walks, count));
    for (int64_t i = 0; i < count; i++)
        RETURN_IF_FAILED(deliver(ctx, p, &p->walks[i], p->seed, first + i, sink));
    return ctx_report(ctx, first + count - 1);
}

static phylonn_status give_trees(phylonn_context *ctx, posterior *p, uint64_t seed, int64_t count,
                                 leaf_tree_sink sink)
{
    RETURN_IF_FAILED(find_best_topology(ctx, &p->reading, p->walks));
    RETURN_IF_FAILED(deliver(ctx, p, p->walks, seed, 0, sink));
    ctx_begin_stage(ctx, "sampling trees", count);
    p->seed = seed;
    _Static_assert((int)WALKS <= (int)MOST_SAMPLES_AT_ONCE, "each walk draws a tree of the batch");
    return share_samples(ctx, (sample_source){draw_samples, p, WALKS}, count, sink);
}

phylonn_status compact_trees(phylonn_context *ctx, const phylonn_sequence_network *net,
                             const phylonn_alignment *alignment, uint64_t seed, int64_t count,
                             leaf_tree_sink sink)
{
    posterior p = {0};
    phylonn_status status = open_posterior(ctx, net, alignment, &p);
    if (status == PHYLONN_OK) status = give_trees(ctx, &p, seed, count, sink);
    close_posterior(&p);
    return status;
}

static phylonn_status score(phylonn_context *ctx, posterior *p, const leaf_tree *tree, double *out)
{
    walk *w = p->walks;
    RETURN_IF_FAILED(leaf_tree_copy(ctx, tree, &p->renumbered));
    for (int32_t i = 0; i < tree->leaves; i++) p->renumbered.nodes[i] = tree->nodes[p->order[i]];
    RETURN_IF_FAILED(splits_of(ctx, &p->renumbered, &p->splits));
    *out = 0;
    RETURN_IF_FAILED(follow_topology(ctx, &p->reading, &p->splits, w, out));
    int32_t absent = 0, sound = 0;
    for (int32_t i = 0; i + 1 < tree->count; i++) {
        const double length = walk_edge_in(w, i, &p->splits)->length;
        w->tree.nodes[i].length = length;
        absent += isnan(length) != 0;
        sound += length >= 0 && isfinite(length);
    }
    if (absent == tree->count - 1) return PHYLONN_OK;
    if (sound < tree->count - 1)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "the tree needs a length of 0 or more on every branch, or on none");
    RETURN_IF_FAILED(predict_lengths(ctx, &p->reading, w, p->roots));
    *out += log_density_of_lengths(p->roots, &w->tree);
    return PHYLONN_OK;
}

phylonn_status compact_log_probability(phylonn_context *ctx, const phylonn_sequence_network *net,
                                       const phylonn_alignment *alignment, const leaf_tree *tree,
                                       double *out)
{
    posterior p = {0};
    phylonn_status status = open_posterior(ctx, net, alignment, &p);
    if (status == PHYLONN_OK) status = score(ctx, &p, tree, out);
    close_posterior(&p);
    return status;
}
