/* EvoPF (Blassel et al. 2025): from an alignment to a vector for each sequence. */
#ifndef PHYLONN_SEQUENCE_INFER_EVOPF_ENCODER_H
#define PHYLONN_SEQUENCE_INFER_EVOPF_ENCODER_H

#include "nn/linear.h"
#include "sequence/alignment/alignment.h"

enum { EVOPF_MAX_DEPTH = 48 };

typedef struct gated_attention {
    linear_layer norm, gate, out;
    int64_t inputs, mixing; /* weights without a bias; in column attention `mixing` is -1 */
} gated_attention;

typedef struct transition {
    linear_layer norm, up, down;
} transition;

typedef struct evopf_block {
    gated_attention columns, rows, pairs;
    linear_layer bias_norm, outer_norm, outer_in, outer_out;
    int64_t bias;
    transition residue_transition, pair_transition;
} evopf_block;

typedef struct evopf_encoder {
    int64_t width, pair_width, outer_width, heads, depth;
    linear_layer residue_input, pair_input, distance;
    evopf_block blocks[EVOPF_MAX_DEPTH];
} evopf_encoder;

/* Adds the encoder's weights to `set`. The caller has set its five sizes. */
phylonn_status encoder_declare(phylonn_context *ctx, parameter_set *set, alphabet letters,
                               evopf_encoder *encoder);

/* What passes from block to block. `residues` has a row for each sequence at the first site, then
 * at the next, and so on. The first site is a start symbol. */
typedef struct evopf_state {
    int64_t sequences, sites;
    tensor *residues, *pairs;
} evopf_state;

/* These make the first state from an alignment, pass a state through one block, and turn the last
 * state into a vector for each sequence. */
evopf_state encoder_embed(tape *t, const evopf_encoder *encoder,
                          const phylonn_alignment *alignment);
evopf_state encoder_block(tape *t, const evopf_encoder *encoder, int64_t block, evopf_state state);
tensor *encoder_vectors(tape *t, evopf_state state);

/* These return a block's multiply-adds, and about how many floats it takes on the tape in
 * inference. */
double encoder_block_work(const evopf_encoder *encoder, int64_t sequences, int64_t sites);
double encoder_block_floats(const evopf_encoder *encoder, int64_t sequences, int64_t sites);

#endif
