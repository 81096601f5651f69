/* The tree: flat arrays in preorder, so that every pass is a loop and none recurses. */
#ifndef PHYLONN_TREE_TREE_H
#define PHYLONN_TREE_TREE_H

#include "core/text.h"

enum { TREE_MAX_NODES = 20000000, TREE_MAX_TEXT_BYTES = 1 << 30 };

typedef struct tree_node {
    double length;  /* NaN if absent */
    int32_t parent; /* below the node's own index; -1 for the root */
    int32_t children;
    int64_t label; /* offset in `labels`, or -1 */
} tree_node;

/* Start from {0}. Inside the library a tree is often scratch, cleared and filled again. */
struct phylonn_tree {
    tree_node *nodes;
    int64_t node_count, tips;
    text_buffer labels;
    text_buffer name;  /* empty if it has none */
    text_buffer note;  /* what the reader dropped or assumed, for the user */
    double clock_rate; /* what the lengths in the file were divided by, or 0 */
    bool shapeless;    /* made from branching times alone */
    char *file;        /* where a handle was read from, or NULL */
    int64_t position;
};

void tree_clear(phylonn_tree *tree);
void tree_release(phylonn_tree *tree);

/* Nodes must be added in preorder. The new one is the last. */
phylonn_status tree_add_node(phylonn_context *ctx, phylonn_tree *tree, int64_t parent,
                             double length);

/* Failure shows in text_status() of `labels`. */
void tree_set_label(phylonn_context *ctx, phylonn_tree *tree, int64_t node, const char *label,
                    int64_t length);

/* `name` may be NULL for none, but may not point into the tree's present name. */
phylonn_status tree_set_name(phylonn_context *ctx, phylonn_tree *tree, const char *name);

/* Give `to` the name, note and clock rate of another tree. */
phylonn_status tree_copy_details(phylonn_context *ctx, const phylonn_tree *from, phylonn_tree *to);

/* Add remarks on how the tree differs from its file, if it does. */
void tree_describe_reading(phylonn_context *ctx, const phylonn_tree *tree, text_buffer *note);

/* Fill in each node's distance from the root. False if a length is absent or a sum overflows. */
bool tree_find_depths(const phylonn_tree *tree, double *depths);

/* Call the tips t1, t2, ... in order. */
phylonn_status tree_number_tips(phylonn_context *ctx, phylonn_tree *tree);

/* A handle of exactly the size needed. `file` may be NULL. */
phylonn_status tree_clone(phylonn_context *ctx, const phylonn_tree *tree, const char *file,
                          int64_t position, phylonn_tree **out);

#endif
