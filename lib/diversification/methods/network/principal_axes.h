/* The principal components of standardised features. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_PRINCIPAL_AXES_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_PRINCIPAL_AXES_H

#include "diversification/dataset/features.h"

/* Of the first `size` features of a sample of `rows`. Column j of `basis`, which is `size` x
 * `count`, is the axis with the j-th largest variance. `variances` is optional. */
phylonn_status principal_axes(phylonn_context *ctx, feature_rows rows, int64_t size, int64_t count,
                              float *basis, float *variances);

#endif
