/* The operands of the graph operations: the mean over neighbours of GraphSAGE (Hamilton, Ying and
 * Leskovec 2017) and DiffPool (Ying et al. 2018). Their kernels take a range of graphs. */
#ifndef PHYLONN_KERNELS_GRAPH_H
#define PHYLONN_KERNELS_GRAPH_H

#include "portable.h"

/* A batch of binary trees, or of dense graphs of one size. A matrix over the batch has a row for
 * each node. */
typedef struct graph_batch {
    int64_t count, rows;
    /* The rows that have neighbours. They come first: for trees, every tree's inner nodes and then
     * every tree's tips. An inner node's neighbours are its two children. */
    int64_t linked_rows;
    /* These describe a batch of trees. */
    const int32_t *children, *parents;   /* as rows; a root's parent is -1 */
    const int32_t *starts, *host_starts; /* count + 1: each tree's first inner row */
    /* These describe a batch of dense graphs, if `size` is not 0. */
    int64_t size;
    const float *adjacency;    /* size x size for each */
    float *adjacency_gradient; /* for the backward kernels */
    bool adds_to_adjacency;
    bool is_training; /* the session allows the fastest product */
} graph_batch;

typedef struct row_span {
    int64_t first, count;
} row_span;

/* Returns the rows of one graph: its linked rows if `which` is 0, and its tips if `which` is 1. */
KERNEL_INLINE row_span graph_span(const graph_batch *graphs, int64_t graph, int which)
{
    row_span span = {graph * graphs->size, which ? 0 : graphs->size};
    if (graphs->size) return span;
    int64_t first = graphs->host_starts[graph];
    span.first = which ? graphs->linked_rows + first + graph : first;
    span.count = graphs->host_starts[graph + 1] - first + which;
    return span;
}

/* The operands of the mean over neighbours. With A the adjacency matrix, `means` is A x, with each
 * row divided by the larger of 1 and that row's sum in A. */
typedef struct aggregation {
    graph_batch graphs;
    int64_t columns, stride; /* the stride is that of `x` and its gradient */
    const float *x;
    float *means; /* for the linked rows */
    /* The rest are for the backward pass. */
    float *means_gradient; /* read, and then used as scratch */
    float *x_gradient;     /* may be NULL */
    bool adds_to_x;
} aggregation;

/* The operands of DiffPool. With S the softmax of each row of `logits`, and A the adjacency matrix,
 * it computes pooled = S'z and coarse = S'AS. */
typedef struct pooling {
    graph_batch graphs;
    int64_t clusters, columns;
    const float *logits, *z;
    float *pooled, *coarse; /* `clusters` rows for each graph */
    /* The forward kernel saves these for the backward kernel, which overwrites them. */
    float *assignments; /* S. In inference it may be `logits` itself */
    float *spread;      /* AS, for the linked rows */
    float *of_rows;     /* a number for each row, of the back end's choosing */
    float *gram;        /* S'S for each graph; NULL if there is no link loss */
    /* These hold, for each graph, the squared norm of A - SS' if there is a `gram`, and the entropy
     * of S. */
    float *squares, *entropies;
    /* The loss is link_weight x sqrt(sum of squares) + entropy_weight x sum of entropies, and its
     * gradient is multiplied by `gradient_weight`. */
    float link_weight, entropy_weight, gradient_weight;
    float *link_slope; /* one number, from pooling_loss() */
    /* The rest are for the backward pass. */
    const float *pooled_gradient;
    float *coarse_gradient;              /* read, and then used as scratch */
    float *logits_gradient, *z_gradient; /* overwritten */
} pooling;

#endif
