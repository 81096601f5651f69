/* The check of timing by simulation, for a tree or a model that the classifier does not know. Trees
 * of about the observed size are simulated from the fit. Each is scored by how far it strays from
 * the others where it strays most, as in the global envelope tests of Myllymäki et al. (2017). */
#ifndef PHYLONN_DIVERSIFICATION_CHECKS_TIMING_H
#define PHYLONN_DIVERSIFICATION_CHECKS_TIMING_H

#include "diversification/checks/shape.h"
#include "diversification/methods/method.h"
#include "diversification/models/simulation.h"

/* A curve is the ages, over the crown's, of some of the splits; then Pybus and Harvey's gamma. */
enum { CURVE_AGES = 24, CURVE_SIZE = CURVE_AGES + 1 };

/* With fewer replicates, no p-value could be small enough to reject a model. */
enum { LEAST_REPLICATES = 39 };

/* Returns `wanted`, or fewer if the replicates would together hold millions of tips. */
static inline int64_t affordable_replicates(int64_t wanted, const clade_data *clade)
{
    enum { MOST_SIMULATED_TIPS = 2000000 };
    return MAX(MIN(wanted, MOST_SIMULATED_TIPS / clade->dated->tips), (int64_t)LEAST_REPLICATES);
}

/* Returns how many splits are older than that of a curve's point. Both ends are covered closely. */
int64_t curve_rank(int64_t tips, int point);

/* Two of the clauses that say how a tree departs from a model. The classifier can find them too. */
#define TOO_FEW_RECENT_SPLITS                                                                      \
    "there are too few recent splits, as when species are missing or not yet recognised"
#define TOO_MANY_RECENT_SPLITS                                                                     \
    "the last splits are too young, as when some tips are populations of one species"

/* The result of the check. Zero it before use, and release it with mem_free(curves). */
typedef struct timing_check {
    double p;          /* NaN if the model gave too few trees of that size. */
    double shape_p;    /* The shape's p-value among those trees, if the model has its own shapes. */
    const char *cause; /* A clause that says how the tree departs most from the model. */
    float *curves;     /* The tree's own curve, and then those of the replicates. */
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

/* The clade to check, and the model and fit to check it against. */
typedef struct timing_request {
    const model_plan *plan;
    const clade_data *clade;
    const fit_result *fit;  /* Its draws are used if it has any, and otherwise its estimates. */
    double shape_statistic; /* The tree's own, or NaN. */
    int64_t replicates;
    uint64_t seed, stream;
} timing_request;

/* Runs the check. Its p-values are NaN if the fit was refused. */
phylonn_status simulate_timing(phylonn_context *ctx, const timing_request *request,
                               timing_scratch *scratch, timing_check *out);

#endif
