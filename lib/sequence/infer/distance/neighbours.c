/* Neighbour joining and BioNJ, which join the closest pair of nodes until three are left. */
#include "core/memory.h"
#include "sequence/infer/distance/builders.h"

#include <math.h>

/* The active nodes fill the first `count` rows and columns. */
typedef struct joining {
    int64_t count, stride;
    double *distances, *variances, *sums;
    int32_t *nodes;
} joining;

static void find_neighbours(const joining *j, int64_t *first, int64_t *second)
{
    const double tie = TIED_LENGTH * (double)j->count;
    double least = INFINITY;
    for (int64_t a = 0; a < j->count; a++) {
        j->sums[a] = 0;
        for (int64_t b = 0; b < j->count; b++) j->sums[a] += j->distances[a * j->stride + b];
        for (int64_t b = 0; b < a; b++) {
            double q =
                (double)(j->count - 2) * j->distances[a * j->stride + b] - j->sums[a] - j->sums[b];
            if (!(q < least - tie)) continue;
            least = q;
            *first = b;
            *second = a;
        }
    }
}

static void move_last_to(double *matrix, const joining *j, int64_t place)
{
    const int64_t last = j->count - 1;
    for (int64_t k = 0; k < last; k++)
        matrix[place * j->stride + k] = matrix[k * j->stride + place] =
            k == place ? 0 : matrix[last * j->stride + k];
}

static void join_pair(joining *j, bool weighs_variances, leaf_tree *tree)
{
    int64_t a = 0, b = 1;
    find_neighbours(j, &a, &b);
    double *da = j->distances + a * j->stride, *db = j->distances + b * j->stride;
    double *va = j->variances + a * j->stride, *vb = j->variances + b * j->stride;
    const double others = (double)(j->count - 2), variance = va[b];
    const double to_a = da[b] / 2 + (j->sums[a] - j->sums[b]) / (2 * others), to_b = da[b] - to_a;
    double share = 0.5;
    for (int64_t k = 0; weighs_variances && variance > 0 && k < j->count; k++)
        share += (vb[k] - va[k]) / (2 * others * variance);
    share = fmax(0, fmin(share, 1));
    for (int64_t k = 0; k < j->count; k++) {
        if (k == a || k == b) continue;
        da[k] = j->distances[k * j->stride + a] =
            share * (da[k] - to_a) + (1 - share) * (db[k] - to_b);
        va[k] = j->variances[k * j->stride + a] =
            share * va[k] + (1 - share) * vb[k] - share * (1 - share) * variance;
    }
    j->nodes[a] =
        leaf_tree_join(tree, (int32_t[]){j->nodes[a], j->nodes[b]}, (double[]){to_a, to_b}, 2);
    move_last_to(j->distances, j, b);
    move_last_to(j->variances, j, b);
    j->nodes[b] = j->nodes[--j->count];
}

phylonn_status join_neighbours(phylonn_context *ctx, const double *distances, int64_t leaves,
                               bool weighs_variances, leaf_tree *out)
{
    RETURN_IF_FAILED(leaf_tree_begin(ctx, out, leaves));
    const size_t bytes = (size_t)(leaves * leaves) * sizeof *distances;
    joining j = {leaves,
                 leaves,
                 mem_copy(ctx, distances, bytes),
                 mem_copy(ctx, distances, bytes),
                 mem_alloc(ctx, leaves, sizeof(double)),
                 mem_alloc(ctx, leaves, sizeof(int32_t))};
    phylonn_status status =
        j.distances && j.variances && j.sums && j.nodes ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
    for (int32_t i = 0; j.nodes && i < leaves; i++) j.nodes[i] = i;
    while (status == PHYLONN_OK && j.count > 3) {
        join_pair(&j, weighs_variances, out);
        status = ctx_poll(ctx);
    }
    if (status == PHYLONN_OK) {
        double ab = j.distances[1], ac = j.distances[2], bc = j.distances[leaves + 2];
        leaf_tree_join(out, j.nodes,
                       (double[]){(ab + ac - bc) / 2, (ab + bc - ac) / 2, (ac + bc - ab) / 2}, 3);
    }
    mem_free(j.distances);
    mem_free(j.variances);
    mem_free(j.sums);
    mem_free(j.nodes);
    return status;
}
