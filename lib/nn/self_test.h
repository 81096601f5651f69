/* Comparing one back end with another, forward and backward, on the networks of
 * nn/back_end_checks.h. */
#ifndef PHYLONN_NN_SELF_TEST_H
#define PHYLONN_NN_SELF_TEST_H

#include "nn/back_end_checks.h"

/* Runs one check on both back ends. Unless they agree, it fails with PHYLONN_ERR_DEVICE and a
 * message that says where they differ. */
phylonn_status compare_back_ends(phylonn_context *ctx, const kernel_table *tried,
                                 const kernel_table *trusted, const back_end_check *check,
                                 check_shape shape);

/* Compares a back end with the CPU on every check whose name contains `words`, at shapes that reach
 * each path of a GPU's code. */
phylonn_status self_test(phylonn_context *ctx, const kernel_table *tried, const char *words);

#endif
