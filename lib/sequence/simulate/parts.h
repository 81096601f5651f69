/* What the files of the simulator share. */
#ifndef PHYLONN_SEQUENCE_SIMULATE_PARTS_H
#define PHYLONN_SEQUENCE_SIMULATE_PARTS_H

#include "math/variates.h"
#include "sequence/substitution/substitution.h"
#include "tree/leaf_tree.h"

/* tree_prior.c: that of Nesterenko et al. (2025). The tree is rooted. */
phylonn_status draw_prior_tree(phylonn_context *ctx, random_stream *random, int64_t leaves,
                               double jitter, leaf_tree *tree);
double draw_prior_shape(random_stream *random);

/* A state, or in a row of `states` the next state, is drawn from running sums of weights. */
int32_t draw_from_sums(random_stream *random, const double *sums, int64_t count);

/* chain.c: a reversible chain, simulated jump by jump. Start from {0}, and release with
 * mem_free(jumps). */
typedef struct jump_chain {
    int64_t states;
    double *jumps; /* running sums: of each state's rates, and then of the frequencies */
} jump_chain;

phylonn_status chain_from_constants(phylonn_context *ctx, const double *constants, int64_t states,
                                    jump_chain *chain);

/* From a file of constants. */
phylonn_status chain_read(phylonn_context *ctx, const char *path, int64_t states,
                          jump_chain *chain);

/* Fill in every node's state at one site, whose rate is `rate`. */
void chain_evolve(random_stream *random, const ziggurat *waits, const jump_chain *chain,
                  const leaf_tree *tree, double rate, int32_t *states);

/* selection.c: mutation and selection on codons (Halpern and Bruno 1998), translated. */
enum { CODONS = 64, CODON_NEIGHBOURS = 9 };

typedef struct codon_site {
    double rates[CODONS][CODON_NEIGHBOURS], frequencies[CODONS];
} codon_site;

/* The amino acid's state, or -1 for a stop. A codon is its three bases' states, in base 4. */
int codon_residue(int codon);

/* `fitness` is by amino acid, times the population's size; `bonus` is for any replacement. Gives
 * the site's rate of replacement. */
double codon_site_prepare(const double *fitness, double bonus, codon_site *site);

/* Fill in every node's codon. */
void codon_evolve(random_stream *random, const ziggurat *waits, const codon_site *site,
                  const leaf_tree *tree, double rate, int32_t *codons);

phylonn_status evolve_under_selection(phylonn_context *ctx, random_stream *random,
                                      const ziggurat *waits, const leaf_tree *tree, int32_t *states,
                                      phylonn_alignment *alignment);

/* gaps.c */
phylonn_status add_gaps(phylonn_context *ctx, random_stream *random, const leaf_tree *tree,
                        double rate, phylonn_alignment *alignment);

/* Make each sequence partial with this chance. */
void remove_parts(random_stream *random, double chance, phylonn_alignment *alignment);

#endif
