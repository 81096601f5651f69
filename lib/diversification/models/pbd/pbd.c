/* Protracted birth-death (Etienne and Rosindell 2012), conditioned as the R package PBD is. */
#include "diversification/models/pbd/pbd.h"

#include "diversification/models/simulation.h"

enum { GOOD, INCIPIENT };

/* A lineage's event costs about this many of a count's. */
enum { WORK_PER_EVENT = 8 };

typedef struct side_state {
    int64_t living[2]; /* the lengths of the pools of good and incipient lineages */
    int32_t labels;    /* species so far, on both sides */
    int64_t events;
    bool exploded;
} side_state;

static const char *validate(UNUSED const phylonn_model *model, const double *parameters)
{
    return parameters[LAMBDA2] > 0 ? NULL : "lambda2 must be above 0, or no species ever forms";
}

static phylonn_status enter_pool(phylonn_context *ctx, simulation *run, side_state *side, int pool,
                                 int64_t member)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->pools[pool], side->living[pool] + 1));
    run->pools[pool][side->living[pool]++] = (int32_t)member;
    return PHYLONN_OK;
}

/* Applies the event that `draw` chooses, which is uniform from 0 to the total rate. */
static phylonn_status apply_event(phylonn_context *ctx, simulation *run, side_state *side,
                                  double age, double draw, double good_total)
{
    const double *rate = run->parameters;
    int pool = draw < good_total || !side->living[INCIPIENT] ? GOOD : INCIPIENT;
    double own = (pool == GOOD ? draw : draw - good_total) / (double)side->living[pool];
    int32_t *slot = &run->pools[pool][random_below(&run->random, side->living[pool])];
    int32_t chosen = *slot;
    if (own < rate[pool == GOOD ? LAMBDA1 : LAMBDA3]) {
        RETURN_IF_FAILED(lineage_add(ctx, run, chosen, age));
        lineage *daughter = &run->lineages[run->lineage_count - 1];
        daughter->species = run->lineages[chosen].species;
        daughter->parent_was_good = pool == GOOD;
        return enter_pool(ctx, run, side, INCIPIENT, run->lineage_count - 1);
    }
    *slot = run->pools[pool][--side->living[pool]];
    if (pool == INCIPIENT && own < rate[LAMBDA3] + rate[LAMBDA2]) {
        run->lineages[chosen].species = side->labels++;
        return enter_pool(ctx, run, side, GOOD, chosen);
    }
    run->lineages[chosen].is_alive = false;
    run->lineages[chosen].died = age;
    return PHYLONN_OK;
}

/* Returns the rate at which a large clade grows. It is the leading eigenvalue of the equations for
 * the mean numbers of good and incipient lineages. */
static double growth_rate(const double *rate)
{
    const double good = -rate[MU1], incipient = rate[LAMBDA3] - rate[LAMBDA2] - rate[MU2];
    const double gap = good - incipient;
    return (good + incipient + sqrt(gap * gap + 4 * rate[LAMBDA1] * rate[LAMBDA2])) / 2;
}

/* Returns the most living lineages that one side may have. */
static int64_t lineage_limit(const simulation *run)
{
    return run->max_lineages ? MAX(run->max_lineages, run->max_species) : MAX_LIVING;
}

/* Returns whether a side is past the limit. Under a prior's limit, it also says so of a side that
 * is set to pass it by far, which saves most of the time that oversized clades would take. */
static bool is_oversized(const simulation *run, const side_state *side, double age)
{
    enum { STEADY_LINEAGES = 128 }; /* This many grow at close to their mean rate. */
    const int64_t living = side->living[GOOD] + side->living[INCIPIENT];
    if (living > lineage_limit(run)) return true;
    if (!run->max_lineages || living < STEADY_LINEAGES || side->events % STEADY_LINEAGES)
        return false;
    const double expected = (double)living * exp(growth_rate(run->parameters) * age);
    return expected > 1.5 * (double)lineage_limit(run);
}

static phylonn_status grow_side(phylonn_context *ctx, simulation *run, side_state *side,
                                int founder)
{
    const double *rate = run->parameters;
    RETURN_IF_FAILED(lineage_add(ctx, run, founder == GOOD ? -1 : 0, 1));
    RETURN_IF_FAILED(enter_pool(ctx, run, side, founder, run->lineage_count - 1));
    for (double age = 1; !side->exploded; side->events++) {
        double good = (double)side->living[GOOD] * (rate[LAMBDA1] + rate[MU1]);
        double total =
            good + (double)side->living[INCIPIENT] * (rate[LAMBDA3] + rate[LAMBDA2] + rate[MU2]);
        if (total > 0) age -= random_exponential(&run->random, &run->exponential) / total;
        if (total == 0 || age <= 0) break;
        RETURN_IF_FAILED(
            apply_event(ctx, run, side, age, total * random_uniform(&run->random), good));
        side->exploded = is_oversized(run, side, age);
    }
    return PHYLONN_OK;
}

/* The second side must have left the founding species, judged one generation back. */
static bool side_survives(const simulation *run, const side_state *side, int founder)
{
    for (int64_t i = 0; i < side->living[INCIPIENT]; i++)
        if (founder == GOOD || run->lineages[run->pools[INCIPIENT][i]].parent_was_good) return true;
    return side->living[GOOD] > 0;
}

static phylonn_status grow_until_it_survives(phylonn_context *ctx, simulation *run,
                                             side_state *side, int founder)
{
    int64_t lineages_before = run->lineage_count;
    int32_t labels_before = side->labels;
    for (;;) {
        run->lineage_count = lineages_before;
        *side = (side_state){.labels = labels_before};
        RETURN_IF_FAILED(grow_side(ctx, run, side, founder));
        if (side->exploded || side_survives(run, side, founder)) break;
        RETURN_IF_FAILED(simulation_retry(ctx, run, WORK_PER_EVENT * side->events));
    }
    run->work += WORK_PER_EVENT * side->events;
    return side->exploded ? simulation_exploded(ctx, lineage_limit(run)) : PHYLONN_OK;
}

/* Lists the lineages that can be tips in the first pool, and counts them. They are one living
 * lineage of each species for a species tree, and otherwise all living lineages. */
static phylonn_status list_candidates(phylonn_context *ctx, simulation *run, int32_t labels,
                                      int64_t *count)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->pools[0], run->lineage_count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->pools[1], 2 * (int64_t)labels));
    int32_t *listed = run->pools[0], *seen = run->pools[1], *place = seen + labels;
    memset(seen, 0, (size_t)labels * sizeof *seen);
    *count = 0;
    for (int32_t i = 0; i < run->lineage_count; i++) {
        const lineage *candidate = &run->lineages[i];
        if (!candidate->is_alive) continue;
        seen[candidate->species]++;
        if (run->kind != TREE_SPECIES || seen[candidate->species] == 1) {
            place[candidate->species] = (int32_t)*count;
            listed[(*count)++] = i;
            continue;
        }
        int32_t *holder = &listed[place[candidate->species]];
        bool is_older = candidate->born > run->lineages[*holder].born;
        bool replaces = run->keep == KEEP_OLDEST ? is_older : !is_older;
        if (run->keep == KEEP_RANDOM)
            replaces = random_below(&run->random, seen[candidate->species]) == 0;
        if (replaces) *holder = i;
    }
    return PHYLONN_OK;
}

static phylonn_status simulate(phylonn_context *ctx, simulation *run)
{
    run->lineage_count = 0;
    side_state side = {.labels = 1};
    RETURN_IF_FAILED(grow_until_it_survives(ctx, run, &side, GOOD));
    RETURN_IF_FAILED(grow_until_it_survives(ctx, run, &side, INCIPIENT));
    int64_t count;
    RETURN_IF_FAILED(list_candidates(ctx, run, side.labels, &count));
    if (!simulation_admits(run, count)) return PHYLONN_OK;
    if (run->kind == TREE_COMPLETE) {
        run->tips = run->lineage_count;
        for (int64_t i = 0; i < run->tips; i++) run->lineages[i].is_tip = true;
    } else {
        for (int64_t i = 0, wanted = run->tips; wanted > 0; i++) {
            bool taken = wanted == count - i || random_below(&run->random, count - i) < wanted;
            run->lineages[run->pools[0][i]].is_tip = taken;
            if (taken) wanted--;
        }
    }
    RETURN_IF_FAILED(lineages_to_genealogy(ctx, run));
    /* Unsampled, and with no prior to satisfy, a species tree may be younger than the clade. */
    bool may_be_younger = run->tips == count && !run->min_tips;
    run->is_accepted = may_be_younger || run->joins.nodes[run->joins.count - 1].age == 1;
    return PHYLONN_OK;
}

/* Derives the mean time from an initiation to the first completion that follows from it. */
static void derive(double *q)
{
    double phi = q[LAMBDA2] + q[MU2] - q[LAMBDA3], product = 4 * q[LAMBDA2] * q[LAMBDA3];
    double larger = sqrt(phi * phi + product) + fabs(phi), smaller = product / larger;
    double minus = phi > 0 ? smaller : larger, plus = phi > 0 ? larger : smaller;
    q[DURATION] = isinf(q[LAMBDA2]) ? 0 : minus > 0 ? 2 / minus * log1p(minus / plus) : 2 / plus;
}

static void derive_many(float *const *values, int64_t count)
{
    derive_each(derive, DURATION, DURATION + 1, values, count);
}

/* Gives the rates of good species, whose births are initiations. */
static void rates(UNUSED const phylonn_model *model, const double *parameters, UNUSED double age,
                  UNUSED double living, double *found)
{
    found[0] = parameters[LAMBDA1];
    found[1] = parameters[MU1];
}

#define PUBLISHED_RANGES                                                                           \
    {                                                                                              \
        {.low = 1, .high = 10}, {.scale = SCALE_LOG, .low = 0.01, .high = 100},                    \
            {.low = 1, .high = 10}, {.high = 0.8, .relative = true, .base = LAMBDA1},              \
            {.high = 0.8, .relative = true, .base = LAMBDA3},                                      \
    }

static const quantity quantities[] = {
    {"lambda1", KIND_SPECIATION, 0}, {"lambda2", KIND_SPECIATION, 0},
    {"lambda3", KIND_SPECIATION, 0}, {"mu1", KIND_EXTINCTION, 0},
    {"mu2", KIND_EXTINCTION, 0},     {"duration", KIND_DURATION, 1U << LAMBDA2},
};

static const glossary_entry glossary[] = {
    {"pbd", "Under pbd, a new lineage is incipient, and takes time to become a good species."},
    {"lambda1", "lambda1 is the rate at which good species start new lineages."},
    {"lambda2", "lambda2 is the rate at which incipient species become good."},
    {"lambda3", "lambda3 is the rate at which incipient species start new lineages."},
    {"mu1", "mu1 is the extinction rate of good species."},
    {"mu2", "mu2 is the extinction rate of incipient species."},
    {"duration", "duration is the mean time that speciation takes."},
    {NULL, NULL},
};

const model_class pbd_model = {
    .name = "pbd",
    .title = "protracted speciation",
    .citation = "Etienne and Rosindell 2012",
    .reference = "Etienne RS, Rosindell J (2012) Prolonging the past counteracts the pull of the "
                 "present: protracted speciation can explain observed slowdowns in "
                 "diversification. <i>Systematic Biology</i> 61:204&ndash;213",
    .glossary = glossary,
    .colour = "#CC79A7",
    .parameter_count = 5,
    .derived_count = 1,
    .quantities = quantities,
    .priors[PRIOR_WIDE] = {.axes = {{.scale = SCALE_LOG, .low = 0.5, .high = 50},
                                    {.scale = SCALE_LOG, .low = 0.1, .high = 1000},
                                    {SCALE_LOG, 1.0 / 3, 3, .relative = true, .base = LAMBDA1},
                                    {.high = 0.95, .relative = true, .base = LAMBDA1},
                                    {.high = 0.95, .relative = true, .base = LAMBDA3}},
                           .tree = TREE_SPECIES,
                           .max_lineages = 20000,
                           WIDE_BOUNDS},
    .first_wide_prior =
        &(const prior_definition){.axes = PUBLISHED_RANGES, .tree = TREE_SPECIES, WIDE_BOUNDS},
    .priors[PRIOR_PAPER] = {.axes = PUBLISHED_RANGES,
                            .tree = TREE_LINEAGE,
                            .min_tips = 3,
                            .max_species = 1500,
                            .min_sampling = 1},
    .accepts = DATA_MISSING_SPECIES,
    .shape_informs = true,
    .mimics_missing_splits = true,
    .validate = validate,
    .simulate = simulate,
    .derive = derive,
    .derive_many = derive_many,
    .rates = rates,
    .rates_caption = "Under pbd, the rates are those of good species, and speciation means the "
                     "start of a new lineage.",
    .log_likelihood = pbd_log_likelihood,
    .search = &pbd_search,
};
