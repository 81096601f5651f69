/* A model's result for each node of a tree, from a maximum or from the draws of a posterior. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NODE_ESTIMATES_H
#define PHYLONN_DIVERSIFICATION_METHODS_NODE_ESTIMATES_H

#include "diversification/methods/method.h"

/* The estimate of the model's `node_quantity` at one node. */
typedef struct node_estimate {
    double value;   /* The value at the maximum, or the posterior median; NaN if there is none. */
    interval range; /* The central interval of a posterior, and otherwise NaN. */
    int32_t first_tip, last_tip; /* The node is the common ancestor of these two. */
} node_estimate;

/* Computes an estimate for each node of the clade in `data`, which must be the one that was fitted.
 * The caller frees `*out`, even if this fails. */
phylonn_status estimate_nodes(phylonn_context *ctx, const fit_result *fit, double level,
                              likelihood *data, node_estimate **out);

/* Sets `name` to the name of the branch above a node, as the option `clade` takes it. That is the
 * name of a tip, or of two tips whose common ancestor ends the branch. */
phylonn_status name_branch(phylonn_context *ctx, const phylonn_tree *tree,
                           const node_estimate *node, text_buffer *name);

#endif
