/* What the compact network is shown. Each number is scaled to be near 1, and is held within what
 * training reaches. */
#ifndef PHYLONN_SEQUENCE_INFER_COMPACT_FEATURES_H
#define PHYLONN_SEQUENCE_INFER_COMPACT_FEATURES_H

#include "sequence/infer/compact/walk.h"

enum { FEATURE_VERSION = 1, QUESTION_FEATURES = 80, EDGE_FEATURES = 48 };

/* The most clades at one node that the features tell apart, since training seldom has more. */
enum { MOST_OPEN_CLADES = 10 };

/* Computes the QUESTION_FEATURES numbers that describe the walk's present question. */
void question_features(const walk *w, float *features);

/* A length is the cube of `centre` + `unit` y, where y is what the network predicts. The cube root
 * of a gamma variate is nearly normal (Wilson and Hilferty 1931). */
typedef struct length_scale {
    float centre, unit;
} length_scale;

/* Computes the EDGE_FEATURES numbers that describe the edge above a node of a finished walk's tree,
 * and returns the scale of its length. For the top node, they describe the tree's total length. */
length_scale edge_features(const walk *w, int32_t node, float *features);

#endif
