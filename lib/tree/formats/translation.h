/* A translation maps a NEXUS file's short names for its taxa to their full names. It counts its
 * holders, because other threads may still be parsing the trees of one block when the next is
 * read. */
#ifndef PHYLONN_TREE_FORMATS_TRANSLATION_H
#define PHYLONN_TREE_FORMATS_TRANSLATION_H

#include "tree/tree.h"

typedef struct translation translation;

/* Replaces `*out`, which may be NULL, by a translation made from the text that follows TRANSLATE.
 * Release it whatever this returns. */
phylonn_status translation_parse(phylonn_context *ctx, const char *text, translation **out);

/* Does the same with the text that follows TAXLABELS, in which taxon i may be called i.
 * `*out` is NULL if a name is itself a number. */
phylonn_status translation_number_taxa(phylonn_context *ctx, const char *text, translation **out);

/* These add and remove a holder. Both accept NULL, and only the reading thread may call them. */
translation *translation_share(translation *names);
void translation_release(translation *names);

/* Replaces the short names of a tree's tips. `file` is for messages. It and `names` may be NULL. */
phylonn_status translation_apply(phylonn_context *ctx, const translation *names, const char *file,
                                 phylonn_tree *tree);

#endif
