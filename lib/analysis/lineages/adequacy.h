/* The checks of fit of an average of models whose lineages differ. Trees are simulated from the
 * posterior, and compared with the observed one as checks/timing.h describes. */
#ifndef PHYLONN_ANALYSIS_LINEAGES_ADEQUACY_H
#define PHYLONN_ANALYSIS_LINEAGES_ADEQUACY_H

#include "diversification/lineages/posterior.h"
#include "diversification/lineages/simulate.h"

/* Some models' posteriors, with probabilities that sum to 1. One of probability 0 may be empty. */
typedef struct model_average {
    const lineage_posterior *posteriors;
    const double *probabilities;
    int count;
    /* A strong shift is rare, so few simulated trees would have one by chance, although the model
     * explains it. Trees with jumps therefore get the main shift that was found, with this chance.
     */
    given_jump shift;
    double shift_chance;
} model_average;

/* A p-value is NaN if too few trees of the right size could be simulated. */
typedef struct adequacy {
    double timing_p, shape_p;
    const char *timing_cause; /* A clause that says how the ages depart most from the model's. */
} adequacy;

phylonn_status check_average(phylonn_context *ctx, model_average average, const clade_data *clade,
                             int64_t replicates, uint64_t seed, adequacy *out);

#endif
