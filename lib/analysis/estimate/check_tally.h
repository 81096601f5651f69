/* The checks of a group that has several members. Each p-value is the median over some of the
 * members, and each probability is the mean over all that the classifier accepts. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_CHECK_TALLY_H
#define PHYLONN_ANALYSIS_ESTIMATE_CHECK_TALLY_H

#include "analysis/estimate/checks.h"

/* A check by simulation or a likelihood is slow, so at most this many members are checked. */
enum { MOST_CHECKED_MEMBERS = 15 };

/* Returns whether a member is one of them. */
bool is_checked_member(const tree_group_member *member);

/* Returns the median of the values that are not NaN, or NaN unless most of them are not. */
double median_of_known(const double *values, int64_t count);

/* The checks of the members so far. Zero it before use. */
typedef struct check_tally {
    clade_checks found; /* Those of the whole group, once its last member is in. */
    int64_t checked, classified;
    class_probabilities sums;
    double shape_p[MOST_CHECKED_MEMBERS];
    model_checks *members; /* For each model, those of MOST_CHECKED_MEMBERS members. */
} check_tally;

void check_tally_release(check_tally *tally);

/* Adds a member's checks. Members must come in order: the first starts a new tally, and the last
 * completes `found`. */
phylonn_status check_tally_add(phylonn_context *ctx, const estimate_plan *plan,
                               const tree_group_member *member, const clade_checks *checks,
                               check_tally *tally);

#endif
