/* The compact network's distribution over the lengths of a topology.
 *
 * Each length is the cube of a normal, without its sign. The normals share one factor, which
 * carries the uncertainty of the tree's scale, and is as strong as the predicted total length
 * needs. */
#ifndef PHYLONN_SEQUENCE_INFER_COMPACT_LENGTHS_H
#define PHYLONN_SEQUENCE_INFER_COMPACT_LENGTHS_H

#include "sequence/infer/compact/compact.h"

/* The normal distribution of the cube root of one edge's length. */
typedef struct cube_root {
    double mean, own, shared; /* the last two are standard deviations */
} cube_root;

/* Predicts the lengths of a finished walk's tree. `roots` has room for each of its nodes. */
phylonn_status predict_lengths(phylonn_context *ctx, compact_reading *reading, const walk *w,
                               cube_root *roots);

/* These give the tree's edges their mean lengths, or a draw, and return the log density of the
 * lengths that it has. */
void set_mean_lengths(const cube_root *roots, leaf_tree *tree);
void draw_lengths(const cube_root *roots, random_stream *random, leaf_tree *tree);
double log_density_of_lengths(const cube_root *roots, const leaf_tree *tree);

#endif
