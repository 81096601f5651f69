/* The check of shape. While all lineages are alike, whatever their rates do through time, each of
 * the k alive splits next with chance 1/k, and every ranked tree is as likely. So the check uses
 * the order of the splits alone, and scans the subclades for one that took more or less than its
 * share, by the likelihood ratio of Kulldorff (1997). */
#ifndef PHYLONN_ANALYSIS_COMPARE_SHAPE_H
#define PHYLONN_ANALYSIS_COMPARE_SHAPE_H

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

/* The result of the check. */
typedef struct shape_check {
    double p, statistic; /* NaN if the order of the splits is unknown; the rest is then 0. */
    /* The most unusual subclade. */
    int64_t node, tips;
    double ratio;          /* Its rate of splitting, divided by that of the rest. */
    int64_t named_tips[2]; /* Two tips whose common ancestor it is; or its only tip, and -1. */
} shape_check;

/* Computes the scan's highest log-likelihood ratio. */
phylonn_status shape_statistic(phylonn_context *ctx, const phylonn_tree *tree,
                               const chronogram *dated, shape_scratch *scratch, double *statistic);

/* Checks a tree's shape against `replicates` uniform ranked trees. */
phylonn_status check_shape(phylonn_context *ctx, const phylonn_tree *tree, const chronogram *dated,
                           int64_t replicates, uint64_t seed, shape_scratch *scratch,
                           shape_check *out);

#endif
