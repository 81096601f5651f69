/* Why a tree cannot be analysed, in a biologist's words. */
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

/* If the tree is unusable, append the cause and the remedy to `note`. */
bool diagnose_unusable(phylonn_context *ctx, const phylonn_tree *tree, const tree_survey *survey,
                       double tolerance, int64_t min_tips, text_buffer *note);

/* The same, if the cause is lengths written with decimal commas. */
bool diagnose_decimal_commas(phylonn_context *ctx, const phylonn_tree *tree, text_buffer *note);

/* Whether so many tips end at the present that the others look like fossils. */
static inline bool is_like_fossil_tree(int64_t living, int64_t tips)
{
    return living >= 2 && 4 * living >= tips;
}

/* Append a tip's name, or for an inner node that of a tip below it. */
void name_node(phylonn_context *ctx, const phylonn_tree *tree, int64_t node, text_buffer *note);

#endif
