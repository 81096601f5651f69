/* Lineages are independent, so each is followed through its whole life before the next. The count
 * of living species then only grows, and a clade can be rejected as soon as it passes the bound.
 *
 * Most clades have the wrong size, so each side of the crown is first only counted. If the size is
 * right, the same random numbers grow both sides again, and this time the lineages are recorded. */
#include "diversification/lineages/simulate.h"

/* The next event of a lineage in one state. A uniform number chooses the first kind of event whose
 * bound it is below, and a change of the trait if there is none. */
typedef struct state_events {
    double mean_wait;
    double birth_below, death_below, step_down_below, step_up_below, jump_below;
} state_events;

/* A lineage at one moment. */
typedef struct growing_lineage {
    double clock;   /* Its age on the clock of the process. */
    int32_t record; /* Its place in the run's `lineages`, if it is being recorded. */
    int16_t trait, hidden_class;
    bool awaits_jump; /* It is to make the given jump. */
} growing_lineage;

/* The process at one set of rates. It is the run's workspace. */
typedef struct event_rates {
    state_grid grid;
    const state_rates *rates;
    state_events events[MOST_TRAIT_STATES][MOST_HIDDEN_CLASSES];
    double landing[MOST_HIDDEN_CLASSES]; /* The chance that a jump lands in each class. */
    growing_lineage founder;
    double given_clock; /* The age of the given jump, on the clock of the process. */
    int given_classes;
    growing_lineage *waiting; /* The daughters that have yet to be followed. */
    int64_t waiting_count;
} event_rates;

/* One attempt at one side of the crown. */
typedef struct crown_side {
    random_stream start; /* The random numbers that it began with. */
    int64_t species, tips, events;
} crown_side;

static void release_process(void *contents)
{
    mem_free(((event_rates *)contents)->waiting);
}

static double rate_of_leaving(const event_rates *process, int trait)
{
    double total = 0;
    for (int to = 0; to < process->grid.traits; to++) total += process->rates->q[trait][to];
    return total;
}

static state_events events_of_state(const event_rates *process, int trait, int hidden_class)
{
    const state_grid grid = process->grid;
    const state_rates *rates = process->rates;
    const bool has_slower = hidden_class > 0, has_faster = hidden_class < grid.classes - 1;
    const double birth = class_lambda(grid, rates, trait, hidden_class);
    const double death = birth + class_mu(grid, rates, trait, hidden_class);
    const double down = death + (has_slower ? drift_rate(grid, rates->drift, -1) : 0);
    const double up = down + (has_faster ? drift_rate(grid, rates->drift, 1) : 0);
    const double jump = up + rates->jump;
    const double total = jump + rate_of_leaving(process, trait);
    return (state_events){1 / total,    birth / total, death / total,
                          down / total, up / total,    jump / total};
}

static void prepare_process(event_rates *process, state_grid grid, const state_rates *rates,
                            random_stream *random)
{
    process->grid = grid;
    process->rates = rates;
    for (int trait = 0; trait < grid.traits; trait++)
        for (int k = 0; k < grid.classes; k++)
            process->events[trait][k] = events_of_state(process, trait, k);
    if (rates->jump > 0) jump_chances(grid, rates->spread, process->landing);
    process->founder = (growing_lineage){.clock = clock_age(rates->trend, 1),
                                         .trait = (int16_t)random_below(random, grid.traits),
                                         .hidden_class = (int16_t)(grid.classes / 2)};
}

/* Returns the index of the weight at which the running sum passes `level`. */
static int16_t choose_weight(const double *weights, int count, double level)
{
    int chosen = 0;
    for (int i = 0; i < count && level >= 0; i++) {
        if (weights[i] > 0) chosen = i;
        level -= weights[i];
    }
    return (int16_t)chosen;
}

/* Undoes clock_age(). */
static double true_age(const event_rates *process, double clock)
{
    const double trend = process->rates->trend;
    const double age = trend == 0 ? clock : log1p(trend * clock) / trend;
    return MIN(age, 1.0);
}

/* Records a daughter of `now`, and leaves its place in `now`. */
static phylonn_status record_daughter(phylonn_context *ctx, simulation *run, growing_lineage *now)
{
    RETURN_IF_FAILED(
        lineage_add(ctx, run, now->record, true_age(run->workspace.contents, now->clock)));
    now->record = (int32_t)run->lineage_count - 1;
    run->lineages[now->record].first_class = (uint8_t)now->hidden_class;
    return PHYLONN_OK;
}

static void record_end(simulation *run, growing_lineage now, bool is_tip)
{
    lineage *ended = &run->lineages[now.record];
    ended->is_alive = !(now.clock > 0);
    ended->died = ended->is_alive ? 0 : true_age(run->workspace.contents, now.clock);
    ended->is_tip = is_tip;
    ended->state = now.trait;
    ended->last_class = (uint8_t)now.hidden_class;
}

static phylonn_status give_birth(phylonn_context *ctx, simulation *run, growing_lineage daughter,
                                 bool records)
{
    event_rates *process = run->workspace.contents;
    if (process->waiting_count >= MAX_LIVING) return simulation_exploded(ctx, MAX_LIVING);
    daughter.awaits_jump = false;
    if (records) RETURN_IF_FAILED(record_daughter(ctx, run, &daughter));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, process->waiting, process->waiting_count + 1));
    process->waiting[process->waiting_count++] = daughter;
    return PHYLONN_OK;
}

static phylonn_status jump(phylonn_context *ctx, simulation *run, growing_lineage *now,
                           bool records)
{
    const event_rates *process = run->workspace.contents;
    const int16_t landed =
        choose_weight(process->landing, process->grid.classes, random_uniform(&run->random));
    if (landed == now->hidden_class) return PHYLONN_OK;
    if (records) record_end(run, *now, false);
    now->hidden_class = landed;
    if (!records) return PHYLONN_OK;
    RETURN_IF_FAILED(record_daughter(ctx, run, now));
    run->lineages[now->record].began_with_jump = true;
    return PHYLONN_OK;
}

static int16_t next_trait(const event_rates *process, int trait, random_stream *random)
{
    return choose_weight(process->rates->q[trait], process->grid.traits,
                         random_uniform(random) * rate_of_leaving(process, trait));
}

static void make_given_jump(const event_rates *process, growing_lineage *now)
{
    const int landed = now->hidden_class + process->given_classes;
    now->clock = process->given_clock;
    now->hidden_class = (int16_t)MAX(0, MIN(landed, process->grid.classes - 1));
    now->awaits_jump = false;
}

/* Follows a lineage until it dies or reaches the present, and leaves its daughters waiting. */
static phylonn_status follow_lineage(phylonn_context *ctx, simulation *run, growing_lineage now,
                                     bool records, crown_side *side)
{
    const event_rates *process = run->workspace.contents;
    bool is_tip = run->kind == TREE_COMPLETE;
    for (;;) {
        if (++side->events > MAX_RUN_EVENTS) return simulation_too_long(ctx);
        const state_events *next = &process->events[now.trait][now.hidden_class];
        now.clock -= random_exponential(&run->random, &run->exponential) * next->mean_wait;
        if (now.awaits_jump && now.clock < process->given_clock) {
            make_given_jump(process, &now);
            continue;
        }
        const double chance = random_uniform(&run->random);
        if (!(now.clock > 0)) {
            is_tip = chance < run->sampling;
            side->species++;
            side->tips += is_tip;
            break;
        }
        if (chance < next->birth_below)
            RETURN_IF_FAILED(give_birth(ctx, run, now, records));
        else if (chance < next->death_below)
            break;
        else if (chance < next->step_up_below)
            now.hidden_class =
                (int16_t)(now.hidden_class + 2 * (chance >= next->step_down_below) - 1);
        else if (chance < next->jump_below)
            RETURN_IF_FAILED(jump(ctx, run, &now, records));
        else
            now.trait = next_trait(process, now.trait, &run->random);
    }
    /* If it died too soon, the jump passes to the last daughter that is waiting. */
    if (now.awaits_jump && process->waiting_count)
        process->waiting[process->waiting_count - 1].awaits_jump = true;
    if (records) record_end(run, now, is_tip);
    return PHYLONN_OK;
}

/* Grows one side from `founder`, but stops once it has a tip and more than `most` species. A side
 * without a tip must go on, since it would be tried again rather than rejected. */
static phylonn_status grow_side(phylonn_context *ctx, simulation *run, growing_lineage founder,
                                int64_t most, bool records, crown_side *side)
{
    event_rates *process = run->workspace.contents;
    *side = (crown_side){.start = run->random};
    process->waiting_count = 0;
    for (growing_lineage now = founder;; now = process->waiting[--process->waiting_count]) {
        RETURN_IF_FAILED(follow_lineage(ctx, run, now, records, side));
        if (side->species > most && side->tips) return PHYLONN_OK;
        if (run->species + side->species > MAX_LIVING) return simulation_exploded(ctx, MAX_LIVING);
        if (!process->waiting_count) return PHYLONN_OK;
    }
}

/* The given jump is on the first side. */
static growing_lineage founder_of(const event_rates *process, int side)
{
    growing_lineage founder = process->founder;
    founder.awaits_jump = side == 0 && process->given_classes != 0;
    return founder;
}

/* Grows a side until an attempt leaves a tip, and adds its size to the run's. */
static phylonn_status count_side(phylonn_context *ctx, simulation *run, growing_lineage founder,
                                 crown_side *side)
{
    const int64_t most = run->max_species ? run->max_species - run->species : INT64_MAX;
    for (;;) {
        const phylonn_status status = grow_side(ctx, run, founder, most, false, side);
        if (status == PHYLONN_OK && !side->tips) {
            RETURN_IF_FAILED(simulation_retry(ctx, run, side->events));
            continue;
        }
        run->work += side->events;
        run->species += side->species;
        run->tips += side->tips;
        return status;
    }
}

/* Grows both sides again as they were counted, and builds the genealogy. */
static phylonn_status record_sides(phylonn_context *ctx, simulation *run, crown_side sides[2])
{
    const event_rates *process = run->workspace.contents;
    run->lineage_count = run->species = run->tips = 0;
    for (int32_t i = 0; i < 2; i++) RETURN_IF_FAILED(lineage_add(ctx, run, i - 1, 1));
    for (int32_t i = 0; i < 2; i++) {
        growing_lineage founder = founder_of(process, i);
        founder.record = i;
        run->lineages[i].first_class = (uint8_t)founder.hidden_class;
        run->random = sides[i].start;
        RETURN_IF_FAILED(grow_side(ctx, run, founder, INT64_MAX, true, &sides[i]));
        run->work += sides[i].events;
        run->species += sides[i].species;
    }
    for (int64_t i = 0; i < run->lineage_count; i++) run->tips += run->lineages[i].is_tip;
    return join_lineages(ctx, run, process->grid.traits > 1);
}

phylonn_status simulate_states_with_jump(phylonn_context *ctx, simulation *run, state_grid grid,
                                         const state_rates *rates, given_jump given)
{
    RETURN_IF_FAILED(lazy_block_open(ctx, &run->workspace, sizeof(event_rates), release_process));
    event_rates *process = run->workspace.contents;
    prepare_process(process, grid, rates, &run->random);
    process->given_clock = clock_age(rates->trend, given.age);
    process->given_classes = given.classes;
    run->is_accepted = false;
    run->tips = run->species = 0;
    crown_side sides[2];
    for (int i = 0; i < 2; i++) {
        const phylonn_status status = count_side(ctx, run, founder_of(process, i), &sides[i]);
        /* A clade that was too much to simulate counts as too large. */
        if (status != PHYLONN_OK) run->tips = run->species = INT64_MAX;
        if (status != PHYLONN_OK || (run->max_species && run->species > run->max_species))
            return status;
    }
    if (!simulation_is_in_bounds(run)) return PHYLONN_OK;
    RETURN_IF_FAILED(record_sides(ctx, run, sides));
    run->is_accepted = true;
    return PHYLONN_OK;
}

phylonn_status simulate_states(phylonn_context *ctx, simulation *run, state_grid grid,
                               const state_rates *rates)
{
    return simulate_states_with_jump(ctx, run, grid, rates, (given_jump){0});
}
