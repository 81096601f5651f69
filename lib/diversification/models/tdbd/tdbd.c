/* Birth-death whose speciation rate at age t is lambda e^(alpha t), with constant extinction. */
#include "diversification/models/tdbd/tdbd.h"

#include "diversification/models/simulation.h"

enum { MAX_KNOTS = 4000000 };

typedef struct odds_knot {
    double age, odds, slope;
} odds_knot;

/* The simulator's workspace: the odds that simulate_survivors() describes, at a grid of ages. */
typedef struct odds_table {
    odds_knot *knots;
    int64_t count;
} odds_table;

static void release_table(void *contents)
{
    mem_free(((odds_table *)contents)->knots);
}

static const char *validate(const phylonn_model *model, const double *parameters)
{
    return bd_model.validate(model, parameters);
}

/* The odds rise at the rate lambda(t) e^log_growth(t). The knots are close enough for cubics to
 * give them to 1e-8. They stop early where the clade is sure to explode. */
static phylonn_status tabulate_odds(phylonn_context *ctx, simulation *run, odds_table *table)
{
    const double *p = run->parameters;
    odds_knot knot = {0, 0, p[LAMBDA]};
    double birth = p[LAMBDA];
    for (table->count = 0; table->count < MAX_KNOTS; run->work++) {
        RETURN_IF_FAILED(MEM_RESERVE(ctx, table->knots, table->count + 1));
        table->knots[table->count++] = knot;
        if (knot.age == 1 || knot.odds > 1e15) return PHYLONN_OK;
        double age = MIN(1.0, knot.age + 0.04 / pace(p, birth)), step = age - knot.age;
        double bend = knot.slope * (birth - p[MU] + p[ALPHA]);
        birth = p[LAMBDA] * exp(p[ALPHA] * age);
        double slope = birth * exp(log_growth(p, age));
        bend -= slope * (birth - p[MU] + p[ALPHA]);
        knot = (odds_knot){age, knot.odds + step * ((knot.slope + slope) / 2 + step * bend / 12),
                           slope};
    }
    return simulation_too_long(ctx);
}

static double age_at_odds(const simulation *run, double odds, int64_t *cursor)
{
    const odds_table *table = run->workspace.contents;
    /* `*cursor` counts the knots at the end of the table that earlier calls have passed. */
    const odds_knot *last = table->knots + table->count - 1;
    while (*cursor < table->count - 2 && last[-*cursor - 1].odds >= odds) ++*cursor;
    const odds_knot *end = last - *cursor, *start = end - 1;
    double step = end->age - start->age, rise = end->odds - start->odds;
    double first = step * start->slope, third = first + step * end->slope - 2 * rise;
    double second = rise - first - third, wanted = odds - start->odds, x = wanted / rise;
    for (int newton = 0; newton < 2; newton++)
        x -= (x * (first + x * (second + x * third)) - wanted) /
             (first + x * (2 * second + 3 * x * third));
    return start->age + step * fmax(0, fmin(x, 1));
}

/* Events are proposed at the highest rate of a short stretch of time, and thinned. */
static phylonn_status grow_counts(phylonn_context *ctx, simulation *run)
{
    const double *p = run->parameters;
    const int64_t most = run->max_species ? 2 * run->max_species : MAX_LIVING;
    int64_t *living = run->living;
    living[0] = living[1] = 1;
    run->event_count = 0;
    for (double age = 1; age > 0 && living[0] && living[1]; run->work++) {
        int64_t count = living[0] + living[1];
        if (count > most) return simulation_exploded(ctx, run->max_species ? most / 2 : most);
        if (run->event_count > MAX_RUN_EVENTS || run->work > MAX_TREE_WORK)
            return simulation_too_long(ctx);
        double end = MAX(0.0, age - 0.1 / fabs(p[ALPHA]));
        double total = p[MU] + p[LAMBDA] * exp(p[ALPHA] * (p[ALPHA] > 0 ? age : end));
        age -= random_exponential(&run->random, &run->exponential) / (total * (double)count);
        age = MAX(age, end);
        double draw = total * random_uniform(&run->random) - p[MU];
        if (age == end || draw > p[LAMBDA] * exp(p[ALPHA] * age)) continue;
        const uint8_t side = random_below(&run->random, count) < living[0] ? 0 : 1;
        living[side] += draw < 0 ? -1 : 1;
        RETURN_IF_FAILED(MEM_RESERVE(ctx, run->events, run->event_count + 1));
        run->events[run->event_count++] =
            (count_event){age, (int32_t)living[side], side, draw >= 0};
    }
    return PHYLONN_OK;
}

static phylonn_status simulate(phylonn_context *ctx, simulation *run)
{
    if (run->kind != TREE_COMPLETE) {
        RETURN_IF_FAILED(lazy_block_open(ctx, &run->workspace, sizeof(odds_table), release_table));
        odds_table *table = run->workspace.contents;
        RETURN_IF_FAILED(tabulate_odds(ctx, run, table));
        const odds_knot *last = &table->knots[table->count - 1];
        if (last->age < 1) return simulation_exploded(ctx, MAX_LIVING);
        return simulate_survivors(ctx, run, last->odds, age_at_odds);
    }
    do {
        RETURN_IF_FAILED(simulation_retry(ctx, run, 0));
        RETURN_IF_FAILED(grow_counts(ctx, run));
    } while (!run->living[0] || !run->living[1]);
    if (!simulation_admits(run, run->living[0] + run->living[1])) return PHYLONN_OK;
    return draw_descent(ctx, run);
}

static void derive(double *q)
{
    q[NET] = q[LAMBDA] - q[MU];
    q[TURNOVER] = q[MU] / q[LAMBDA];
}

static void derive_many(float *const *values, int64_t count)
{
    derive_each(derive, NET, TURNOVER + 1, values, count);
}

static void rates(UNUSED const phylonn_model *model, const double *parameters, double age,
                  UNUSED double living, double *found)
{
    found[0] = parameters[LAMBDA] * exp(parameters[ALPHA] * age);
    found[1] = parameters[MU];
}

static void starts(UNUSED const search_frame *frame, search_hints hints, start_list *list)
{
    ADD_START(list, hints.birth, 0, hints.death);
    ADD_START(list, hints.yule / 2, 2, 0);
    ADD_START(list, hints.yule, 2, 2 * hints.yule);
    ADD_START(list, 4 * hints.birth, 0.3, 4 * hints.birth);
    ADD_START(list, 2 * hints.birth, -3, 0);
}

/* Extinction has a coordinate of its own, since today's speciation may be nearly 0. */
static const search_space search = {
    .axes = {{BY_LOG, -100, 13.815510557964274, 0.5, -5, 6},
             {AS_IT_IS, -100, 100, 0.5, -8, 10},
             {BY_ASINH, 0, 16, 0.5, 0, 6}},
    .starts = starts,
    .pivots = {LAMBDA, MU},
};

static const quantity quantities[] = {
    {"lambda", KIND_SPECIATION, 0}, {"alpha", KIND_TREND, 0},       {"mu", KIND_EXTINCTION, 0},
    {"net", KIND_NET_RATE, 0},      {"turnover", KIND_TURNOVER, 0},
};

static const glossary_entry glossary[] = {
    {"tdbd", "Under tdbd, speciation changes exponentially with time."},
    {"lambda", "lambda is today's speciation rate."},
    {"alpha", "alpha is how fast speciation has fallen, so a value above 0 is a slowdown."},
    COMMON_GLOSSARY,
    {NULL, NULL},
};

const model_class tdbd_model = {
    .name = "tdbd",
    .title = "time-dependent speciation",
    .hallmark = "the rate of speciation seems to have changed steadily through time",
    .citation = "Morlon et al. 2011",
    .reference =
        "Morlon H, Parsons TL, Plotkin JB (2011) Reconciling molecular phylogenies with the fossil "
        "record. <i>Proceedings of the National Academy of Sciences</i> 108:16327&ndash;16332",
    .glossary = glossary,
    .colour = "#E69F00",
    .parameter_count = 3,
    .derived_count = 2,
    .quantities = quantities,
    .priors[PRIOR_WIDE] = {.axes = {{.scale = SCALE_LOG, .low = 0.1, .high = 100},
                                    {.low = -3, .high = 6},
                                    {.high = 2, .relative = true, .base = LAMBDA}},
                           WIDE_BOUNDS},
    .allowed_share = 0.267,
    .accepts = DATA_MISSING_SPECIES,
    .validate = validate,
    .simulate = simulate,
    .derive = derive,
    .derive_many = derive_many,
    .rates = rates,
    .log_likelihood = tdbd_log_likelihood,
    .single_chances = tdbd_single_chances,
    .search = &search,
    .rivals = tdbd_rivals,
};
