/* Screens an alignment before it is analysed: its empty parts are left out, and sequences that do
 * not fit the others get a remark. */
#ifndef PHYLONN_SEQUENCE_INFER_SCREEN_SCREEN_H
#define PHYLONN_SEQUENCE_INFER_SCREEN_SCREEN_H

#include "sequence/alignment/alignment.h"

/* An alignment without its empty parts. A sequence or a column is empty if it has only gaps and
 * unknown residues. */
typedef struct screened_alignment {
    const phylonn_alignment *used; /* the given alignment, or `copy` if that had empty parts */
    phylonn_alignment *copy;
    bool *is_empty;    /* by sequence of the given alignment, and then by column */
    bool has_suspects; /* a remark has named reversed or misaligned sequences */
} screened_alignment;

/* Screens an alignment, and fails if all its sequences are empty. Release `out` whatever this
 * returns. */
phylonn_status alignment_screen(phylonn_context *ctx, const phylonn_alignment *alignment,
                                screened_alignment *out);
void screened_release(screened_alignment *screened);

/* Gives the same remarks about an alignment that is not being analysed. */
phylonn_status alignment_inspect(phylonn_context *ctx, const phylonn_alignment *alignment);

#endif
