/* Tests whether a tree resembles those that a network was trained on. On a tree that does not, a
 * network is confidently wrong. The test is the tree's mean distance to its nearest few in a sample
 * of training trees. The sample is stored as one byte for each principal component. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_TYPICALITY_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_TYPICALITY_H

#include "diversification/dataset/features.h"
#include "kernels.h"

enum { TYPICAL_AXES = 24, TYPICAL_COORDINATES = TYPICAL_AXES + 1, TYPICAL_POINTS = 4096 };

/* The most training trees from which the sample is chosen. */
enum { TYPICAL_SAMPLE = 60000 };

/* The test. A weight file stores every field except `points`. */
typedef struct typicality {
    /* The principal axes, as columns. */
    float basis[PROFILE_FEATURES * TYPICAL_AXES];
    float steps[TYPICAL_COORDINATES]; /* The distance that one unit of each code stands for. */
    /* The sample, with a row for each axis. A last row holds the length that the axes leave out. */
    int8_t codes[TYPICAL_COORDINATES * TYPICAL_POINTS];
    float limit; /* The greatest distance that is typical. */
    /* The decoded sample. Its last row holds each point's squared length. */
    float points[TYPICAL_COORDINATES * TYPICAL_POINTS];
} typicality;

/* Chooses the sample from `training`, and sets the limit so that few of `held_out` exceed it. */
phylonn_status typicality_fit(phylonn_context *ctx, feature_rows training, feature_rows held_out,
                              uint64_t seed, typicality *test);

/* Computes `points` from the stored fields. */
void typicality_prepare(typicality *test);

/* Computes each row's coordinates along the axes, followed by the squared length that they leave
 * out. */
void typicality_project(const kernel_table *kernels, const typicality *test, feature_rows rows,
                        float *coordinates);

enum { TYPICAL_BATCH = 16 };

/* Computes the distance from the sample of each of at most TYPICAL_BATCH rows. */
void typicality_distances(const kernel_table *kernels, const typicality *test, feature_rows rows,
                          float *distances);

#endif
