/* Whether a tree's topology resembles those of a user's training trees; typicality.h tests the
 * branching times. Two measures of balance must lie near those of training trees of like size. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_KNOWN_SHAPES_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_KNOWN_SHAPES_H

#include "diversification/clade.h"
#include "diversification/dataset/example.h"

enum { SIZE_CLASSES = 24 }; /* each has trees of twice as many tips as the last */

typedef struct known_shapes {
    float least[SIZE_CLASSES][BALANCE_MEASURES], most[SIZE_CLASSES][BALANCE_MEASURES];
} known_shapes;

/* The extremes so far. Start from {0}. */
typedef struct shape_survey {
    known_shapes seen;
    int64_t counts[SIZE_CLASSES]; /* of binary trees, which alone are measured */
    int64_t with_polytomies[SIZE_CLASSES];
} shape_survey;

/* Every example here needs its features of shape. */
void shape_survey_add(shape_survey *survey, const example *one);

void known_shapes_fit(const shape_survey *survey, known_shapes *shapes);

/* `one` is the example of `given`. A tree with polytomies fails only if one measure is out of range
 * however they are resolved. One made from branching times alone always passes. */
phylonn_status known_shapes_hold(phylonn_context *ctx, const known_shapes *shapes,
                                 const clade_data *given, const example *one, bool *holds);

#endif
