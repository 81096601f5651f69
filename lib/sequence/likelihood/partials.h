/* Partial likelihoods of an alignment's distinct sites, and the fit of one edge's length.
 *
 * A vector holds the partials times the roots of the frequencies, which makes the model symmetric.
 * It changes along an edge by expm1 terms in the eigenbasis, so floats suffice on the shortest. */
#ifndef PHYLONN_SEQUENCE_LIKELIHOOD_PARTIALS_H
#define PHYLONN_SEQUENCE_LIKELIHOOD_PARTIALS_H

#include "core/back_end.h"
#include "sequence/substitution/site_model.h"

/* The rates of a group. Four states say less of a site's rate than twenty do. */
enum { PROTEIN_RATES = 2, DNA_RATES = 5 };

#define MOST_EDGE 15.0

/* Start from {0}. */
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

/* Release it whatever this returns. Its rates are yet to be set. */
phylonn_status sites_open(phylonn_context *ctx, const phylonn_alignment *alignment,
                          const site_partition *partition, site_table *sites);
void sites_release(site_table *sites);

static inline int64_t site_places(const site_table *sites)
{
    return sites->shape.groups * SITE_GROUP;
}

/* The floats of a vector. */
static inline int64_t vector_size(const site_table *sites)
{
    return site_places(sites) * sites->group_rates * sites->shape.states;
}

void sites_set_rate(site_table *sites, int64_t block, double rate, double share);

/* Once the rates are set: another model with the same frequencies. */
void sites_set_model(site_table *sites, const substitution *model);

/* The end of an edge. */
typedef struct partial {
    const float *states;
    float *eigen;
} partial;

void partial_of_leaf(const site_table *sites, int32_t leaf, float *states);

/* Fill its `eigen`. */
void partial_project(const site_table *sites, partial end);

/* The vector at the far end of an edge. */
void partial_carry(const site_table *sites, partial end, double length, float *states);

/* Not rescaled, so likelihoods that are built from the same ends can be compared. */
void partial_join(const site_table *sites, const float *one, const float *other, float *states);

/* The log-likelihood, but for the ends' scales, and its shape at a length. */
typedef struct edge_fit {
    double length, log_likelihood, slope, information;
} edge_fit;

edge_fit measure_edge(const site_table *sites, partial one, partial other, double length);
edge_fit fit_edge(const site_table *sites, partial one, partial other, double start);

#endif
