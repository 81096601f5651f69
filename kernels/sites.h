/* Partial likelihoods of an alignment's sites (Felsenstein 1981).
 *
 * Sites go in groups that share a few rates. An array of them is [group][rate][state][site],
 * aligned to a cache line; a block is one rate of one group. */
#ifndef PHYLONN_KERNELS_SITES_H
#define PHYLONN_KERNELS_SITES_H

#include "portable.h"

enum { SITE_GROUP = 16, BASE_STATES = 4, AMINO_STATES = 20 };

/* The least partial likelihood. It is large enough that no product of two is subnormal. */
#define SITE_FLOOR 1e-18F

typedef struct site_shape {
    int64_t groups, rates;
    int64_t states; /* one of the two counts above */
} site_shape;

/* The operands of y = matrix (factors x) + base, at each site. `factors` is [block][state]. It and
 * `base` are both given, or both NULL. */
typedef struct site_map {
    float *y;
    const float *matrix, *x, *factors, *base;
} site_map;

/* The operands of the join of two subtrees: y is a times b times the state's factor, and at least
 * SITE_FLOOR. If `rescales` is set, each site is first divided by its sum of a b, whose log is
 * added to `logs` unless that is NULL. */
typedef struct site_join {
    float *y, *logs;
    const float *a, *b, *factors;
    bool rescales;
} site_join;

/* The partial likelihoods at the two ends of an edge, by state and in the eigenbasis. The first of
 * a block's `terms` is set to the sum over states of their product, and the others to their
 * products in the eigenbasis. Each is multiplied by the block's share. */
typedef struct site_pair {
    float *terms;
    const float *states[2], *eigen[2], *shares;
} site_pair;

/* The likelihood of an edge as a function of its length. A site's likelihood is the sum over its
 * blocks of terms[0], and of each later term times its change, which is expm1(exponent x length).
 * `exponents` and `changes` are [block][state]. */
typedef struct site_curve {
    const float *terms, *exponents, *changes;
    const float *counts; /* of each site */
} site_curve;

typedef struct site_kernels {
    /* Computes a tip's partial likelihoods: a state's factor where its bit is set in the site's
     * mask, and otherwise 0. */
    void (*spread)(site_shape shape, float *y, const uint32_t *masks, const float *factors);
    /* Sets y = expm1(scale x), where scale x must be at most 0. */
    void (*decay)(float *y, const float *x, float scale, int64_t count);
    /* These compute what the structs of their operands describe. */
    void (*map)(site_shape shape, const site_map *map);
    void (*join)(site_shape shape, const site_join *join);
    void (*pair)(site_shape shape, const site_pair *pair);
    /* Sets the three `sums` to the log-likelihood and its first two derivatives by the length. */
    void (*slopes)(site_shape shape, const site_curve *curve, double *sums);
} site_kernels;

#endif
