/* Phyloformer (Nesterenko et al. 2025), which predicts the distance between each pair of sequences.
 * A token is one such pair at one site. */
#ifndef PHYLONN_SEQUENCE_INFER_PHYLOFORMER_PHYLOFORMER_H
#define PHYLONN_SEQUENCE_INFER_PHYLOFORMER_PHYLOFORMER_H

#include "sequence/infer/network/network.h"
#include "sequence/infer/network/pairs.h"

enum { PHYLOFORMER_MAX_DEPTH = 64 };

typedef struct pooled_attention {
    linear_layer norm, value, out;
    linear_layer scores; /* a query for each head, and then a key */
} pooled_attention;

typedef struct phyloformer_block {
    pooled_attention rows;    /* over the sites of a pair */
    pooled_attention columns; /* over the pairs at a site */
    linear_layer norm, up, down;
} phyloformer_block;

typedef struct phyloformer_layout {
    int64_t width, heads, depth;
    pair_loss loss;
    linear_layer embedding, distance;
    phyloformer_block blocks[PHYLOFORMER_MAX_DEPTH];
} phyloformer_layout;

/* Returns the number of the embedding's rows: one for each state, one for an unknown residue, and
 * one for a gap. */
static inline int64_t embedding_rows(alphabet letters)
{
    return state_count(letters) + 2;
}

enum { SYMBOLS = GAP_SYMBOL + 1 };

/* Returns the share of the embedding's `row` in a symbol's vector. That vector is a mean of
 * rectified rows, since an ambiguous residue has no row of its own. */
static inline float embedding_share(alphabet letters, int64_t symbol, int64_t row)
{
    uint32_t unknown = 1U << state_count(letters);
    uint32_t rows =
        symbol == GAP_SYMBOL ? 2 * unknown : residue_states(letters, (char)('A' + symbol));
    if (rows == 0 || rows == unknown - 1) rows = unknown;
    return (float)(rows >> row & 1) / (float)__builtin_popcount(rows);
}

/* Makes a copy without names, in which each ambiguous code, such as B, has become the commonest
 * state at its site among those that it may be. With a tie it stays, as do gaps and unknown
 * residues. */
phylonn_status ambiguities_resolve(phylonn_context *ctx, const phylonn_alignment *alignment,
                                   phylonn_alignment **out);

/* Runs the network on the tape, as training and a device with its own memory need. It returns a
 * column of distances in the order of pair_number(). */
tensor *phyloformer_forward(tape *t, const phyloformer_layout *layout,
                            const phylonn_alignment *alignment);

/* Returns about how many floats the tape holds after that. */
double phyloformer_tape_floats(const phyloformer_layout *layout, int64_t sequences, int64_t sites,
                               bool is_training);

/* Fills a square matrix with an alignment's distances. It runs on the host, where it keeps one
 * state and changes it in place. */
phylonn_status phyloformer_sweep(phylonn_context *ctx, const phylonn_sequence_network *net,
                                 const phylonn_alignment *alignment, double *square);

/* Returns about how many floats that takes, if no two columns are alike. */
double phyloformer_sweep_floats(const phylonn_sequence_network *net, int64_t sequences,
                                int64_t sites);

/* Adds the training loss of one alignment and its true tree to the tape. */
void phyloformer_add_loss(tape *t, const phylonn_sequence_network *net,
                          const phylonn_alignment *alignment, const leaf_tree *tree);

#endif
