/* The check of timing: a posterior-predictive test of the branching times. Trees of about the
 * observed size are simulated from the posterior, and each is scored by how far it strays from the
 * others where it strays most, as in the global envelope tests of Myllymäki et al. (2017). */
#ifndef PHYLONN_ANALYSIS_COMPARE_TIMING_H
#define PHYLONN_ANALYSIS_COMPARE_TIMING_H

#include "analysis/compare/shape.h"
#include "analysis/estimate/mixture.h"
#include "diversification/models/simulation.h"

/* A curve is the ages, over the crown's, of some of the splits; then Pybus and Harvey's gamma. */
enum { CURVE_AGES = 24, CURVE_SIZE = CURVE_AGES + 1 };

/* Returns how many splits are older than that of a curve's point. Both ends are covered closely. */
int64_t curve_rank(int64_t tips, int point);

/* The phrases for how a tree departs most from a model. The first is empty. */
enum { CAUSE_COUNT = 11 };
extern const char *const timing_causes[CAUSE_COUNT];

/* The result of the check. Zero it before use, and release it with mem_free(curves). */
typedef struct timing_check {
    double p;       /* NaN if the model gave too few trees of that size. */
    double shape_p; /* The shape's p-value among those trees, if the model has its own shapes. */
    int cause;      /* Its place in `timing_causes`. */
    float *curves;  /* The tree's own curve, and then those of the replicates. */
    int64_t replicates;
} timing_check;

/* One thread's memory for the check. Zero it before use. */
typedef struct timing_scratch {
    simulation run;
    phylonn_tree tree;
    chronogram dated;
    shape_scratch shape;
    double *values;
} timing_scratch;

void timing_scratch_release(timing_scratch *scratch);

/* The clade to check, and the model and posterior to check it against. */
typedef struct timing_request {
    const model_plan *plan;
    const clade_data *clade;
    const member_posterior *posterior;
    double shape_statistic; /* The tree's own, or NaN. */
    int64_t replicates;
    uint64_t seed, stream;
} timing_request;

/* Runs the check. Its p-values are NaN if there is no posterior. */
phylonn_status check_timing(phylonn_context *ctx, const timing_request *request,
                            timing_scratch *scratch, timing_check *out);

#endif
