/* What the commands of a NEXUS file tell the reader of its matrix. */
#ifndef PHYLONN_SEQUENCE_ALIGNMENT_FORMATS_NEXUS_H
#define PHYLONN_SEQUENCE_ALIGNMENT_FORMATS_NEXUS_H

#include "sequence/alignment/formats/scanner.h"

typedef struct nexus_layout {
    int64_t count, sites; /* 0 if they are not declared */
    bool is_interleaved;
} nexus_layout;

/* Reads from just after MATRIX to its semicolon. If the layout has no `count`, the matrix itself
 * gives it. */
phylonn_status nexus_read_matrix(phylonn_context *ctx, scanner *text, const nexus_layout *layout,
                                 alignment_draft *draft);

#endif
