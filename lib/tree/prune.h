/* Cutting a tree down by the names of its tips, or to its living species. */
#ifndef PHYLONN_TREE_PRUNE_H
#define PHYLONN_TREE_PRUNE_H

#include "tree/tree.h"

/* Start from {0}. An underscore and a space are the same in a name, and quotes around the whole
 * of it are ignored, since some versions of ape leave them in their labels. */
typedef struct name_list {
    text_buffer text;
    const char **names; /* sorted, without repeats */
    int64_t count;
} name_list;

/* The order of such a list, for qsort() of pointers to names. */
int compare_tip_names(const void *one, const void *other);

/* The same for two names, without regard to letter case. */
int compare_names_in_any_case(const char *one, const char *other);

/* From names parted by commas or line breaks, or NULL. `option` is for the message. */
phylonn_status name_list_parse(phylonn_context *ctx, const char *option, const char *text,
                               name_list *list);

/* Set `is_named`, by node, at the list's tips. PHYLONN_ERR_FORMAT if a name is no tip's. */
phylonn_status name_list_mark(phylonn_context *ctx, const name_list *list, const phylonn_tree *tree,
                              bool *is_named);

typedef struct pruning {
    name_list drop, clade;
    bool drops_extinct;
    double tolerance; /* a living tip may miss the present by this share of the crown age */
} pruning;

/* From names parted by commas or line breaks; either text may be NULL. Release it whatever this
 * returns. */
phylonn_status pruning_parse(phylonn_context *ctx, const char *drop, const char *clade,
                             pruning *cuts);
void pruning_release(pruning *cuts);

static inline bool pruning_cuts(const pruning *cuts)
{
    return cuts->drop.count || cuts->clade.count || cuts->drops_extinct;
}

/* `out` may be `tree`. PHYLONN_ERR_FORMAT if a name is no tip's, or fewer than two tips remain. */
phylonn_status pruning_apply(phylonn_context *ctx, const pruning *cuts, const phylonn_tree *tree,
                             phylonn_tree *out);

/* Add a tip's name as such a list takes it. */
void name_list_add(phylonn_context *ctx, text_buffer *list, const char *name);

/* The same for any two trees with the same tips. */
uint64_t tip_names_hash(const phylonn_tree *tree);

#endif
