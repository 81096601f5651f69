/* Neighbouring features are nearly equal, and what they tell lies in their differences. So training
 * sees them along their principal axes, with the variances brought closer together. Afterwards that
 * map is folded into the first layer, and costs inference nothing. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_WHITENING_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_WHITENING_H

#include "diversification/dataset/features.h"

/* From standardised rows. The caller frees `*map`, whatever this returns. */
phylonn_status whitening_fit(phylonn_context *ctx, feature_rows sample, float **map);

void whiten(const phylonn_context *ctx, const float *map, feature_rows rows, float *out);

/* Make `weights`, `features` x `width`, take the features as they were. */
phylonn_status whitening_fold(phylonn_context *ctx, const float *map, int64_t features,
                              int64_t width, float *weights);

#endif
