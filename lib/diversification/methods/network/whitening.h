/* Whitens the features during training. Neighbouring features are nearly equal, and the information
 * lies in their differences. So training sees them along their principal axes, with the variances
 * brought closer together. Afterwards that map is folded into the first layer, and costs inference
 * nothing. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_WHITENING_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_WHITENING_H

#include "diversification/dataset/features.h"

/* Computes the map, a square matrix, from standardised rows. The caller frees it even if this
 * fails. */
phylonn_status whitening_fit(phylonn_context *ctx, feature_rows sample, float **map);

/* Applies the map to each row. */
void whiten(const phylonn_context *ctx, const float *map, feature_rows rows, float *out);

/* Folds the map into a first layer's `weights`, which are `features` x `width`, so that the layer
 * takes features that are not whitened. */
phylonn_status whitening_fold(phylonn_context *ctx, const float *map, int64_t features,
                              int64_t width, float *weights);

#endif
