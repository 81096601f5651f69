/* A NEXUS file's short names for its taxa. Counted, because other threads may still be parsing
 * the trees of one block when the next is read. */
#ifndef PHYLONN_TREE_FORMATS_TRANSLATION_H
#define PHYLONN_TREE_FORMATS_TRANSLATION_H

#include "tree/tree.h"

typedef struct translation translation;

/* From what follows TRANSLATE. */
phylonn_status translation_parse(phylonn_context *ctx, const char *text, translation **out);

/* From what follows TAXLABELS: taxon i may be called i. NULL if a name is itself a number. */
phylonn_status translation_number_taxa(phylonn_context *ctx, const char *text, translation **out);

/* Both accept NULL. Only the reading thread calls them. */
translation *translation_share(translation *names);
void translation_release(translation *names);

/* `file` is for messages, and may be NULL. */
phylonn_status translation_apply(phylonn_context *ctx, const translation *names, const char *file,
                                 phylonn_tree *tree);

#endif
