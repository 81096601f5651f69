/* Counts the clades of a sample of trees, in time and memory linear in the sample. Unrooted trees
 * are rooted beside tip 0, which makes their splits clades. */
#ifndef PHYLONN_TREE_CONSENSUS_TALLY_H
#define PHYLONN_TREE_CONSENSUS_TALLY_H

#include "tree/splits.h"

enum { MAX_SAMPLE_NODES = 200000000 };

typedef struct tallied_clade {
    uint64_t key;  /* the XOR of its leaf_key()s */
    double length; /* summed over the trees that have it */
    int32_t trees, tips;
    int32_t start, end, node; /* in `nodes`: the first tree that has it, and its place there */
    int32_t place;            /* its node in the majority-rule tree, or -1 */
} tallied_clade;

typedef struct sample_node {
    int32_t clade, parent; /* the parent is in `nodes`, and -1 for a root */
} sample_node;

/* The tips below a node of one tree. */
typedef struct tip_set {
    uint64_t key;
    int32_t tips;
    bool has_first;
} tip_set;

/* The clades of all the trees so far. Tips are numbered in the order of their names, and are the
 * first clades; the whole tree is the next. Zero it and set `is_rooted` before its first use. */
typedef struct clade_tally {
    bool is_rooted;
    int64_t trees, tips;
    const char **names;
    text_buffer name_text;
    tallied_clade *clades;
    sample_node *nodes; /* every tree, in preorder */
    int64_t clade_count, node_count;
    int32_t *slots; /* a hash table of clades, each plus 1 */
    int64_t slot_count;
    /* Scratch. The two arrays have room for the nodes of any one tree. */
    phylonn_tree turned;
    leaf_tree majority;
    int32_t *numbers;
    tip_set *sets;
} clade_tally;

void tally_release(clade_tally *tally);

/* Counts the clades of one more tree. Fails with PHYLONN_ERR_FORMAT, naming the culprit, unless it
 * has the tips of the first tree. */
phylonn_status tally_add(phylonn_context *ctx, clade_tally *tally, const phylonn_tree *tree);

/* Labels the inner nodes of a tree, which must have the same tips, with their supports in the
 * sample. */
phylonn_status tally_label(phylonn_context *ctx, clade_tally *tally, phylonn_tree *tree);

/* Returns the share of the trees that have the clade. */
static inline double tally_support(const clade_tally *tally, const tallied_clade *clade)
{
    return (double)clade->trees / (double)tally->trees;
}

/* Makes the table of splits that phylonn_consensus() gives. */
phylonn_status tally_table(phylonn_context *ctx, clade_tally *tally, double min_support,
                           phylonn_table **out);

#endif
