/* The principal components of standardised features, and the whitening that is made from them.
 *
 * Neighbouring features are nearly equal, and the information lies in their differences. So
 * training sees them whitened: along their principal axes, with the variances brought closer
 * together. Afterwards that map is folded into the first layer, and costs inference nothing. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_PRINCIPAL_AXES_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_PRINCIPAL_AXES_H

#include "diversification/dataset/features.h"

/* Finds the first `count` principal axes of the first `size` features, from a sample of the rows.
 * Column j of `basis`, which is `size` x `count`, gets the axis with the j-th largest variance.
 * `variances` may be NULL. */
phylonn_status principal_axes(phylonn_context *ctx, feature_rows rows, int64_t size, int64_t count,
                              float *basis, float *variances);

/* Computes the whitening map, a square matrix, from standardised rows. The caller frees it even if
 * this fails. */
phylonn_status whitening_fit(phylonn_context *ctx, feature_rows sample, float **map);

/* Folds the map into a first layer's `weights`, which are `features` x `width`, so that the layer
 * takes features that are not whitened. */
phylonn_status whitening_fold(phylonn_context *ctx, const float *map, int64_t features,
                              int64_t width, float *weights);

#endif
