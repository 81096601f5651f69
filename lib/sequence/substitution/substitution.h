/* A reversible model of substitution, scaled to one change a site in a unit of length. */
#ifndef PHYLONN_SEQUENCE_SUBSTITUTION_SUBSTITUTION_H
#define PHYLONN_SEQUENCE_SUBSTITUTION_SUBSTITUTION_H

#include "sequence/alignment/alignment.h"

/* A model's constants are its exchangeabilities below the diagonal, and then its frequencies. */
static inline int64_t constant_count(int64_t states)
{
    return states * (states + 1) / 2;
}

enum { PROTEIN_CONSTANTS = 210, DNA_CONSTANTS = 10 };

extern const double lg_constants[PROTEIN_CONSTANTS], wag_constants[PROTEIN_CONSTANTS],
    jtt_constants[PROTEIN_CONSTANTS];

/* Fill the states x states `rates`, and the `frequencies`. */
void rates_from_constants(const double *constants, int64_t states, double *rates,
                          double *frequencies);

/* P(t)[a][b] = sqrt(frequencies[b] / frequencies[a]) times the sum over k of
 * vectors[k][a] vectors[k][b] exp(values[k] t). The first value is 0, and its vector positive. */
typedef struct substitution {
    int states;
    double frequencies[MAX_STATES], values[MAX_STATES], vectors[MAX_STATES][MAX_STATES];
} substitution;

phylonn_status substitution_from_constants(phylonn_context *ctx, const double *constants,
                                           int states, substitution *out);

/* "lg", "wag" or "jtt" for protein; "gtr", "hky" or "jc" for DNA. NULL is the first. Those of DNA
 * take their rates and frequencies from the alignment. */
phylonn_status substitution_for(phylonn_context *ctx, const phylonn_alignment *alignment,
                                const char *name, substitution *out);

/* Those of GTR, roughly, from pairs of sequences. */
phylonn_status estimate_dna_constants(phylonn_context *ctx, const phylonn_alignment *alignment,
                                      double *constants);

enum { NO_STATE = MAX_STATES };

/* A byte for each residue: its state, or NO_STATE unless it has just one. The caller frees it. */
uint8_t *alignment_states(phylonn_context *ctx, const phylonn_alignment *alignment);

/* Those where both have a state, and of these the ones that differ. */
typedef struct site_counts {
    int32_t known, differing;
} site_counts;

site_counts compare_sites(const uint8_t *one, const uint8_t *other, int64_t sites);

#endif
