/* Simulated trees, each handed to an estimator on whichever thread made it. */
#ifndef PHYLONN_ANALYSIS_REPLICATES_H
#define PHYLONN_ANALYSIS_REPLICATES_H

#include "analysis/estimate/fit_workspace.h"
#include "analysis/tree_group.h"
#include "diversification/models/sampler.h"

enum { MOST_REPLICATES = 1000000 };

typedef struct replicate {
    int64_t index;            /* from 0 */
    clade_data one;           /* without a tree if it could not be simulated */
    const double *parameters; /* per crown age */
} replicate;

typedef struct replication {
    const char *stage;
    tree_sampler sampler;
    double age;
    int64_t first, count;  /* of the sampler's trees */
    int64_t before, after; /* the replicates of other jobs in the same stage of progress */
    phylonn_status (*visit)(phylonn_context *ctx, void *shared, fit_workspace *worker,
                            const replicate *r);
    void *shared;
    /* If all that a visit leaves is its own element of this array, ranks share out the trees. */
    void *results;
    size_t result_size;
} replication;

/* PHYLONN_ERR_LIMIT, before any visit, if not even the first tree can be simulated. */
phylonn_status replicate_trees(phylonn_context *ctx, const replication *job);

/* Trees of the clade's age and sampling, and of any size from `min_tips`, at these parameters.
 * Each `ordinal` has its own. */
replication replication_at(const model_plan *of, const double *parameters, const clade_data *like,
                           int64_t min_tips, uint64_t seed, int64_t ordinal, int64_t count);

/* A model that fits a large tree badly may expect a clade of millions, and such replicates say
 * nothing about this tree. If they would be far larger than the clade, and the model can be
 * simulated at a given size, this sets `sampler.given_species` to the clade's `species`. */
phylonn_status replication_limit_size(phylonn_context *ctx, replication *job, int64_t species);

/* For the note of a result whose replicates were so limited. */
extern const char limited_size_remark[];

/* Give each of the reader's trees to `visit` in turn, with its ordinal from 0. */
phylonn_status each_subject(phylonn_context *ctx, phylonn_reader *reader, const estimate_plan *plan,
                            phylonn_status (*visit)(phylonn_context *ctx, void *shared,
                                                    const subject *of, int64_t ordinal),
                            void *shared);

#endif
