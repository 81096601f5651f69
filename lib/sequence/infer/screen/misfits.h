/* Remarks that name the sequences which do not fit the rest of an alignment. */
#ifndef PHYLONN_SEQUENCE_INFER_SCREEN_MISFITS_H
#define PHYLONN_SEQUENCE_INFER_SCREEN_MISFITS_H

#include "sequence/alignment/alignment.h"
#include "tree/leaf_tree.h"

/* Name those that are reverse-complemented, and those that are not aligned with the others. */
phylonn_status remark_on_misfits(phylonn_context *ctx, const phylonn_alignment *alignment,
                                 bool *has_remarked);

/* Say if the sequences seem to have been filled to one length, and not aligned. */
phylonn_status remark_on_padding(phylonn_context *ctx, const phylonn_alignment *alignment,
                                 bool *has_remarked);

/* Name those that very long branches part from the rest of their unrooted tree. This finds
 * sequences that share too few words with the others to be judged by them. If such branches are
 * many, say so instead. */
phylonn_status remark_on_long_branches(phylonn_context *ctx, const phylonn_alignment *alignment,
                                       const leaf_tree *tree);

#endif
