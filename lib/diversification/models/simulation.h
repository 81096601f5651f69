/* One run of a model, and the parts that simulators share. Time is in crown ages: ages run from
 * 1 at the crown to 0 at the present. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_SIMULATION_H
#define PHYLONN_DIVERSIFICATION_MODELS_SIMULATION_H

#include "core/random.h"
#include "diversification/models/genealogy.h"
#include "diversification/models/model.h"
#include "tree/binary_tree.h"

enum {
    MAX_LIVING = 2000000,       /* The most lineages at once. Past this, the clade has exploded. */
    MAX_RUN_EVENTS = 40000000,  /* The most events in one attempt. */
    MAX_TREE_WORK = 400000000,  /* The most events in all the attempts at one tree. */
    MAX_PRIOR_ATTEMPTS = 20000, /* The most attempts at one draw of parameters from a prior. */
    WORK_BETWEEN_POLLS = 1 << 20,
    ATTEMPT_WORK = 40,    /* The fewest events that an attempt or a draw counts as. */
    CALLBACK_WORK = 4000, /* The events that a call of a user's simulator counts as. */
};

/* Which of a species's lineages stands for it in a species tree. */
typedef enum representative { KEEP_RANDOM, KEEP_OLDEST, KEEP_YOUNGEST } representative;

/* A birth or a death, which changes the number of species on one side of the crown. */
typedef struct count_event {
    double age;
    int32_t after; /* That side's number of species just after the event. */
    uint8_t side;
    bool is_birth;
} count_event;

/* The timing of the next event, when a given number of species is alive. */
typedef struct count_rates {
    double mean_wait;
    uint64_t birth_below; /* The event is a birth if 32 random bits are below this. */
} count_rates;

/* One lineage, for simulators that follow each of them. */
typedef struct lineage {
    double born, died; /* These are ages. `died` is 0 for a living lineage. */
    int32_t parent;    /* An earlier lineage, or -1. */
    int32_t species;   /* The species that it belongs to, under protracted speciation. */
    int32_t state;     /* The state in which it ends, if the model needs DATA_STATES. */
    int32_t subtree;   /* While the tree is built, the node that it carries, or -1. */
    bool is_alive, is_tip, parent_was_good;
    /* The last three are for the models whose lineages differ. There a jump to another class ends a
     * lineage, and a daughter goes on in its place. */
    bool began_with_jump;
    uint8_t first_class, last_class; /* The hidden classes in which it begins and ends. */
} lineage;

/* A split in a list of them, and the lineage that it falls on. */
typedef struct lineage_split {
    double age;
    int32_t lineage;
} lineage_split;

/* The argument of a model's `simulate`. It is empty when it is all 0, and it can be run any number
 * of times. */
struct simulation {
    /* The sampler sets these fields. */
    random_stream random;
    const phylonn_model *model;
    double parameters[MAX_PARAMETERS];
    tree_kind kind;
    representative keep;
    double sampling;               /* The tree holds this share of the species, rounded up. */
    bool wants_tree;               /* If this is false, a simulator may give `ages` alone. */
    int64_t min_tips, max_species; /* The bounds on size. 0 is no bound. */
    int64_t given_species; /* If not 0, the number of species, for simulators that can fix it. */
    int64_t max_lineages;  /* As in a prior. */
    recent_setting recent;
    bool has_delays; /* As in rare_distortions. Only a mixture sets this. */

    /* These fields are the result. */
    bool is_accepted; /* The tree is within the bounds, and has tips on both sides of the crown. */
    int64_t tips, species;
    double *ages; /* The branching times, oldest first. They are read only if `joins` is empty. */
    genealogy joins;
    distortion distortion; /* What was done to the recent splits. */
    int64_t work, attempts;
    int64_t draws; /* The number of possible parameter sets that the sampler drew. */
    /* These fields are scratch space. */
    ziggurat exponential;
    count_event *events;
    int64_t event_count, living[2];
    count_rates *rates;
    lazy_block workspace; /* A struct of the model's own, which lasts between calls. */
    lineage *lineages;
    int64_t lineage_count;
    int32_t *pools[2]; /* Two lists of lineages or nodes. */
    lineage_split *true_splits, *seen_splits;
    chronogram dated;
    binary_tree binary;
};

/* Forgets the last result, and calls the model's simulator. The fields that the sampler sets must
 * be set. */
phylonn_status simulation_run(phylonn_context *ctx, simulation *run);
void simulation_release(simulation *run);

/* Converts a run's parameters to the unit of time in which the crown age is `age`. */
void parameters_at_age(const simulation *run, double age, double *parameters);

/* Runs the model's simulator, and applies the run's `distortion` to the tree. */
phylonn_status simulate_distorted(phylonn_context *ctx, simulation *run);

/* Returns the tips of a tree that holds this share of the species. */
int64_t sampled_tips(double sampling, int64_t species);

/* Returns whether the bounds on size allow the run's `tips` and `species`. */
static inline bool simulation_is_in_bounds(const simulation *run)
{
    return run->tips >= run->min_tips && (!run->max_species || run->species <= run->max_species);
}

/* Sets `species`, and from that `tips`. Returns whether the bounds on size allow them. */
bool simulation_admits(simulation *run, int64_t species);

/* Gives up on a clade that passed `limit` living lineages. This fails with PHYLONN_ERR_LIMIT, which
 * a sampler with bounds on size takes as a rejection. */
phylonn_status simulation_exploded(phylonn_context *ctx, int64_t limit);

/* Gives up in the same way on a clade with too many events. */
phylonn_status simulation_too_long(phylonn_context *ctx);

/* Counts an attempt of this many `events` in which a crown lineage died. Fails with
 * PHYLONN_ERR_LIMIT when there have been too many. */
phylonn_status simulation_retry(phylonn_context *ctx, simulation *run, int64_t events);

/* Simulates a model whose species are all alike, and whose rates depend only on their number. It
 * simulates that number forwards in time, and then draws a tree that fits it. */
phylonn_status simulate_counts(phylonn_context *ctx, simulation *run, rate_function rates);

/* A function that returns the age at which a side has these odds (see below). It is called with
 * falling odds, and may keep its place in `*cursor`, which starts at 0. */
typedef double (*odds_inverse)(const simulation *run, double odds, int64_t *cursor);

/* Simulates a model whose rates depend on time alone, without rejection. A surviving side of age t
 * has a geometric number of tips with mean 1 + odds(t), and its splits are independent, with the
 * distribution odds/(1 + odds). The argument `odds` is the value at the crown. It cannot make a
 * complete tree. */
phylonn_status simulate_survivors(phylonn_context *ctx, simulation *run, double odds,
                                  odds_inverse age_at_odds);

/* Draws the tree of a run whose size simulation_admits() has allowed, from the `events` and the
 * counts in `living`. Only a complete tree needs the deaths among the events. */
phylonn_status draw_descent(phylonn_context *ctx, simulation *run);

/* Joins two nodes, chosen at random from the first `count` of `pool`, at this age. Their parent is
 * then among the first `count` - 1. */
void join_random_pair(simulation *run, int32_t *pool, int64_t count, double age);

/* Appends a living lineage that is born at this age. Each lineage must follow its parent and its
 * older sisters. The second crown lineage may come anywhere, as a daughter of the first that is
 * born at age 1. */
phylonn_status lineage_add(phylonn_context *ctx, simulation *run, int32_t parent, double age);

/* Builds `joins` from the lineages that are marked `is_tip`, of which there must be `tips`. */
phylonn_status lineages_to_genealogy(phylonn_context *ctx, simulation *run);

/* Does the same without reading the run's model, which otherwise says if the tips have states. */
phylonn_status join_lineages(phylonn_context *ctx, simulation *run, bool has_states);

#endif
