/* Cutting a tree down by the names of its tips. */
#ifndef PHYLONN_TREE_PRUNE_H
#define PHYLONN_TREE_PRUNE_H

#include "tree/tree.h"

/* Start from {0}. An underscore and a space are the same in a name. */
typedef struct name_list {
    text_buffer text;
    const char **names; /* sorted, without repeats */
    int64_t count;
} name_list;

typedef struct pruning {
    name_list drop, clade;
} pruning;

/* From names parted by commas or line breaks; either text may be NULL. Release it whatever this
 * returns. */
phylonn_status pruning_parse(phylonn_context *ctx, const char *drop, const char *clade,
                             pruning *cuts);
void pruning_release(pruning *cuts);

static inline bool pruning_cuts(const pruning *cuts)
{
    return cuts->drop.count || cuts->clade.count;
}

/* `out` may be `tree`. PHYLONN_ERR_FORMAT if a name is no tip's, or fewer than two tips remain. */
phylonn_status pruning_apply(phylonn_context *ctx, const pruning *cuts, const phylonn_tree *tree,
                             phylonn_tree *out);

/* Add a tip's name as such a list takes it. */
void name_list_add(phylonn_context *ctx, text_buffer *list, const char *name);

/* The same for any two trees with the same tips. */
uint64_t tip_names_hash(const phylonn_tree *tree);

#endif
