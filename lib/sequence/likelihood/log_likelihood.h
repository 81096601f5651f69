/* The complete log-likelihood of an alignment, by which trees and site models can be compared. */
#ifndef PHYLONN_SEQUENCE_LIKELIHOOD_LOG_LIKELIHOOD_H
#define PHYLONN_SEQUENCE_LIKELIHOOD_LOG_LIKELIHOOD_H

#include "sequence/substitution/site_model.h"
#include "tree/leaf_tree.h"

/* Computes the log of the probability of the model's sites on a tree, with no constant left out.
 * The tree must be binary and unrooted, with lengths of 0 or more, and its leaf i is sequence i.
 * Each site is computed in single precision, and the sums are taken in double precision. */
phylonn_status site_model_log_likelihood(phylonn_context *ctx, const site_model *model,
                                         const phylonn_alignment *alignment, const leaf_tree *tree,
                                         double *out);

#endif
