/* Partial likelihoods of an alignment's distinct sites, and the fit of one edge's length.
 *
 * A vector holds the partials times the roots of the frequencies, which makes the model symmetric.
 * It changes along an edge by expm1 terms in the eigenbasis, so floats suffice on the shortest. */
#ifndef PHYLONN_SEQUENCE_LIKELIHOOD_PARTIALS_H
#define PHYLONN_SEQUENCE_LIKELIHOOD_PARTIALS_H

#include "core/back_end.h"
#include "sequence/substitution/site_model.h"

/* The number of rates over which a group of sites is averaged. Four states say less of a site's
 * rate than twenty do, so DNA needs more. */
enum { PROTEIN_RATES = 2, DNA_RATES = 5 };

/* The greatest length that a fit gives an edge. */
#define MOST_EDGE 15.0

/* The distinct columns (patterns) of one partition, laid out in groups for the kernels. */
typedef struct site_table {
    const site_kernels *kernels;
    site_shape shape;
    substitution model;
    int64_t leaves, patterns;
    int64_t group_rates; /* `shape` may have fewer for a while */
    double known_sites;  /* in a sequence, on average */
    double least_edge;   /* the shortest length that a fit gives */
    /* Columns with under two known residues are left out, since no tree changes their likelihood.
     * This is its log. */
    double omitted_log_likelihood;
    /* These have a place for each pattern, in whole groups. */
    uint32_t *masks; /* by leaf: the states that it may have */
    float *counts;
    float *rates, *shares, *exponents; /* of each block, as in kernels/sites.h */
    float *changes, *terms;            /* scratch */
    float to_eigen[MAX_STATES * MAX_STATES], from_eigen[MAX_STATES * MAX_STATES];
    float roots[MAX_STATES], inverse_roots[MAX_STATES];
} site_table;

/* Makes the table of a partition's sites. Its rates are yet to be set. Release it whatever this
 * returns. */
phylonn_status sites_open(phylonn_context *ctx, const phylonn_alignment *alignment,
                          const site_partition *partition, site_table *sites);
void sites_release(site_table *sites);

/* Returns the number of patterns, rounded up to whole groups. */
static inline int64_t site_places(const site_table *sites)
{
    return sites->shape.groups * SITE_GROUP;
}

/* Returns the number of floats in one vector of partial likelihoods. */
static inline int64_t vector_size(const site_table *sites)
{
    return site_places(sites) * sites->group_rates * sites->shape.states;
}

/* Sets the rate of a block, which is one rate of one group, and its weight within the group. */
void sites_set_rate(site_table *sites, int64_t block, double rate, double share);

/* Changes to another model with the same frequencies. The rates must have been set. */
void sites_set_model(site_table *sites, const substitution *model);

/* The partial likelihoods at one end of an edge, by state and in the eigenbasis. */
typedef struct partial {
    const float *states;
    float *eigen;
} partial;

/* Fills `states` with the vector of a leaf. */
void partial_of_leaf(const site_table *sites, int32_t leaf, float *states);

/* Computes an end's `eigen` from its `states`. */
void partial_project(const site_table *sites, partial end);

/* Computes the vector that an end gives at the far end of an edge of this length. */
void partial_carry(const site_table *sites, partial end, double length, float *states);

/* Computes the vector of a node from those that two of its edges bring. It is not rescaled, so
 * likelihoods that are built from the same ends can be compared. */
void partial_join(const site_table *sites, const float *first, const float *second, float *states);

/* An edge's length, with the log-likelihood there (less the ends' scales), its slope, and its
 * negated second derivative. */
typedef struct edge_fit {
    double length, log_likelihood, slope, information;
} edge_fit;

/* Evaluates the edge between two ends at one length. */
edge_fit measure_edge(const site_table *sites, partial first, partial second, double length);

/* Finds the length of greatest likelihood for the edge between two ends, from `start`. */
edge_fit fit_edge(const site_table *sites, partial first, partial second, double start);

#endif
