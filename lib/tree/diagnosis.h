/* Explains why a tree cannot be analysed, in a biologist's words. */
#ifndef PHYLONN_TREE_DIAGNOSIS_H
#define PHYLONN_TREE_DIAGNOSIS_H

#include "tree/tree.h"

/* A note that lists tips names at most this many. */
enum { MOST_TIPS_LISTED = 20 };

/* What one pass over the tree, from its crown on, finds. */
typedef struct tree_survey {
    int64_t crown;
    const double *depths;       /* by node */
    double deepest, shallowest; /* among the tips */
    double total_length, shortest_tip;
    int64_t species; /* the tips, until those joined at no length are counted once */
    int64_t absent_lengths, negative_lengths, single_child_nodes, polytomies;
    int64_t most_negative; /* a node, or -1 */
} tree_survey;

/* Returns whether the tree is unusable, and if so appends the cause and the remedy to `note`. */
bool diagnose_unusable(phylonn_context *ctx, const phylonn_tree *tree, const tree_survey *survey,
                       double tolerance, int64_t min_tips, text_buffer *note);

/* Fails with PHYLONN_ERR_FORMAT if the tree's lengths seem to have been written with decimal
 * commas. */
phylonn_status refuse_decimal_commas(phylonn_context *ctx, const phylonn_tree *tree);

/* Returns whether so many tips end at the present that the others look like fossils. */
static inline bool is_like_fossil_tree(int64_t living, int64_t tips)
{
    return living >= 2 && 4 * living >= tips;
}

/* Appends a tip's name to `note`, or for an inner node the name of a tip below it. */
void name_node(phylonn_context *ctx, const phylonn_tree *tree, int64_t node, text_buffer *note);

#endif
