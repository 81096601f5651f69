/* The tree. Its nodes are one array in preorder (each node comes before its descendants, which
 * follow it without a gap), so that every pass over it is a loop and none recurses. */
#ifndef PHYLONN_TREE_TREE_H
#define PHYLONN_TREE_TREE_H

#include "core/text.h"

enum { TREE_MAX_NODES = 20000000, TREE_MAX_TEXT_BYTES = 1 << 30 };

/* A node, and the branch above it. */
typedef struct tree_node {
    double length;      /* NaN if absent */
    int32_t parent;     /* less than the node's own index; -1 for the root */
    int32_t children;   /* how many it has */
    int32_t label;      /* an offset in the tree's `labels`, or -1 */
    int32_t annotation; /* an offset in the tree's `annotations`, or -1 */
} tree_node;

/* A rooted tree. A zeroed struct is an empty tree. The library often clears one and fills it again,
 * which reuses its memory. */
struct phylonn_tree {
    tree_node *nodes;
    int64_t node_count, tips;
    text_buffer labels;      /* the nodes' labels, each ended by a NUL */
    text_buffer annotations; /* the nodes' columns, likewise; use them through tree/columns.h */
    text_buffer name;        /* empty if it has none */
    text_buffer note;        /* what the reader dropped or assumed, for the user */
    double clock_rate;       /* what the lengths in the file were divided by, or 0 */
    bool shapeless;          /* it was made from branching times alone */
    char *file;              /* where a handle was read from, or NULL */
    int64_t position;        /* its number in that file, from 1 */
};

/* Empties the tree, but keeps its memory for reuse. */
void tree_clear(phylonn_tree *tree);

/* Frees what the tree holds, and leaves it empty. */
void tree_release(phylonn_tree *tree);

/* Appends a node, which must be the next in preorder. For nodes that come in any other order, see
 * tree/builder.h. */
phylonn_status tree_add_node(phylonn_context *ctx, phylonn_tree *tree, int64_t parent,
                             double length);

/* Appends `length` bytes and a NUL to a tree's `labels` or `annotations`, and returns their offset.
 * On failure it returns -1 and marks the buffer as failed. */
int32_t node_text_add(phylonn_context *ctx, text_buffer *texts, const char *text, int64_t length);

/* Gives a node a copy of the `length` bytes at `label`. A failure shows in text_status() of the
 * tree's `labels`. */
void tree_set_label(phylonn_context *ctx, phylonn_tree *tree, int64_t node, const char *label,
                    int64_t length);

/* Makes `to` a copy of another tree, in all but its `file` and `position`. */
phylonn_status tree_copy(phylonn_context *ctx, const phylonn_tree *from, phylonn_tree *to);

/* Adds remarks to `note` on how the tree differs from its file, if it does. */
void tree_describe_reading(phylonn_context *ctx, const phylonn_tree *tree, text_buffer *note);

/* Returns the first node that does not have exactly one child. */
int32_t tree_crown(const phylonn_tree *tree);

/* Computes each node's distance from the root. Returns false if a length is absent or a sum
 * overflows. */
bool tree_find_depths(const phylonn_tree *tree, double *depths);

/* Labels the tips t1, t2, ... in order. */
phylonn_status tree_number_tips(phylonn_context *ctx, phylonn_tree *tree);

/* Hands a new handle to `*out`. If `status` is a failure, it frees the tree and sets `*out` to
 * NULL. Returns `status`. */
phylonn_status tree_deliver(phylonn_status status, phylonn_tree *tree, phylonn_tree **out);

/* Copies a tree into a new handle, which records that it is tree number `position` of `file`.
 * `file` may be NULL. */
phylonn_status tree_clone(phylonn_context *ctx, const phylonn_tree *tree, const char *file,
                          int64_t position, phylonn_tree **out);

#endif
