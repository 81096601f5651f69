/* An example is a tree reduced to what networks read. Its bytes are the same in training, in
 * inference and in a dataset file, whose format docs/formats.md describes. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_EXAMPLE_H
#define PHYLONN_DIVERSIFICATION_DATASET_EXAMPLE_H

#include "diversification/dataset/features.h"
#include "tree/statistics/statistics.h"

/* The crown age to which every example's tree is scaled. */
#define EXAMPLE_AGE 10.0

/* The optional parts of an example: the features of its branching times, the features of its shape,
 * its summary statistics, the tree itself, and the features of its recent splits. */
enum { PART_TIMES = 1, PART_SHAPE = 2, PART_STATISTICS = 4, PART_TREE = 8, PART_RECENT = 16 };

/* Returns the number of features in these parts. */
static inline int64_t feature_count(unsigned parts)
{
    return (parts & (PART_TIMES | PART_SHAPE) ? TIME_FEATURES : 0) +
           (parts & PART_SHAPE ? SHAPE_FEATURES : 0) + (parts & PART_RECENT ? RECENT_FEATURES : 0);
}

/* What each example holds, which decides where its numbers lie. */
typedef struct example_layout {
    unsigned parts; /* A sum of PART_ values. */
    int parameters; /* The number of the model's parameters. */
} example_layout;

/* What is known of a tree's topology. A polytomy is stored as a ladder, and so is a tree that came
 * as branching times alone. */
enum { SHAPE_UNKNOWN, SHAPE_BINARY, SHAPE_WITH_POLYTOMIES };

/* The fixed start of every example. */
typedef struct example_head {
    int32_t tips;
    int32_t living;  /* The tips that reach the present. A complete tree also has extinct tips. */
    int32_t species; /* The living species, whether or not they are in the tree. */
    int32_t shape;   /* One of the SHAPE_ values. */
    double crown_age;
} example_head;

/* Pointers into an example's bytes. A part that the layout lacks is NULL. */
typedef struct example {
    const example_head *head;
    const double *parameters; /* The true parameters, in the tree's own unit of time. */
    const double *unit;       /* Their point in the prior's unit cube; NaN if there is no prior. */
    const float *features;    /* The features of the times, the shape and the recent splits. */
    const float *statistics;
    const float *node_ages;  /* The nodes' ages in preorder. A tip's age has its sign bit set. */
    const float *split_ages; /* The branching times, oldest first. */
} example;

/* Returns the size of an example with this many tips, which is a multiple of 8. */
int64_t example_bytes(example_layout layout, int64_t tips);

/* Returns pointers to the parts of the example that starts at `bytes`. */
example example_view(example_layout layout, const void *bytes);

/* Returns whether an example from a file has a well-formed tree and usable numbers. */
bool example_is_sound(example_layout layout, const example *item);

/* One thread's memory for building examples. It is empty when it is all 0. */
typedef struct example_builder {
    binary_tree binary;
    statistics_job job;
    shape_node *shape;
    double *ages;
} example_builder;

void example_builder_release(example_builder *builder);

/* The tree and the true values from which an example is built. */
typedef struct example_origin {
    const phylonn_tree *tree; /* If this is NULL, only the branching times in `dated` are read. */
    const chronogram *dated;  /* It must be usable. */
    int64_t species;
    const double *parameters, *unit;
    double crown_age; /* The crown age, in the unit of time of `parameters`. */
} example_origin;

/* Builds an example, and appends its bytes to `out`. */
phylonn_status example_build(phylonn_context *ctx, example_builder *builder, example_layout layout,
                             const example_origin *origin, text_buffer *out);

/* Fills `tree` with the example's tree, without labels and in its original unit of time. */
phylonn_status example_to_tree(phylonn_context *ctx, const example *item, phylonn_tree *tree);

#endif
