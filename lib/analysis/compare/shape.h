/* The check of shape. While all lineages are alike, whatever their rates do through time, each of
 * the k alive splits next with chance 1/k, and every ranked tree is as likely. So the check uses
 * the order of the splits alone, and scans the subclades for one that took more or less than its
 * share, by the likelihood ratio of Kulldorff (1997). */
#ifndef PHYLONN_ANALYSIS_COMPARE_SHAPE_H
#define PHYLONN_ANALYSIS_COMPARE_SHAPE_H

#include "core/random.h"
#include "tree/binary_tree.h"

typedef struct ranked_split ranked_split;

/* One thread's. Start from {0}. */
typedef struct shape_scratch {
    binary_tree binary;
    ranked_split *splits;
    int32_t *places;
    double *hazards;
} shape_scratch;

void shape_scratch_release(shape_scratch *scratch);

typedef struct shape_check {
    double p, statistic; /* NaN if the order of the splits is unknown, and then nothing is set */
    /* The most unusual subclade. */
    int64_t node, tips;
    double ratio;         /* of its rate of splitting to the rest's */
    const char *names[2]; /* tips whose common ancestor it is; they belong to the tree */
} shape_check;

/* The scan's highest log-likelihood ratio. */
phylonn_status shape_statistic(phylonn_context *ctx, const phylonn_tree *tree,
                               const chronogram *dated, shape_scratch *scratch, double *statistic);

/* Against `replicates` uniform ranked trees. */
phylonn_status check_shape(phylonn_context *ctx, const phylonn_tree *tree, const chronogram *dated,
                           int64_t replicates, uint64_t seed, shape_scratch *scratch,
                           shape_check *out);

#endif
