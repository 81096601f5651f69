/* A site model says how an alignment's sites evolve. It divides them into partitions, which share a
 * tree and its lengths, and gives each a substitution model and a distribution of rates.
 * sequence/likelihood/log_likelihood.h computes its likelihood. */
#ifndef PHYLONN_SEQUENCE_SUBSTITUTION_SITE_MODEL_H
#define PHYLONN_SEQUENCE_SUBSTITUTION_SITE_MODEL_H

#include "sequence/substitution/substitution.h"

/* With probability `weight`, a site evolves as if every branch were `rate` times as long. The rate
 * of invariant sites is 0. */
typedef struct rate_category {
    double rate, weight;
} rate_category;

/* Sites that evolve alike. Its arrays belong to the caller. */
typedef struct site_partition {
    const int64_t *sites; /* their numbers in the alignment, from 0; NULL for the first so many */
    int64_t site_count;
    substitution model;
    /* Their weights sum to 1. A search that fits its own rates (tree_search.h) needs none. */
    const rate_category *categories;
    int64_t category_count;
} site_partition;

typedef struct site_model {
    const site_partition *partitions;
    int64_t partition_count;
} site_model;

#endif
