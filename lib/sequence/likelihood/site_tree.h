/* A tree with one vector at each inner node, which faces the edge last worked on. Lengths and
 * neighbours may change only at that edge, so no other vector goes stale. */
#ifndef PHYLONN_SEQUENCE_LIKELIHOOD_SITE_TREE_H
#define PHYLONN_SEQUENCE_LIKELIHOOD_SITE_TREE_H

#include "sequence/likelihood/partials.h"
#include "tree/unrooted.h"

enum { SPARE_VECTORS = 21 };

/* One partition's sites on a tree. Zero it before it is opened. */
typedef struct site_tree {
    site_table sites;
    unrooted tree;
    int32_t first;   /* the leaf that the tree is listed from */
    int32_t *facing; /* by node: the neighbour that its vector faces, or -1 */
    visit *waiting;
    float *vectors;
    float *logs; /* if not NULL, each site's scales are added here */
} site_tree;

/* Puts a partition's sites on a copy of `start`, which must be unrooted and binary. Release it
 * whatever this returns. */
phylonn_status site_tree_open(phylonn_context *ctx, const phylonn_alignment *alignment,
                              const site_partition *partition, const leaf_tree *start,
                              site_tree *p);
void site_tree_release(site_tree *p);

/* Returns one of the SPARE_VECTORS, which are for the caller's use. */
float *spare_vector(const site_tree *p, int index);

/* Marks every vector as stale. Call it after a change to the rates, or to lengths anywhere. */
void site_tree_forget(site_tree *p);

/* Returns the partial likelihoods of all that lies behind `at.node`, seen from `at.from`. It uses
 * the spare vectors `spare` and `spare` + 1. */
partial site_tree_end(site_tree *p, visit at, int spare);

/* Adds to `logs` the log-likelihood that each pattern has at this rate. It overwrites the table's
 * rates, which must be set again before any other use. */
void site_tree_logs(site_tree *p, double rate, float *logs);

/* Returns the log-likelihood at the table's present rates, less a constant that follows from their
 * weights. It uses the first five spare vectors. */
double site_tree_log_likelihood(site_tree *p);

/* Fits each edge's length once. Unless `fits` is NULL, it gets each fit under the node that is
 * further from `first`. */
phylonn_status site_tree_fit_lengths(phylonn_context *ctx, site_tree *p, edge_fit *fits);

#endif
