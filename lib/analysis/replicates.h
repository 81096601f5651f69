/* Simulated trees, each handed to an estimator on whichever thread made it. */
#ifndef PHYLONN_ANALYSIS_REPLICATES_H
#define PHYLONN_ANALYSIS_REPLICATES_H

#include "analysis/estimate/fit_workspace.h"
#include "diversification/models/sampler.h"

enum { MOST_REPLICATES = 1000000 };

/* One simulated tree, and the parameters that it was simulated at. */
typedef struct replicate {
    int64_t index;            /* Its number, from 0. */
    clade_data clade;         /* It has no tree if none could be simulated. */
    const double *parameters; /* Rates are per crown age. */
} replicate;

/* The trees to simulate, and what to do with each. */
typedef struct replication {
    const char *stage;
    tree_sampler sampler;
    double age;
    int64_t first, count;  /* Which of the sampler's trees these are. */
    int64_t before, after; /* The replicates of other jobs in the same stage of progress. */
    /* If this is not 0, it is the species of the clade that was fitted. A model that fits a large
     * tree badly may expect a clade of millions, and such replicates say nothing about that tree.
     * So if they would be far larger, and the model can be simulated at a given size,
     * replicate_trees() sets `sampler.given_species` to this number. */
    int64_t fitted_species;
    phylonn_status (*visit)(phylonn_context *ctx, void *shared, fit_workspace *fits,
                            const replicate *drawn);
    void *shared;
    /* If all that a visit leaves is its own element of this array, ranks share out the trees. */
    void *results;
    size_t result_size;
} replication;

/* Simulates the trees and visits each. Fails with PHYLONN_ERR_LIMIT, before any visit, if not even
 * the first tree can be simulated. */
phylonn_status replicate_trees(phylonn_context *ctx, replication *job);

/* Describes `count` trees at these parameters, with the clade's age and sampling and at least
 * `min_tips` tips. Each `ordinal` gets different trees. */
replication replication_at(const model_plan *entry, const double *parameters,
                           const clade_data *like, int64_t min_tips, uint64_t seed, int64_t ordinal,
                           int64_t count);

/* The size of a simulated tree. Both counts are missing if no tree could be simulated. */
typedef struct replicate_size {
    int64_t tips, species;
} replicate_size;

replicate_size size_of_replicate(const replicate *drawn);

/* The columns with which every table of replicates starts. */
// clang-format off
#define REPLICATE_COLUMNS                                                                          \
    {"file", PHYLONN_TEXT}, {"tree", PHYLONN_INTEGER}, {"model", PHYLONN_TEXT},                    \
    {"replicate", PHYLONN_INTEGER}, {"tips", PHYLONN_INTEGER}, {"species", PHYLONN_INTEGER}
// clang-format on

/* Adds the cells of REPLICATE_COLUMNS for the tree that `model` gave as its replicate `index`. */
void replicate_begin_row(phylonn_context *ctx, phylonn_table *rows, const tree_group *group,
                         const phylonn_model *model, int64_t index, replicate_size size);

/* The remark for the note of a result whose replicates were given their number of species. */
extern const char limited_size_remark[];

#endif
