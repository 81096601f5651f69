/* What the files of the simulator share. */
#ifndef PHYLONN_SEQUENCE_SIMULATE_PARTS_H
#define PHYLONN_SEQUENCE_SIMULATE_PARTS_H

#include "math/variates.h"
#include "sequence/substitution/substitution.h"
#include "tree/leaf_tree.h"

/* Draws a rooted tree from the prior of Nesterenko et al. (2025). */
phylonn_status draw_prior_tree(phylonn_context *ctx, random_stream *random, int64_t leaves,
                               double jitter, leaf_tree *tree);

/* Draws the shape of the gamma distribution of the sites' rates from that prior. */
double draw_prior_shape(random_stream *random);

/* Draws an index below `count`, given the running sums of the indices' weights. */
int32_t draw_from_sums(random_stream *random, const double *sums, int64_t count);

/* A reversible Markov chain, which is simulated jump by jump. Zero it before its first use, and
 * release it with mem_free(jumps). */
typedef struct jump_chain {
    int64_t states;
    double *jumps; /* running sums: of each state's rates, and then of the frequencies */
} jump_chain;

phylonn_status chain_from_constants(phylonn_context *ctx, const double *constants, int64_t states,
                                    jump_chain *chain);

/* Makes a chain from a file of its constants, in the order that constant_count() describes. */
phylonn_status chain_read(phylonn_context *ctx, const char *path, int64_t states,
                          jump_chain *chain);

/* Draws every node's state at one site, whose rate is `rate`. */
void chain_evolve(random_stream *random, const ziggurat *waits, const jump_chain *chain,
                  const leaf_tree *tree, double rate, int32_t *states);

/* The number of codons, and of those that one substitution can turn a codon into. */
enum { CODONS = 64, CODON_NEIGHBOURS = 9 };

/* One site under mutation and selection on codons (Halpern and Bruno 1998). */
typedef struct codon_site {
    double rates[CODONS][CODON_NEIGHBOURS], frequencies[CODONS];
} codon_site;

/* Returns the state of a codon's amino acid, or -1 for a stop. A codon is its three bases' states,
 * as a number in base 4. */
int codon_residue(int codon);

/* Computes a site's rates and frequencies, and returns the rate at which its amino acid is
 * replaced. `fitness` is each amino acid's, times the population's size, and `bonus` is added for
 * any replacement. */
double codon_site_prepare(const double *fitness, double bonus, codon_site *site);

/* Draws every node's codon at one site. */
void codon_evolve(random_stream *random, const ziggurat *waits, const codon_site *site,
                  const leaf_tree *tree, double rate, int32_t *codons);

/* Fills a protein alignment with sites that each have their own fitnesses. `states` is scratch, by
 * node. */
phylonn_status evolve_under_selection(phylonn_context *ctx, random_stream *random,
                                      const ziggurat *waits, const leaf_tree *tree, int32_t *states,
                                      phylonn_alignment *alignment);

/* Adds the gaps of insertions and deletions, each of which happens at `rate` on the tree. */
phylonn_status add_gaps(phylonn_context *ctx, random_stream *random, const leaf_tree *tree,
                        double rate, phylonn_alignment *alignment);

/* Makes each sequence partial with this chance, by blanking its ends or some of its genes. */
void remove_parts(random_stream *random, double chance, phylonn_alignment *alignment);

#endif
