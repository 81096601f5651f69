/* Says which of a file's trees are used, and which part of each. */
#ifndef PHYLONN_TREE_FORMATS_SELECTION_H
#define PHYLONN_TREE_FORMATS_SELECTION_H

#include "run/shard.h"
#include "tree/formats/splitter.h"
#include "tree/prune.h"

/* The checked form of phylonn_select_options. A zeroed struct takes every tree whole. */
typedef struct tree_selection {
    bool has_burnin;
    double burnin; /* a count, or below 1 a share */
    int64_t thin;
    pruning cuts;
    shard part;
    char *column; /* of a trace, or NULL */
} tree_selection;

/* Checks the options and fills `selection`. Release it whatever this returns. */
phylonn_status selection_configure(phylonn_context *ctx, const phylonn_select_options *given,
                                   tree_selection *selection);
void selection_release(tree_selection *selection);

/* Returns how many trees are burn-in, in a file that has `trees`. */
int64_t selection_burnin(const tree_selection *selection, int64_t trees);

/* Finds that number for an input that has just been opened. If the burn-in is a share, the input is
 * read through once to count its trees. */
phylonn_status selection_burnin_of(phylonn_context *ctx, const tree_selection *selection,
                                   const tree_splitter *input, int64_t *burnt);

/* Fails with PHYLONN_ERR_FORMAT if the burn-in took all the trees. */
phylonn_status selection_require_rest(phylonn_context *ctx, int64_t burnt, int64_t trees);

#endif
