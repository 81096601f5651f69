/* EvoPF and BayesNJ, straight from their formulas and in double precision: the tests' oracle. */
#ifndef PHYLONN_TESTS_PLAIN_EVOPF_H
#define PHYLONN_TESTS_PLAIN_EVOPF_H

#include "sequence/infer/evopf/evopf.h"

/* Returns the encoder's vector for each sequence, with room for those of the inner nodes. */
double *plain_vectors(const phylonn_sequence_network *net, const phylonn_alignment *alignment);

/* Returns the log density of a rooted tree, whose lengths are gamma and beta distributed. */
double plain_log_density(const phylonn_sequence_network *net, double *vectors,
                         const leaf_tree *tree);

#endif
