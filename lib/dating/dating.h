/* Rooting a tree whose lengths are substitutions, and dating it with a strict clock. */
#ifndef PHYLONN_DATING_DATING_H
#define PHYLONN_DATING_DATING_H

#include "dating/clock.h"
#include "tree/prune.h"

/* The longest branch that can be dated. */
#define MOST_DATED_LENGTH 1e100

/* The options of `date`, once they are checked, and the tips of the outgroup that they name. */
typedef struct dating_plan {
    phylonn_date_options options;
    pruning outgroup;
} dating_plan;

/* Fills `dated` with a rooted and dated copy of a tree, and adds to `note` what was repaired. A
 * tree that cannot be dated fails with a status for which is_input_fault() holds. */
phylonn_status date_tree(phylonn_context *ctx, const dating_plan *plan, const phylonn_tree *tree,
                         phylonn_tree *dated, clock_fit *fit, text_buffer *note);

#endif
