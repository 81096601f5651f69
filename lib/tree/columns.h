/* A tree's node columns: named values, such as a state or a rate, that any of its nodes may have.
 * A value is text, a number, or a set such as {3.2,5.3}.
 *
 * In a file they are annotations: comments after a node's label, before or after its length, as in
 * A[&state=1,range={3.2,5.3}]:[&rate=0.2]0.3. MrBayes' [&B name value] is one too. A comment of any
 * other form stays a comment. If a node has a name twice, the later value counts.
 *
 * A node keeps its annotations as text, which is parsed only when a value is asked for, since most
 * analyses ask for none. Values stay with their node when a tree is copied, pruned or rerooted, and
 * are lost with a node that is removed. */
#ifndef PHYLONN_TREE_COLUMNS_H
#define PHYLONN_TREE_COLUMNS_H

#include "tree/tree.h"

/* Returns a node's value in the column `name`, without its quotes, or NULL if it has none. A set
 * keeps its braces, and number_parse() reads a number. The value replaces the text in `buffer`,
 * whose text_status() shows a lack of memory. */
const char *tree_get_value(phylonn_context *ctx, const phylonn_tree *tree, int64_t node,
                           const char *name, text_buffer *buffer);

/* Sets a node's value in the column `name`, or removes it if `value` is NULL. Fails with
 * PHYLONN_ERR_ARGUMENT if no annotation could hold them: a value may have no square bracket or line
 * break, and a name must be one word. */
phylonn_status tree_set_value(phylonn_context *ctx, phylonn_tree *tree, int64_t node,
                              const char *name, const char *value);

/* Sets a node's value to a number, which reads back exactly. One that is not finite removes it. */
phylonn_status tree_set_number(phylonn_context *ctx, phylonn_tree *tree, int64_t node,
                               const char *name, double value);

/* Adds the comment from `start` to `end`, brackets included, to a node's annotations. It is for the
 * reader: no other node may have been annotated since this one last was. A failure shows in
 * text_status() of the tree's `annotations`. */
void tree_annotate(phylonn_context *ctx, phylonn_tree *tree, int64_t node, const char *start,
                   const char *end);

/* Appends all of a node's values to `out` as one annotation, or nothing if it has none. */
void tree_format_annotation(phylonn_context *ctx, const phylonn_tree *tree, int64_t node,
                            text_buffer *out);

#endif
