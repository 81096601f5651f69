/* Finds the columns of an alignment that are alike, and counts the sequences that are. */
#ifndef PHYLONN_SEQUENCE_ALIGNMENT_PATTERNS_H
#define PHYLONN_SEQUENCE_ALIGNMENT_PATTERNS_H

#include "sequence/alignment/alignment.h"

/* The distinct columns, sorted, so that their order does not depend on that of the sites. */
typedef struct site_patterns {
    int64_t count;
    const char **columns; /* each is a string, with a residue for every sequence */
    float *sites;         /* how many sites have it */
    char *residues;
} site_patterns;

/* Finds the distinct columns among `count` sites, which are the first so many if `sites` is NULL.
 * It pads their number to a multiple of `unit`, with columns that no site has. Release the patterns
 * whatever this returns. */
phylonn_status site_patterns_find(phylonn_context *ctx, const phylonn_alignment *alignment,
                                  const int64_t *sites, int64_t count, int64_t unit,
                                  site_patterns *out);
void site_patterns_release(site_patterns *patterns);

/* Counts the sequences that are the same as an earlier one. */
phylonn_status count_repeated_sequences(phylonn_context *ctx, const phylonn_alignment *alignment,
                                        int64_t *repeats);

#endif
