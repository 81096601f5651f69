/* A chronogram is a tree read as a history in time: checked, repaired, and reduced to ages. */
#ifndef PHYLONN_TREE_CHRONOGRAM_H
#define PHYLONN_TREE_CHRONOGRAM_H

#include "core/option_structs.h"
#include "tree/tree.h"

/* Below this share of the crown age, a gap or a length is rounding in the last digits. */
#define NEGLIGIBLE_SHARE 1e-8

typedef enum tree_status { TREE_OK, TREE_REPAIRED, TREE_UNUSABLE } tree_status;

extern const char *const tree_status_names[];

enum { MIN_TIPS_FOR_RATES = 3 };

/* What an analysis requires of a tree. One that falls short is TREE_UNUSABLE. */
typedef struct tree_requirements {
    double tolerance; /* a living tip may miss the present by this share of the crown age */
    int64_t min_tips;
    bool allows_early_tips; /* tips may end before the present, as extinct species do */
    bool keeps_joined_tips; /* tips that are joined at no length count apart, not as one species */
    bool omits_rounding;    /* the note leaves out a gap at the tips that is too small to matter */
} tree_requirements;

/* What was found in a tree. Zero it before its first use; it can be filled many times. */
typedef struct chronogram {
    tree_status status;
    text_buffer note;               /* the repairs or why it is unusable, and other remarks */
    int64_t tips;                   /* see `clade_tips`; missing if the tree could not be read */
    int64_t crown;                  /* the first node with two children */
    double crown_age, total_length; /* as read; NaN without lengths */

    /* The rest holds only for a usable tree. */

    /* Each node's age, from the crown on. A living tip's is exactly 0, and that of a tip that ends
     * early is above 0. */
    double *node_ages;
    int64_t living; /* how many of the tips are living */
    /* The number of tips below each node, from the crown on. Of tips that count as one species,
     * only the first is counted. So a node is a split only if it has several children and several
     * tips. */
    int32_t *clade_tips;
    double *ages;             /* the ages of the tips - 1 splits, oldest first */
    bool has_shape;           /* it is binary, and was not made from branching times alone */
    int64_t empty_branches;   /* inner branches without length, a polytomy's included */
    int64_t tips_beside_root; /* the tips outside the root's largest subtree */
    double main_clade_age;    /* the age of that subtree's first split, or 0 if it is a tip */
    int32_t *name_slots;      /* scratch */
} chronogram;

/* Returns whether a node of a usable tree separates two species or more. */
static inline bool is_split(const phylonn_tree *tree, const chronogram *dated, int64_t node)
{
    return tree->nodes[node].children > 1 && dated->clade_tips[node] > 1;
}

/* Checks a tree against the requirements, and finds its ages. A tree that does not meet them is no
 * failure: its status and note say so. This fails only for lack of memory. */
phylonn_status chronogram_fill(phylonn_context *ctx, const phylonn_tree *tree,
                               tree_requirements required, chronogram *dated);

/* Makes `dated` stand for a tree that could not be read, with `cause` as its note. */
phylonn_status chronogram_refuse(phylonn_context *ctx, const char *cause, chronogram *dated);

void chronogram_release(chronogram *dated);

#endif
