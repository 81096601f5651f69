/* Remarks that name the sequences which do not fit the rest of an alignment. */
#ifndef PHYLONN_SEQUENCE_INFER_SCREEN_MISFITS_H
#define PHYLONN_SEQUENCE_INFER_SCREEN_MISFITS_H

#include "sequence/alignment/alignment.h"
#include "tree/leaf_tree.h"

/* The names of some sequences, as a remark gives them. */
typedef struct listed_names {
    long long count;
    char text[MESSAGE_SIZE * 3 / 4]; /* "'a', 'b' and 'c'"; or "'a', 'b' and 9 more" */
} listed_names;

/* Lists the names of the marked sequences, as far as there is room. */
void list_names(const phylonn_alignment *alignment, const bool *is_marked, listed_names *out);

/* Names the sequences that are reverse-complemented, and those that are not aligned with the
 * others. */
phylonn_status remark_on_misfits(phylonn_context *ctx, const phylonn_alignment *alignment,
                                 bool *has_remarked);

/* Remarks if the sequences seem to have been filled with gaps to one length, and not aligned. */
phylonn_status remark_on_padding(phylonn_context *ctx, const phylonn_alignment *alignment,
                                 bool *has_remarked);

/* Names the sequences that very long branches separate from the rest of their unrooted tree. This
 * finds those that share too few words with the others to be judged by them. If such branches are
 * many, it says that instead. */
phylonn_status remark_on_long_branches(phylonn_context *ctx, const phylonn_alignment *alignment,
                                       const leaf_tree *tree);

#endif
