/* The guide is what the compact network knows of an alignment: a tree of high likelihood, and how
 * well each edge's rivals fit. The rivals are the two other ways to join the four subtrees around
 * that edge. The guide is not a phylonn_tree, because nearly all of a node is these measurements,
 * which the sampler reads in postorder. It hangs from one leaf near its midpoint, which is left out
 * of the nodes. */
#ifndef PHYLONN_SEQUENCE_INFER_COMPACT_GUIDE_H
#define PHYLONN_SEQUENCE_INFER_COMPACT_GUIDE_H

#include "sequence/alignment/alignment.h"
#include "sequence/infer/compact/coverage.h"

/* A length's posterior, from the shape of the likelihood at its best and an exponential prior. */
typedef struct edge_belief {
    float best, mean, deviation;
    /* Logs of the likelihood there, and of its integral; both less those of the guide's own. */
    float likelihood, evidence;
} edge_belief;

/* The distance from a point to the tips behind it, were they all as far. */
typedef struct height {
    float mean, variance;
} height;

typedef struct guide_node {
    uint64_t key;                        /* of the leaves below */
    int32_t leaf;                        /* or -1 */
    int32_t parent, sister, children[2]; /* -1 where there is none */
    int32_t size;
    edge_belief edge;      /* above it */
    edge_belief rivals[2]; /* in that edge's place, were this child to join the node's sister */
    /* With the root at the midpoint: the edge's lower end, and its upper end as its sister has it.
     */
    height below, beside;
    bool holds_midpoint, is_midpoint; /* the midpoint is on this edge or below it; or on it */
    coverage inside, outside;         /* of the leaves below, and of the others */
    /* Expected numbers of clades that cross its edge, down and up; and that come down past its
     * parent to hang from its edge. */
    float entering, leaving, landing;
    float climbing_chance; /* the chance that this clade climbs past its parent's edge */
} guide_node;

/* The nodes are in postorder. Zero it before its first use, and release it with mem_free(nodes). */
typedef struct guide {
    guide_node *nodes;
    int32_t count, leaves, first; /* the last edge leads to the leaf `first` */
    float sites, alpha, length, diameter;
    float unevenness; /* the mean squared gap between sisters' heights, over its variance */
    float total_variance;
    float columns;  /* `sites` counts only the known ones */
    float disorder; /* the mean number of clades that cross an edge */
} guide;

/* Fails with PHYLONN_ERR_LIMIT if an alignment of this size is too large for a guide. */
phylonn_status guide_check_size(phylonn_context *ctx, alphabet letters, int64_t leaves,
                                int64_t sites);

/* Searches for an alignment's guide, and measures it. */
phylonn_status guide_build(phylonn_context *ctx, const phylonn_alignment *alignment, guide *out);

/* Finds the midpoint, the diameter, the heights and their unevenness, once the edges are known. */
phylonn_status guide_find_heights(phylonn_context *ctx, guide *g);

/* Finds the sites at which there are data inside and outside each clade. */
void guide_find_coverage(const phylonn_alignment *alignment, guide *g);

/* Finds how uncertain each clade's placement is, as the expected numbers of clades that cross each
 * edge. It needs the edges and the coverage. */
void guide_find_placements(guide *g);

/* Returns the height at the upper end of an edge, from that at its lower end. */
height height_above(height start, const edge_belief *edge);

/* Returns the height of a node from the two that its children give it. */
height height_of_both(height first, height second);

/* Returns the difference between two heights, in standard deviations. */
float height_gap(height first, height second);

#endif
