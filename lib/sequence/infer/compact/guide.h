/* What the compact network knows of an alignment: a tree of high likelihood, and how well each
 * edge's rivals fit. It hangs from one leaf near its midpoint, which is left out of the nodes. */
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
    float restlessness; /* the chance that this clade climbs past its parent's edge */
} guide_node;

/* Start from {0}, and release with mem_free(nodes). They are in postorder. */
typedef struct guide {
    guide_node *nodes;
    int32_t count, leaves, first; /* the last edge leads to the leaf `first` */
    float sites, alpha, length, diameter;
    float unevenness; /* the mean squared gap between sisters' heights, over its variance */
    float total_variance;
    float columns;  /* `sites` counts only the known ones */
    float disorder; /* the mean number of clades that cross an edge */
} guide;

phylonn_status guide_check_size(phylonn_context *ctx, alphabet letters, int64_t leaves,
                                int64_t sites);

phylonn_status guide_build(phylonn_context *ctx, const phylonn_alignment *alignment, guide *out);

/* Given the edges: the midpoint, the diameter, the heights and their unevenness. */
phylonn_status guide_find_heights(phylonn_context *ctx, guide *g);

void guide_find_coverage(const phylonn_alignment *alignment, guide *g);

/* Given the edges and the coverage: the numbers of clades that move. */
void guide_find_wanderers(guide *g);

height height_above(height start, const edge_belief *edge);
height height_of_both(height one, height other);

/* In standard deviations. */
float height_gap(height one, height other);

#endif
