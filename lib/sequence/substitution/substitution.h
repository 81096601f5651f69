/* A reversible model of substitution, scaled to one change a site in a unit of length. */
#ifndef PHYLONN_SEQUENCE_SUBSTITUTION_SUBSTITUTION_H
#define PHYLONN_SEQUENCE_SUBSTITUTION_SUBSTITUTION_H

#include "sequence/alignment/alignment.h"

/* Returns the number of a model's constants. They are its exchangeabilities below the diagonal, row
 * by row, and then its frequencies. */
static inline int64_t constant_count(int64_t states)
{
    return states * (states + 1) / 2;
}

enum { PROTEIN_CONSTANTS = 210, DNA_CONSTANTS = 10 };

extern const double lg_constants[PROTEIN_CONSTANTS], wag_constants[PROTEIN_CONSTANTS],
    jtt_constants[PROTEIN_CONSTANTS];

/* Computes the states x states matrix of `rates`, and the `frequencies`. */
void rates_from_constants(const double *constants, int64_t states, double *rates,
                          double *frequencies);

/* A model, as the eigenvalues and eigenvectors of its symmetrised rate matrix. The chance that
 * state a has become b after a length t is sqrt(frequencies[b] / frequencies[a]) times the sum over
 * k of vectors[k][a] vectors[k][b] exp(values[k] t). The first value is 0, and its vector is
 * positive. */
typedef struct substitution {
    int states;
    double frequencies[MAX_STATES], values[MAX_STATES], vectors[MAX_STATES][MAX_STATES];
} substitution;

phylonn_status substitution_from_constants(phylonn_context *ctx, const double *constants,
                                           int states, substitution *out);

/* Makes the model of this name: "lg", "wag" or "jtt" for protein, and "gtr", "hky" or "jc" for DNA.
 * NULL means the first of each. Those of DNA take their rates and frequencies from the
 * alignment. */
phylonn_status substitution_for(phylonn_context *ctx, const phylonn_alignment *alignment,
                                const char *name, substitution *out);

/* Estimates the constants of GTR roughly, from pairs of sequences. */
phylonn_status estimate_dna_constants(phylonn_context *ctx, const phylonn_alignment *alignment,
                                      double *constants);

/* Returns a byte for each residue: its state, or NO_STATE if it is a gap or ambiguous. The caller
 * frees the array, which is NULL if memory runs out. */
uint8_t *alignment_states(phylonn_context *ctx, const phylonn_alignment *alignment);

/* The number of sites where two sequences both have a state, and how many of those differ. */
typedef struct site_counts {
    int32_t known, differing;
} site_counts;

/* Compares two rows of alignment_states(). */
site_counts compare_sites(const uint8_t *first, const uint8_t *second, int64_t sites);

#endif
