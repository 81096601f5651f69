/* A tree reduced to what networks read. Its bytes are the same in training, in inference and in a
 * dataset file, whose format docs/formats.md describes. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_EXAMPLE_H
#define PHYLONN_DIVERSIFICATION_DATASET_EXAMPLE_H

#include "diversification/dataset/features.h"
#include "tree/statistics/statistics.h"

#define EXAMPLE_AGE 10.0 /* the crown age that its tree is scaled to */

enum { PART_TIMES = 1, PART_SHAPE = 2, PART_STATISTICS = 4, PART_TREE = 8 };

typedef struct example_layout {
    unsigned parts;
    int parameters;
} example_layout;

/* Polytomies are stored as ladders, and so are branching times that came alone. */
enum { SHAPE_UNKNOWN, SHAPE_BINARY, SHAPE_WITH_POLYTOMIES };

typedef struct example_head {
    int32_t tips;
    int32_t living;  /* fewer than `tips` in a complete tree */
    int32_t species; /* living, in the tree or not */
    int32_t shape;
    double crown_age;
} example_head;

/* A view of the bytes. A part that the layout lacks is NULL. */
typedef struct example {
    const example_head *head;
    const double *parameters; /* in the tree's own unit */
    const double *unit;       /* their point in the prior's cube; NaN without a prior */
    const float *features;    /* of the times, and then of the shape */
    const float *statistics;
    const float *node_ages;  /* in preorder; a tip's has its sign bit set */
    const float *split_ages; /* oldest first */
} example;

/* A multiple of 8. */
int64_t example_bytes(example_layout layout, int64_t tips);

example example_view(example_layout layout, const void *bytes);

/* Whether the tree of an example from outside can be walked, and its numbers used. */
bool example_is_sound(example_layout layout, const example *one);

/* One thread's workspace. Start from {0}. */
typedef struct example_builder {
    binary_tree binary;
    statistics_job job;
    shape_node *shape;
    double *ages;
} example_builder;

void example_builder_release(example_builder *builder);

typedef struct example_origin {
    const phylonn_tree *tree; /* if NULL, the times come from `dated->ages` alone */
    const chronogram *dated;  /* usable */
    int64_t species;
    const double *parameters, *unit;
    double crown_age; /* in the unit of `parameters` */
} example_origin;

/* Append the example to `out`. */
phylonn_status example_build(phylonn_context *ctx, example_builder *builder, example_layout layout,
                             const example_origin *origin, text_buffer *out);

/* Fill `tree`, without labels and in its own unit. */
phylonn_status example_to_tree(phylonn_context *ctx, const example *one, phylonn_tree *tree);

#endif
