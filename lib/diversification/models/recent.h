/* The observation model for recent splits. A real tree seldom shows its youngest splits as they
 * happened. Young species go unrecognised or unsampled, dates come out too old, and populations are
 * counted as species. Each of these is a kind of distortion, with a prior of its own.
 * docs/priors.md describes them. Ages are in crown ages. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_RECENT_H
#define PHYLONN_DIVERSIFICATION_MODELS_RECENT_H

#include "core/context.h"
#include "core/random.h"

/* The values of the option `recent`. Under RECENT_AUTO, the tree may be distorted. */
typedef enum recent_setting { RECENT_NONE, RECENT_AUTO, RECENT_SETTINGS } recent_setting;

extern const char *const recent_names[RECENT_SETTINGS + 1];

/* Reads the option `recent`, which is `otherwise` if `name` is NULL. */
phylonn_status recent_choose(phylonn_context *ctx, const char *name, recent_setting otherwise,
                             recent_setting *setting);

typedef enum distortion_kind {
    DISTORTION_NONE,
    DISTORTION_GAP,     /* No split is seen below some age. */
    DISTORTION_THINNED, /* Below some age, only a share of the splits is seen. */
    DISTORTION_EXCESS,  /* Below some age, there are false splits. */
    DISTORTION_COUNTED, /* The species that the tree lacks are the youngest ones. */
    DISTORTION_KINDS
} distortion_kind;

/* The prior of one kind. Its age is log-uniform. Its strength is the share of the youngest splits
 * that thinning leaves, which is uniform, or the false splits per lineage, which is log-uniform. */
typedef struct distortion_prior {
    double weight;
    double least_age, most_age;
    double least_strength, most_strength;
} distortion_prior;

extern const distortion_prior distortion_priors[DISTORTION_KINDS];

/* Returns the prior probability of a kind. Only a tree that lacks species can have them counted. */
double distortion_probability(distortion_kind kind, bool lacks_species);

/* What happened to one tree. */
typedef struct distortion {
    distortion_kind kind;
    double age, strength; /* Under DISTORTION_COUNTED, the strength is the share of the species. */
    /* A thinning hides each split until it is recognised, after a wait whose mean is `age`. */
    bool is_delay;
} distortion;

/* Returns the distortion whose age and strength are at these quantiles of its prior. */
distortion distortion_at(distortion_kind kind, double age_quantile, double strength_quantile);

/* Rarer distortions, each of which takes the place of some thinnings. No likelihood covers them. */
typedef struct rare_distortions {
    bool has_long_gaps; /* A gap may be up to twice as long as its prior otherwise allows. */
    bool has_delays;
} rare_distortions;

/* Draws a distortion for a tree that is to hold the share `sampling` of its species. */
distortion distortion_draw(random_stream *random, double sampling, rare_distortions rare);

/* Returns how fully thinning acts on a split of this age. It falls from 1 at the present to 0, and
 * is one half at the distortion's own age. */
static inline double thinning_reach(double distortion_age, double age)
{
    const double square = age * age / (distortion_age * distortion_age);
    return 1 / (1 + square * square);
}

#endif
