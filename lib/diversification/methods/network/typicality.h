/* Whether a tree resembles those a network was trained on. On one that does not, a network is
 * confidently wrong. The test is the mean distance to the nearest few of a sample of training
 * trees, kept as bytes along their principal components. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_TYPICALITY_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_TYPICALITY_H

#include "diversification/dataset/features.h"
#include "kernels.h"

enum { TYPICAL_AXES = 24, TYPICAL_COORDINATES = TYPICAL_AXES + 1, TYPICAL_POINTS = 4096 };
enum { TYPICAL_SAMPLE = 60000 }; /* the most training rows that are looked at */

typedef struct typicality {
    /* Stored. */
    float basis[PROFILE_FEATURES * TYPICAL_AXES];
    float steps[TYPICAL_COORDINATES];                   /* what one unit of a code stands for */
    int8_t codes[TYPICAL_COORDINATES * TYPICAL_POINTS]; /* the last row: what the axes leave out */
    float limit;
    /* Worked out from those. Last row: each point's squared length. */
    float points[TYPICAL_COORDINATES * TYPICAL_POINTS];
} typicality;

/* Learn the sample from `training`, and set the limit so that few of `held_out` pass it. */
phylonn_status typicality_fit(phylonn_context *ctx, feature_rows training, feature_rows held_out,
                              uint64_t seed, typicality *test);

/* After the stored parts are loaded. */
void typicality_prepare(typicality *test);

/* Each row's coordinates along the axes, and then the squared length that they leave out. */
void typicality_project(const kernel_table *kernels, const typicality *test, feature_rows rows,
                        float *coordinates);

enum { TYPICAL_BATCH = 16 };

/* The distances of at most TYPICAL_BATCH rows. */
void typicality_distances(const kernel_table *kernels, const typicality *test, feature_rows rows,
                          float *distances);

#endif
