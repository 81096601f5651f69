/* What the tests of sequence networks share. */
#ifndef PHYLONN_TESTS_NETWORK_SUPPORT_H
#define PHYLONN_TESTS_NETWORK_SUPPORT_H

#include "sequence/infer/network/fit.h"
#include "support/support.h"

/* Frees all that these functions returned, and then does what test_tear_down() does. */
int network_tear_down(void **state);

/* Lists a test that uses these functions. */
#define NETWORK_CASE(name) cmocka_unit_test_setup_teardown(name, test_set_up, network_tear_down)

/* Returns the options of a network that trains in a moment. Unless `data` is NULL, it is set to
 * alignments of 5 sequences and 12 sites, and the options point to it. */
phylonn_train_sequences_options tiny_network(const char *architecture,
                                             phylonn_evolve_options *data);

/* Returns its argument, which is then freed at the end of the test. */
phylonn_sequence_network *keep_network(phylonn_sequence_network *net);
phylonn_sequence_network *trained_network(const phylonn_train_sequences_options *options);

/* Returns an untrained network for protein, whose layer norms are not the identity. */
phylonn_sequence_network *random_network(const phylonn_train_sequences_options *options);

/* Returns the bytes of the network's weight file. */
const text_buffer *network_bytes(const phylonn_sequence_network *net);

/* An alignment, with the tree that it was simulated on. */
typedef struct known_alignment {
    phylonn_alignment *alignment;
    leaf_tree tree;
} known_alignment;

/* Returns options for alignments of this size, in which identical sequences are allowed. */
phylonn_evolve_options evolve_options(const char *model, int64_t taxa, int64_t sites);
/* Simulates the alignment at this index of the options' series. */
known_alignment *evolve_one(const phylonn_evolve_options *options, int64_t index);
/* Parses an alignment. */
phylonn_alignment *alignment_of(const char *text);

/* Simulates an alignment under LG, with gaps. */
known_alignment *draw_alignment(int64_t taxa, int64_t sites, int64_t index);

/* Returns a copy in which sequence i and leaf i have the number places[i]. */
known_alignment *reordered(const known_alignment *given, const int32_t *places);

/* Returns the square matrix of the distances that the network predicts. */
const double *network_distances(const phylonn_sequence_network *net,
                                const phylonn_alignment *alignment);

/* Returns the network's greedy tree, followed by `samples` sampled trees. */
leaf_tree *network_trees(const phylonn_sequence_network *net, const phylonn_alignment *alignment,
                         int64_t samples);

/* Returns the loss on one example. Unless `gradient` is NULL, it receives the loss's gradient, and
 * must have the size of the parameters. */
double loss_of(const phylonn_sequence_network *net, alignment_loss add_loss,
               const known_alignment *example, float *gradient);

/* Checks the gradient of each parameter against finite differences, along one direction. Returns
 * the number of parameters whose gradient is 0. */
int64_t check_gradients(phylonn_sequence_network *net, alignment_loss add_loss,
                        const known_alignment *example);

#endif
