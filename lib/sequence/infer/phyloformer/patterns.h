/* An alignment's distinct columns, in an order that does not depend on that of its sites. */
#ifndef PHYLONN_SEQUENCE_INFER_PHYLOFORMER_PATTERNS_H
#define PHYLONN_SEQUENCE_INFER_PHYLOFORMER_PATTERNS_H

#include "sequence/alignment/alignment.h"

typedef struct site_patterns {
    int64_t count;
    const char **columns; /* each has a residue for every sequence */
    float *sites;         /* how many sites have it */
    char *residues;
} site_patterns;

/* Finds the distinct columns, and pads their count to a multiple of `unit` with columns that no
 * site has. Release the patterns whatever this returns. */
phylonn_status site_patterns_find(phylonn_context *ctx, const phylonn_alignment *alignment,
                                  int64_t unit, site_patterns *out);
void site_patterns_release(site_patterns *patterns);

#endif
