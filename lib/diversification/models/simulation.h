/* One run of a model, and the parts that simulators share. Time is in crown ages: ages run from
 * 1 at the crown to 0 at the present. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_SIMULATION_H
#define PHYLONN_DIVERSIFICATION_MODELS_SIMULATION_H

#include "core/random.h"
#include "diversification/models/genealogy.h"
#include "diversification/models/prior.h"
#include "diversification/models/workspace.h"
#include "tree/binary_tree.h"

enum {
    MAX_LIVING = 2000000,       /* lineages at once; past it the clade has exploded */
    MAX_RUN_EVENTS = 40000000,  /* in one attempt */
    MAX_TREE_WORK = 400000000,  /* events, over all the attempts at one tree */
    MAX_PRIOR_ATTEMPTS = 20000, /* at parameters drawn from a prior; then others are drawn */
    WORK_BETWEEN_POLLS = 1 << 20,
    ATTEMPT_WORK = 40,    /* what an attempt or a draw counts as, at the least */
    CALLBACK_WORK = 4000, /* and a call of a user's simulator */
};

typedef enum representative { KEEP_RANDOM, KEEP_OLDEST, KEEP_YOUNGEST } representative;

/* Of the count of species on one side of the crown. */
typedef struct count_event {
    double age;
    int32_t after; /* that side's count just after it */
    uint8_t side;
    bool is_birth;
} count_event;

/* What the total rates are when a given number of species is alive. */
typedef struct count_rates {
    double mean_wait;
    uint64_t birth_below; /* it is a birth if 32 random bits are below this */
} count_rates;

typedef struct lineage {
    double born, died; /* ages; `died` is 0 for the living */
    int32_t parent;    /* an earlier lineage, or -1 */
    int32_t species;
    int32_t state;   /* The state in which it ends, if the model needs DATA_STATES. */
    int32_t subtree; /* while the tree is built: the node it carries, or -1 */
    bool is_alive, is_tip, parent_was_good;
} lineage;

/* Start from {0} and call simulation_init(). It can be run again and again. */
typedef struct simulation {
    /* The request. */
    random_stream random;
    const phylonn_model *model;
    double parameters[MAX_PARAMETERS];
    tree_kind kind;
    representative keep;
    double sampling;               /* the tree holds this share of the species, rounded up */
    bool wants_tree;               /* otherwise a simulator may give `ages` alone */
    int64_t min_tips, max_species; /* 0: no bound */
    int64_t given_species;         /* if not 0, a simulator that can gives just so many */

    /* The result. */
    bool is_accepted; /* false if it broke a bound, or its sample lies on one side of the crown */
    int64_t tips, species;
    double *ages; /* the splits, oldest first; only if `joins` is empty */
    genealogy joins;
    int64_t work, attempts;
    int64_t draws; /* of possible parameters, by the sampler */
    /* Scratch. */
    ziggurat exponential;
    count_event *events;
    int64_t event_count, living[2];
    count_rates *rates;
    model_workspace workspace;
    lineage *lineages;
    int64_t lineage_count;
    int32_t *pools[2];
    chronogram dated;
    binary_tree binary;
} simulation;

void simulation_init(simulation *run);
void simulation_release(simulation *run);

/* Record `species`, work out `tips`, and say whether the bounds allow them. */
bool simulation_admits(simulation *run, int64_t species);

/* The ways to give up on a run. All are PHYLONN_ERR_LIMIT, which a prior takes as a rejection. */
phylonn_status simulation_exploded(phylonn_context *ctx, int64_t limit);
phylonn_status simulation_too_long(phylonn_context *ctx);

/* Account for an attempt in which a crown lineage died. Fails when there have been too many. */
phylonn_status simulation_retry(phylonn_context *ctx, simulation *run, int64_t events);

/* For models in which all species are alike. Rates are per lineage, with `living` alive. */
typedef void (*rate_function)(const simulation *run, double living, double *birth, double *death);

/* Simulate the counts forwards, then the tree from them. */
phylonn_status simulate_counts(phylonn_context *ctx, simulation *run, rate_function rates);

/* The age at which a side has these odds. Calls come with falling odds, and `*cursor`, 0 at first,
 * is the function's own. */
typedef double (*odds_inverse)(const simulation *run, double odds, int64_t *cursor);

/* Where rates depend on time alone, without rejection. A surviving side of age t has a geometric
 * number of tips with mean 1 + odds(t), and its splits are independent, with distribution
 * odds/(1 + odds). `odds` is that at the crown. */
phylonn_status simulate_survivors(phylonn_context *ctx, simulation *run, double odds,
                                  odds_inverse age_at_odds);

/* The complete tree, from the births and deaths in `events`. */
phylonn_status replay_all_lineages(phylonn_context *ctx, simulation *run);

/* The tree of a random sample, from the births in `events` and the counts in `living`. */
phylonn_status coalesce_counts(phylonn_context *ctx, simulation *run);

/* Lineages are listed so that each follows its parent and its older sisters. The second crown
 * lineage, wherever it is listed, is a daughter of the first, born at age 1. */
phylonn_status lineage_add(phylonn_context *ctx, simulation *run, int32_t parent, double age);

/* The tree of the lineages marked `is_tip`, which number `tips`. */
phylonn_status lineages_to_genealogy(phylonn_context *ctx, simulation *run);

#endif
