/* Draws whole trees from the compact network, and computes their probabilities. */
#include "core/memory.h"
#include "sequence/infer/compact/lengths.h"
#include "sequence/infer/compact/topology.h"
#include "sequence/infer/tree_samples.h"

#include <stdlib.h>

typedef struct sequence_row {
    const char *residues, *name;
    int32_t index; /* in the alignment that was given */
} sequence_row;

/* The sequences are sorted first, so that their order in the file settles no tie. */
typedef struct posterior {
    compact_reading reading;
    sequence_row *rows;
    phylonn_alignment *sorted;
    cube_root *roots;
    walk walks[WALKS];
    leaf_tree renumbered;
    split_set splits;
    uint64_t seed;
    int64_t samples;
} posterior;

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
    RETURN_IF_FAILED(MEM_RESERVE(ctx, p->rows, count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, p->roots, 2 * count));
    RETURN_IF_FAILED(
        alignment_create(ctx, alignment->letters, count, alignment->sites, &p->sorted));
    for (int32_t i = 0; i < count; i++)
        p->rows[i] = (sequence_row){alignment_row(alignment, i), alignment->names[i], i};
    qsort(p->rows, (size_t)count, sizeof *p->rows, compare_rows);
    for (int32_t i = 0; i < count; i++) {
        memcpy(alignment_row(p->sorted, i), p->rows[i].residues, (size_t)alignment->sites);
        p->sorted->names[i] = p->rows[i].name;
    }
    return guide_build(ctx, p->sorted, &p->reading.g);
}

static void close_posterior(posterior *p)
{
    device_view_close(&p->reading.t.dev, &p->reading.weights);
    tape_close(&p->reading.t);
    mem_free(p->reading.g.nodes);
    mem_free(p->reading.features);
    mem_free(p->rows);
    phylonn_alignment_free(p->sorted);
    mem_free(p->roots);
    for (int i = 0; i < WALKS; i++) walk_release(&p->walks[i]);
    leaf_tree_release(&p->renumbered);
    mem_free(p->splits.splits);
}

/* Gives a walk's tree its lengths, which for the best tree are the means, and copies it with the
 * leaves in the alignment's order. */
static phylonn_status finish_tree(phylonn_context *ctx, posterior *p, walk *w, int64_t index,
                                  leaf_tree *out)
{
    RETURN_IF_FAILED(predict_lengths(ctx, &p->reading, w, p->roots));
    random_stream random = random_open(p->seed, RANDOM_TREE_LENGTHS, (uint64_t)index);
    if (index == 0)
        set_mean_lengths(p->roots, &w->tree);
    else
        draw_lengths(p->roots, &random, &w->tree);
    RETURN_IF_FAILED(leaf_tree_copy(ctx, &w->tree, out));
    for (int32_t i = 0; i < out->leaves; i++) out->nodes[p->rows[i].index] = w->tree.nodes[i];
    return PHYLONN_OK;
}

static phylonn_status draw_trees(phylonn_context *ctx, void *user, int64_t first, int64_t count,
                                 leaf_tree *trees)
{
    posterior *p = user;
    RETURN_IF_FAILED(first == 0
                         ? find_best_topology(ctx, &p->reading, p->walks)
                         : draw_topologies(ctx, &p->reading, p->seed, first, p->walks, count));
    for (int64_t i = 0; i < count; i++)
        RETURN_IF_FAILED(finish_tree(ctx, p, &p->walks[i], first + i, &trees[i]));
    if (first == 0) ctx_begin_stage(ctx, "sampling trees", p->samples);
    return ctx_report(ctx, first + count - 1);
}

phylonn_status compact_trees(phylonn_context *ctx, const phylonn_sequence_network *net,
                             const phylonn_alignment *alignment, uint64_t seed, int64_t count,
                             leaf_tree_sink sink)
{
    _Static_assert((int)WALKS <= (int)MOST_SAMPLES_AT_ONCE, "each walk draws a tree of the batch");
    posterior p = {.seed = seed, .samples = count};
    phylonn_status status = open_posterior(ctx, net, alignment, &p);
    if (status == PHYLONN_OK)
        status = share_samples(ctx, (sample_source){draw_trees, &p, WALKS}, count, sink);
    close_posterior(&p);
    return status;
}

static phylonn_status score(phylonn_context *ctx, posterior *p, const leaf_tree *tree, double *out)
{
    walk *w = p->walks;
    RETURN_IF_FAILED(leaf_tree_copy(ctx, tree, &p->renumbered));
    for (int32_t i = 0; i < tree->leaves; i++)
        p->renumbered.nodes[i] = tree->nodes[p->rows[i].index];
    RETURN_IF_FAILED(splits_of(ctx, &p->renumbered, &p->splits));
    *out = 0;
    RETURN_IF_FAILED(follow_topology(ctx, &p->reading, &p->splits, w, out));
    bool has_lengths;
    RETURN_IF_FAILED(require_lengths_or_none(ctx, tree, &has_lengths));
    if (!has_lengths) return PHYLONN_OK;
    for (int32_t i = 0; i + 1 < tree->count; i++)
        w->tree.nodes[i].length = walk_edge_in(w, i, &p->splits)->length;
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
