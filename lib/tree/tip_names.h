/* A tree's tips, by name. */
#ifndef PHYLONN_TREE_TIP_NAMES_H
#define PHYLONN_TREE_TIP_NAMES_H

#include "tree/tree.h"

/* Give each tip's node the number of its name. An underscore equals a space. PHYLONN_ERR_FORMAT,
 * naming the culprit, unless the tips and the `count` names match one to one. */
phylonn_status match_tips(phylonn_context *ctx, const phylonn_tree *tree, const char *const *names,
                          int64_t count, int32_t *numbers);

/* In their order. They point into the tree. */
void list_tip_names(const phylonn_tree *tree, const char **names);

#endif
