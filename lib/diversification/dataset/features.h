/* The features that the `ltt` encoder reads. They describe a tree's lineages through time, scaled
 * to a crown age of 10, and its shape. Any change to them needs a new FEATURE_VERSION, and the old
 * version must still be computed for the files that use it. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_FEATURES_H
#define PHYLONN_DIVERSIFICATION_DATASET_FEATURES_H

#include "tree/chronogram.h"

enum {
    FEATURE_VERSION = 1,
    /* The first features of the times, which decide if a tree is typical. */
    PROFILE_FEATURES = 114,
    TIME_FEATURES = 128,
    SHAPE_FEATURES = 24,
    RECENT_FEATURES = 32,
    MAX_FEATURES = TIME_FEATURES + SHAPE_FEATURES + RECENT_FEATURES,
};

/* The place of the log of the number of species. Two other features imply that number, so a network
 * that reads the crown age has the log of the age here instead. */
enum { AGE_FEATURE = 1 };

/* A matrix of standardised features, with a row for each tree. Rows start `stride` floats apart. */
typedef struct feature_rows {
    const float *features;
    int64_t count, stride;
} feature_rows;

/* Computes the TIME_FEATURES of a tree of at least 3 tips. `ages` holds its tips - 1 branching
 * times, oldest first, in any unit. */
void time_features(const double *ages, int64_t tips, int64_t species, float *features);

/* Computes the RECENT_FEATURES from the same ages. They show the youngest splits in finer detail,
 * for a network that must tell how those were distorted. */
void recent_features(const double *ages, int64_t tips, float *features);

typedef struct shape_node shape_node;

/* Computes the SHAPE_FEATURES of a tree. They are all 0 unless it is known to be binary. `*scratch`
 * starts as NULL, and the caller frees it with mem_free(). */
phylonn_status shape_features(phylonn_context *ctx, const phylonn_tree *tree,
                              const chronogram *dated, shape_node **scratch, float *features);

enum { BALANCE_MEASURES = 2 };

/* Takes two measures of balance from the features of shape: the cherries per tip, and the sum of
 * the clades' log sizes per tip (Blum and Francois 2006). Returns false unless the tree is known to
 * be binary. */
bool balance_measures(const float *features, float measures[BALANCE_MEASURES]);

#endif
