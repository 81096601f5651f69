/* Each operation on one back end beside another, forward and backward, on made-up numbers. */
#ifndef PHYLONN_NN_SELF_TEST_H
#define PHYLONN_NN_SELF_TEST_H

#include "nn/back_end_checks.h"

/* PHYLONN_ERR_DEVICE, with the place, unless `tried` agrees with `trusted`. */
phylonn_status compare_back_ends(phylonn_context *ctx, const kernel_table *tried,
                                 const kernel_table *trusted, const trial *which,
                                 trial_shape shape);

/* Every trial whose name holds `words`, against the CPU, at shapes that reach each path of a GPU.
 */
phylonn_status self_test(phylonn_context *ctx, const kernel_table *tried, const char *words);

#endif
