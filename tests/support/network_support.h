/* What the tests of sequence networks share. */
#ifndef PHYLONN_TESTS_NETWORK_SUPPORT_H
#define PHYLONN_TESTS_NETWORK_SUPPORT_H

#include "sequence/infer/network/fit.h"
#include "support/support.h"

/* As test_tear_down(), after freeing all that these functions gave. */
int network_tear_down(void **state);

#define NETWORK_CASE(name) cmocka_unit_test_setup_teardown(name, test_set_up, network_tear_down)

/* A network that trains in a moment, on 5 sequences of 12 sites. Its `data` may be changed. */
phylonn_train_sequences_options tiny_network(const char *architecture,
                                             phylonn_evolve_options *data);

phylonn_sequence_network *keep_network(phylonn_sequence_network *net);
phylonn_sequence_network *trained_network(const phylonn_train_sequences_options *options);

/* Untrained, for protein, and with norms that are not the identity. */
phylonn_sequence_network *random_network(const phylonn_train_sequences_options *options);

const text_buffer *network_bytes(const phylonn_sequence_network *net);

typedef struct known_alignment {
    phylonn_alignment *alignment;
    leaf_tree tree;
} known_alignment;

/* Identical sequences are allowed. */
phylonn_evolve_options evolve_options(const char *model, int64_t taxa, int64_t sites);
known_alignment *evolve_one(const phylonn_evolve_options *options, int64_t index);
phylonn_alignment *alignment_of(const char *text);

/* Under LG, with gaps. */
known_alignment *draw_alignment(int64_t taxa, int64_t sites, int64_t index);

/* Sequence and leaf i become number places[i]. */
known_alignment *reordered(const known_alignment *given, const int32_t *places);

const double *network_distances(const phylonn_sequence_network *net,
                                const phylonn_alignment *alignment);

/* The greedy tree, and then the samples. */
leaf_tree *network_trees(const phylonn_sequence_network *net, const phylonn_alignment *alignment,
                         int64_t samples);

/* `gradient` is NULL, or of the parameters' size. */
double loss_of(const phylonn_sequence_network *net, alignment_loss add_loss,
               const known_alignment *example, float *gradient);

/* Against differences, along a direction in each parameter. Gives how many have no gradient. */
int64_t check_gradients(phylonn_sequence_network *net, alignment_loss add_loss,
                        const known_alignment *example);

#endif
