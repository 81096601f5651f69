/* The check of shape. While all lineages are alike, whatever their rates do through time, each of
 * the k alive splits next with chance 1/k, and every ranked tree is as likely. So the check uses
 * the order of the splits alone, and scans the subclades for one that took more or less than its
 * share, by the likelihood ratio of Kulldorff (1997).
 *
 * A polytomy hides how long its splits took, so it counts as a single split. */
#ifndef PHYLONN_DIVERSIFICATION_CHECKS_SHAPE_H
#define PHYLONN_DIVERSIFICATION_CHECKS_SHAPE_H

#include "core/random.h"
#include "tree/binary_tree.h"

typedef struct ranked_split ranked_split;

/* One thread's memory for the check. Zero it before use. */
typedef struct shape_scratch {
    binary_tree binary;
    ranked_split *splits;
    int32_t *places;
    double *hazards;
} shape_scratch;

void shape_scratch_release(shape_scratch *scratch);

/* The result of the scan, which is the most unusual subclade. */
typedef struct shape_check {
    double statistic; /* Its log-likelihood ratio. It is NaN if the tree has no shape. */
    double p;         /* The scan leaves this NaN. */
    int64_t node, tips;
    double ratio;          /* Its rate of splitting, divided by that of the rest. */
    int64_t named_tips[2]; /* Two tips whose common ancestor it is; or its only tip, and -1. */
} shape_check;

/* Scans a usable tree. */
phylonn_status scan_shape(phylonn_context *ctx, const phylonn_tree *tree, const chronogram *dated,
                          shape_scratch *scratch, shape_check *out);

/* Draws a ranked tree whose lineages are all alike, and computes its statistic. */
phylonn_status draw_shape_statistic(phylonn_context *ctx, int64_t tips, random_stream *random,
                                    shape_scratch *scratch, double *statistic);

/* Fills `names` with those of `named_tips`, and returns their number. It returns 0 if the names do
 * not identify the subclade. */
int subclade_names(const phylonn_tree *tree, const shape_check *found, const char *names[2]);

/* Appends a clause that says which subclade stands out, and how. */
void describe_subclade(phylonn_context *ctx, const phylonn_tree *tree, const shape_check *found,
                       text_buffer *text);

#endif
