/* Finds a tree's tips by name. In a name, an underscore is the same as a space. Quotes around the
 * whole name are ignored, since some versions of ape leave them in their labels. */
#ifndef PHYLONN_TREE_TIP_NAMES_H
#define PHYLONN_TREE_TIP_NAMES_H

#include "tree/tree.h"

/* Orders two pointers to names, for qsort() and bsearch(). */
int compare_tip_names(const void *left, const void *right);

/* Orders two names in the same way, but without regard to letter case. */
int compare_names_in_any_case(const char *left, const char *right);

/* The names that a user listed in an option. A zeroed struct is an empty list. */
typedef struct name_list {
    text_buffer text;
    const char **names; /* sorted, without repeats; they point into `text` */
    int64_t count;
} name_list;

/* Fills an empty list from names that are separated by commas or line breaks. It stays empty if
 * `text` is NULL. `option` is the option's name, for a message. */
phylonn_status name_list_parse(phylonn_context *ctx, const char *option, const char *text,
                               name_list *list);

/* Appends a name to the text of such a list, quoted if it needs to be. */
void name_list_add(phylonn_context *ctx, text_buffer *list, const char *name);

/* Sets `is_named[node]` at each tip that the list names. Fails with PHYLONN_ERR_FORMAT if a name
 * belongs to no tip. */
phylonn_status name_list_mark(phylonn_context *ctx, const name_list *list, const phylonn_tree *tree,
                              bool *is_named);

/* Sets `numbers[node]`, at each tip, to the index of its name in `names`. Fails with
 * PHYLONN_ERR_FORMAT, naming the culprit, unless the tips and the names match one to one. */
phylonn_status match_tips(phylonn_context *ctx, const phylonn_tree *tree, const char *const *names,
                          int64_t count, int32_t *numbers);

/* Fills `names` with the tips' names in preorder. They point into the tree. */
void list_tip_names(const phylonn_tree *tree, const char **names);

/* Returns a hash that is the same for any two names that compare as equal. */
uint64_t tip_name_hash(const char *name);

/* Returns a hash that is the same for any two trees with the same tips. */
uint64_t tip_names_hash(const phylonn_tree *tree);

#endif
