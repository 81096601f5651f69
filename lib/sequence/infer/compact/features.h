/* What the compact network is shown. Each number is scaled to be near 1, and is held within what
 * training reaches. */
#ifndef PHYLONN_SEQUENCE_INFER_COMPACT_FEATURES_H
#define PHYLONN_SEQUENCE_INFER_COMPACT_FEATURES_H

#include "sequence/infer/compact/walk.h"

enum { FEATURE_VERSION = 1, QUESTION_FEATURES = 80, EDGE_FEATURES = 48 };

/* Training seldom has more clades at one node. */
enum { MOST_OPEN_CLADES = 10 };

void question_features(const walk *w, float *features);

/* A length is the cube of `centre` + `unit` y, where y is what the network predicts. The cube root
 * of a gamma variate is nearly normal (Wilson and Hilferty 1931). */
typedef struct length_scale {
    float centre, unit;
} length_scale;

/* Of the edge above a node of a finished walk's tree; or for its top, of the total length. */
length_scale edge_features(const walk *w, int32_t node, float *features);

#endif
