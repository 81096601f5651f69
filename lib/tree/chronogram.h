/* A tree read as a history of living species: checked, repaired, and reduced to ages. */
#ifndef PHYLONN_TREE_CHRONOGRAM_H
#define PHYLONN_TREE_CHRONOGRAM_H

#include "tree/tree.h"

#define DEFAULT_TOLERANCE 1e-3

/* Below this share of the crown age, a gap or a length is rounding in the last digits. */
#define NEGLIGIBLE_SHARE 1e-8

typedef enum tree_status { TREE_OK, TREE_REPAIRED, TREE_UNUSABLE } tree_status;

extern const char *const tree_status_names[];

enum { MIN_TIPS_FOR_RATES = 3 };

/* Start from {0}; it can be filled again and again. */
typedef struct chronogram {
    bool keeps_extinct;     /* the owner's choice: tips that end early are extinct, and no fault */
    bool keeps_joined_tips; /* likewise: tips joined at no length are not one species */
    tree_status status;
    text_buffer note;               /* the repairs or why it is unusable, and other remarks */
    int64_t tips;                   /* see `clade_tips`; missing if the tree could not be read */
    int64_t crown;                  /* the first node with two children */
    double crown_age, total_length; /* as read; NaN without lengths */
    /* The rest holds only for a usable tree. */
    double *node_ages; /* by node, from the crown on; living tips are at 0 */
    int64_t living;
    /* By node, from the crown on. Of tips that count as one, it is the first that is counted.
     * So a node is a split only if it has several children and several tips. */
    int32_t *clade_tips;
    double *ages;             /* the tips - 1 splits, oldest first */
    bool has_shape;           /* binary, and not a placeholder */
    int64_t empty_branches;   /* inner branches without length, a polytomy's included */
    int64_t tips_beside_root; /* outside the root's largest subtree */
    int32_t *name_slots;      /* scratch */
} chronogram;

/* Whether a node of a usable tree parts two species or more. */
static inline bool is_split(const phylonn_tree *tree, const chronogram *dated, int64_t node)
{
    return tree->nodes[node].children > 1 && dated->clade_tips[node] > 1;
}

/* Fails only for lack of memory. */
phylonn_status chronogram_fill(phylonn_context *ctx, const phylonn_tree *tree, double tolerance,
                               int64_t min_tips, chronogram *dated);

/* Stand for a tree that could not be read. */
phylonn_status chronogram_refuse(phylonn_context *ctx, const char *cause, chronogram *dated);

void chronogram_release(chronogram *dated);

#endif
