/** A tree handle holds a rooted tree, exactly as it was given. An analysis makes any repairs on a
 * copy. */
#ifndef PHYLONN_TREE_H
#define PHYLONN_TREE_H

#include "base.h"

PHYLONN_BEGIN_DECLARATIONS

/** Reads the first tree of Newick or NEXUS text. For files, and for many trees, see reader.h. */
PHYLONN_API phylonn_status phylonn_tree_parse(phylonn_context *ctx, const char *text,
                                              phylonn_tree **out);

/** Builds a tree from arrays that have an entry for each of its `nodes`, in any order. Siblings
 * keep their order.
 * @param parents This holds the index of each node's parent, from 0, or -1 for the root.
 * @param lengths This holds the length of the branch above each node, or NaN where there is none.
 *     It may be NULL.
 * @param labels This holds each node's label. It may be NULL, and so may any entry. */
PHYLONN_API phylonn_status phylonn_tree_from_parents(phylonn_context *ctx, int64_t nodes,
                                                     const int64_t *parents, const double *lengths,
                                                     const char *const *labels, phylonn_tree **out);

/** Builds a tree of `count` + 1 tips from the ages of its splits, crown included, in any order.
 * Its shape is a placeholder, which estimators ignore. */
PHYLONN_API phylonn_status phylonn_tree_from_times(phylonn_context *ctx, int64_t count,
                                                   const double *ages, phylonn_tree **out);

/** Copies a tree, so that it can outlive the original or its dataset. The copy does not remember
 * the file that it came from, so results number it by its place among the trees that are passed. */
PHYLONN_API phylonn_status phylonn_tree_copy(phylonn_context *ctx, const phylonn_tree *tree,
                                             phylonn_tree **out);

/** Frees a tree, unless it belongs to a dataset. */
PHYLONN_API void phylonn_tree_free(phylonn_tree *tree);

/** Returns the tree's name, as in NEXUS's `tree NAME = ...`, or NULL if it has none. A copy keeps
 * it. */
PHYLONN_API const char *phylonn_tree_name(const phylonn_tree *tree);

/** Sets a tree's name to a copy of `name`. NULL or "" removes the name. */
PHYLONN_API phylonn_status phylonn_tree_set_name(phylonn_context *ctx, phylonn_tree *tree,
                                                 const char *name);

/** Returns the number of tips, which are the nodes without children. */
PHYLONN_API int64_t phylonn_tree_tips(const phylonn_tree *tree);

/** Returns the number of nodes. They are numbered in the order of Newick text: the root is 0, and
 * parents come first. */
PHYLONN_API int64_t phylonn_tree_nodes(const phylonn_tree *tree);

/** Returns the parent of `node`. It is -1 for the root, and for a node that does not exist. */
PHYLONN_API int64_t phylonn_tree_parent(const phylonn_tree *tree, int64_t node);

/** Returns the length of the branch above `node`, or NaN. */
PHYLONN_API double phylonn_tree_length(const phylonn_tree *tree, int64_t node);

/** Copies the parent and the branch length of every node into arrays of phylonn_tree_nodes()
 * entries. Either may be NULL. */
PHYLONN_API void phylonn_tree_copy_nodes(const phylonn_tree *tree, int64_t *parents,
                                         double *lengths);

/** Returns the label of `node`, or "" if it has none. */
PHYLONN_API const char *phylonn_tree_label(const phylonn_tree *tree, int64_t node);

/** Writes a tree as one line of Newick, which reads back to the same labels and lengths. */
PHYLONN_API phylonn_status phylonn_tree_write(phylonn_context *ctx, const phylonn_tree *tree,
                                              phylonn_output *output);

PHYLONN_END_DECLARATIONS
#endif
