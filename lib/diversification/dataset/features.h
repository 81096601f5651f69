/* The `ltt` encoder's input: a tree's lineages through time, scaled to a crown age of 10.
 * Any change to these numbers needs a new FEATURE_VERSION, with the old one kept for its files. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_FEATURES_H
#define PHYLONN_DIVERSIFICATION_DATASET_FEATURES_H

#include "tree/chronogram.h"

enum {
    FEATURE_VERSION = 1,
    PROFILE_FEATURES = 114, /* these come first, and decide whether a tree is typical */
    TIME_FEATURES = 128,
    SHAPE_FEATURES = 24,
    MAX_FEATURES = TIME_FEATURES + SHAPE_FEATURES,
};

/* The log of the number of species, which two other features imply. A network that reads the crown
 * age has the log of that in its place. */
enum { AGE_FEATURE = 1 };

/* Rows of standardised features, `stride` apart. */
typedef struct feature_rows {
    const float *features;
    int64_t count, stride;
} feature_rows;

/* `ages` holds the tips - 1 splits, oldest first, in any unit. At least 3 tips. */
void time_features(const double *ages, int64_t tips, int64_t species, float *features);

typedef struct shape_node shape_node;

/* All 0 for a tree without a known binary shape. Free `*scratch`, NULL at first, with mem_free().
 */
phylonn_status shape_features(phylonn_context *ctx, const phylonn_tree *tree,
                              const chronogram *dated, shape_node **scratch, float *features);

enum { BALANCE_MEASURES = 2 };

/* From the features of shape: the cherries per tip, and the sum of the clades' log sizes per tip
 * (Blum and Francois 2006). False for a tree without a known binary shape. */
bool balance_measures(const float *features, float measures[BALANCE_MEASURES]);

#endif
