/* Where species are all alike, only their number on each side of the crown needs simulating.
 * Who descends from whom is drawn afterwards, and only for the species in the tree. */
#include "core/memory.h"
#include "model/simulation.h"

#include <math.h>

enum { EVENTS_PER_BLOCK = 512 };

typedef enum count_outcome { COUNTING, SURVIVED, SIDE_DIED } count_outcome;

static phylonn_status tabulate_rates(phylonn_context *ctx, simulation *run, rate_function rates,
                                     int64_t *known, int64_t wanted)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->rates, wanted));
    for (; *known < wanted; ++*known) {
        double living = (double)*known, birth, death;
        rates(run, living, &birth, &death);
        double total = birth + death;
        run->rates[*known] =
            total > 0 ? (count_rates){1 / (total * living), (uint64_t)(birth / total * 0x1p32)}
                      : (count_rates){1e300, 0};
    }
    return PHYLONN_OK;
}

/* Up to a block of events, while fewer than `known` species live. This loop is most of the cost
 * of training data, so it has no branch that chance decides. */
static count_outcome count_block(simulation *run, int64_t known, double *clock, int64_t *events)
{
    random_stream random = run->random;
    const count_rates *rates = run->rates;
    const bool keeps_deaths = run->kind == TREE_COMPLETE;
    count_event *next = run->events + run->event_count;
    int64_t first = run->living[0], living = first + run->living[1], done = 0;
    double age = *clock;
    count_outcome outcome = COUNTING;
    for (; done < EVENTS_PER_BLOCK && living < known; done++) {
        age -= random_exponential(&random, &run->exponential) * rates[living].mean_wait;
        if (age <= 0) {
            outcome = SURVIVED;
            break;
        }
        uint64_t bits = random_bits(&random);
        bool is_birth = (bits & UINT32_MAX) < rates[living].birth_below;
        bool on_first = (int64_t)((bits >> 32) * (uint64_t)living >> 32) < first;
        int64_t change = 2 * (int64_t)is_birth - 1, mask = -(int64_t)on_first;
        living += change;
        first += change & mask;
        int64_t after = (first & mask) | ((living - first) & ~mask);
        *next = (count_event){age, (int32_t)after, !on_first, is_birth};
        next += is_birth | keeps_deaths;
        if (after == 0) {
            outcome = SIDE_DIED;
            break;
        }
    }
    run->random = random;
    run->event_count = next - run->events;
    run->living[0] = first;
    run->living[1] = living - first;
    *clock = age;
    *events += done;
    return outcome;
}

phylonn_status replay_all_lineages(phylonn_context *ctx, simulation *run)
{
    run->lineage_count = 0;
    for (int32_t side = 0; side < 2; side++) {
        RETURN_IF_FAILED(lineage_add(ctx, run, side - 1, 1));
        RETURN_IF_FAILED(MEM_RESERVE(ctx, run->pools[side], 1));
        run->pools[side][0] = side;
    }
    for (const count_event *event = run->events; event < run->events + run->event_count; event++) {
        RETURN_IF_FAILED(MEM_RESERVE(ctx, run->pools[event->side], event->after));
        int32_t *pool = run->pools[event->side];
        int64_t chosen = random_below(&run->random, event->after + (event->is_birth ? -1 : 1));
        if (event->is_birth) {
            pool[event->after - 1] = (int32_t)run->lineage_count;
            RETURN_IF_FAILED(lineage_add(ctx, run, pool[chosen], event->age));
        } else {
            run->lineages[pool[chosen]].died = event->age;
            pool[chosen] = pool[event->after];
        }
    }
    for (int64_t i = 0; i < run->lineage_count; i++) run->lineages[i].is_tip = true;
    run->tips = run->lineage_count;
    run->kept = true;
    return lineages_to_genealogy(ctx, run);
}

phylonn_status simulate_counts(phylonn_context *ctx, simulation *run, rate_function rates)
{
    /* A clade at twice a prior's bound does not come back within it. */
    const int64_t most = run->max_species ? 2 * run->max_species : MAX_LIVING;
    int64_t known = 2, events = 0;
    double age = 1;
    for (count_outcome outcome = SIDE_DIED; outcome != SURVIVED;) {
        if (outcome == SIDE_DIED) {
            RETURN_IF_FAILED(simulation_retry(ctx, run, events));
            run->living[0] = run->living[1] = 1;
            run->event_count = events = 0;
            age = 1;
        }
        int64_t living = run->living[0] + run->living[1];
        if (living > most || events > MAX_RUN_EVENTS) run->work += events;
        if (living > most)
            return simulation_exploded(ctx, run->max_species ? run->max_species : most);
        if (events > MAX_RUN_EVENTS) return simulation_too_long(ctx);
        if (living >= known)
            RETURN_IF_FAILED(tabulate_rates(ctx, run, rates, &known, living + 16 + living / 8));
        RETURN_IF_FAILED(MEM_RESERVE(ctx, run->events, run->event_count + EVENTS_PER_BLOCK));
        outcome = count_block(run, known, &age, &events);
    }
    run->work += events;
    if (!simulation_admits(run, run->living[0] + run->living[1])) return PHYLONN_OK;
    return run->kind == TREE_COMPLETE ? replay_all_lineages(ctx, run) : coalesce_counts(ctx, run);
}

phylonn_status simulate_survivors(phylonn_context *ctx, simulation *run, double odds,
                                  odds_inverse age_at_odds)
{
    double species = 0;
    for (int side = 0; side < 2; side++) {
        double tips = 1 + floor(-log(random_uniform(&run->random)) / log1p(1 / odds));
        if (run->given_species) /* then every split between the sides is as likely */
            tips = side ? (double)run->given_species - species
                        : (double)(1 + random_below(&run->random, run->given_species - 1));
        species += tips;
        if (!(species <= MAX_LIVING)) return simulation_exploded(ctx, MAX_LIVING);
        run->living[side] = (int64_t)tips;
    }
    if (!simulation_admits(run, (int64_t)species)) return PHYLONN_OK;

    int64_t births = run->species - 2, unplaced_first = run->living[0] - 1, cursor = 0;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->events, births));
    run->event_count = births;
    run->work += births;
    int32_t counts[2] = {1, 1};
    double log_rank = 0; /* of the largest of the remaining uniforms, so the ages come sorted */
    for (int64_t i = 0; i < births; i++) {
        log_rank -= random_exponential(&run->random, &run->exponential) / (double)(births - i);
        double below = expm1(log_rank);
        uint8_t side = random_below(&run->random, births - i) >= unplaced_first;
        unplaced_first -= !side;
        double age = age_at_odds(run, (1 + below) * odds / (1 - below * odds), &cursor);
        run->events[i] = (count_event){MIN(age, 1.0), ++counts[side], side, true};
    }
    return coalesce_counts(ctx, run);
}

/* How many of `wanted` species, drawn without replacement, are on the first side. */
static int64_t sample_first_side(simulation *run, int64_t wanted)
{
    int64_t first = run->living[0], all = run->species;
    if (wanted == all) return first;
    for (; wanted > 0; wanted--) first -= random_below(&run->random, all--) < first;
    return run->living[0] - first;
}

/* Going back in time, a birth joins two of k followed lineages with chance k(k-1)/(N(N-1)).
 * Leaves those births in `ages`, and at the end of `events`. */
static void choose_joins(simulation *run, int64_t first_side_tips)
{
    random_stream random = run->random;
    int64_t followed[2] = {first_side_tips, run->tips - first_side_tips};
    count_event *kept = run->events + run->event_count;
    for (int64_t i = run->event_count - 1, open = run->tips - 2; open > 0; i--) {
        count_event birth = run->events[i];
        int64_t k = followed[birth.side], n = birth.after;
        if (random_uniform(&random) * (double)(n * (n - 1)) >= (double)(k * (k - 1))) continue;
        followed[birth.side]--;
        run->ages[open--] = birth.age;
        *--kept = birth;
    }
    run->ages[0] = 1;
    run->random = random;
}

static phylonn_status join_random_pairs(phylonn_context *ctx, simulation *run,
                                        int64_t first_side_tips)
{
    genealogy *joins = &run->joins;
    RETURN_IF_FAILED(genealogy_begin(ctx, joins, run->tips));
    int64_t followed[2] = {first_side_tips, run->tips - first_side_tips};
    for (int side = 0; side < 2; side++) {
        RETURN_IF_FAILED(MEM_RESERVE(ctx, run->pools[side], followed[side]));
        for (int64_t i = 0; i < followed[side]; i++) run->pools[side][i] = genealogy_tip(joins, 0);
    }
    for (int64_t i = 1; i <= run->tips - 2; i++) {
        const count_event *birth = &run->events[run->event_count - i];
        int32_t *pool = run->pools[birth->side];
        int64_t left = --followed[birth->side], one = random_below(&run->random, left + 1);
        int32_t taken = pool[one];
        pool[one] = pool[left];
        int64_t other = random_below(&run->random, left);
        pool[other] = genealogy_join(joins, taken, pool[other], birth->age);
    }
    genealogy_join(joins, run->pools[0][0], run->pools[1][0], 1);
    return PHYLONN_OK;
}

phylonn_status coalesce_counts(phylonn_context *ctx, simulation *run)
{
    int64_t first_side_tips = sample_first_side(run, run->tips);
    run->kept = first_side_tips > 0 && first_side_tips < run->tips;
    if (!run->kept) return PHYLONN_OK;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->ages, run->tips));
    choose_joins(run, first_side_tips);
    return run->wants_tree ? join_random_pairs(ctx, run, first_side_tips) : PHYLONN_OK;
}
