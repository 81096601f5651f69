/* The principal components of standardised features. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_PRINCIPAL_AXES_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_PRINCIPAL_AXES_H

#include "diversification/dataset/features.h"

/* Finds the first `count` principal axes of the first `size` features, from a sample of the rows.
 * Column j of `basis`, which is `size` x `count`, gets the axis with the j-th largest variance.
 * `variances` may be NULL. */
phylonn_status principal_axes(phylonn_context *ctx, feature_rows rows, int64_t size, int64_t count,
                              float *basis, float *variances);

#endif
