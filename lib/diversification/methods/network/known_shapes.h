/* Tests whether a tree's topology resembles those of a user's training trees; typicality.h tests
 * the branching times. Two measures of balance must lie near those of training trees of a similar
 * size. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_KNOWN_SHAPES_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_KNOWN_SHAPES_H

#include "diversification/clade.h"
#include "diversification/dataset/example.h"

/* Trees are grouped by size. Each class has twice as many tips as the one before. */
enum { SIZE_CLASSES = 24 };

/* The range of each measure that is accepted in each size class. */
typedef struct known_shapes {
    float least[SIZE_CLASSES][BALANCE_MEASURES], most[SIZE_CLASSES][BALANCE_MEASURES];
} known_shapes;

/* The extremes of the training trees so far. It is empty when it is all 0. */
typedef struct shape_survey {
    known_shapes seen;
    int64_t counts[SIZE_CLASSES]; /* The binary trees, which are the only ones measured. */
    int64_t with_polytomies[SIZE_CLASSES];
} shape_survey;

/* Adds a training example, which must have its features of shape. */
void shape_survey_add(shape_survey *survey, const example *item);

/* Sets the accepted ranges a little wider than those that the survey saw. */
void known_shapes_fit(const shape_survey *survey, known_shapes *shapes);

/* Finds whether a clade's shape is accepted. `item` is its example, with the features of shape. A
 * tree with polytomies fails only if a measure is out of range however they are resolved. A tree
 * made from branching times alone always passes. */
phylonn_status known_shapes_hold(phylonn_context *ctx, const known_shapes *shapes,
                                 const clade_data *given, const example *item, bool *holds);

#endif
