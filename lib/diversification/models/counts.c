/* Where species are all alike, only their number on each side of the crown needs simulating.
 * Counting by side ends a run as soon as a crown lineage dies. descent.c then draws the tree. */
#include "diversification/models/simulation.h"

#include <math.h>

enum { EVENTS_PER_BLOCK = 512 };

typedef enum count_outcome { COUNTING, SURVIVED, SIDE_DIED } count_outcome;

static phylonn_status tabulate_rates(phylonn_context *ctx, simulation *run, rate_function rates,
                                     int64_t *known, int64_t wanted)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->rates, wanted));
    for (; *known < wanted; ++*known) {
        double living = (double)*known, found[2];
        rates(run->model, run->parameters, 0, living, found);
        const double birth = found[0], total = birth + found[1];
        run->rates[*known] =
            total > 0 ? (count_rates){1 / (total * living), (uint64_t)(birth / total * 0x1p32)}
                      : (count_rates){1e300, 0};
    }
    return PHYLONN_OK;
}

/* Simulates up to a block of events, while fewer than `known` species live. This loop is most of
 * the cost of training data, so it has no branch that chance decides. */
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
        /* The low half of the bits chooses between birth and death, and the high half the side. */
        uint64_t bits = random_bits(&random);
        bool is_birth = (bits & UINT32_MAX) < rates[living].birth_below;
        bool on_first = (int64_t)((bits >> 32) * (uint64_t)living >> 32) < first;
        /* `change` is 1 or -1, and `mask` is all ones if the event is on the first side. */
        int64_t change = 2 * (int64_t)is_birth - 1, mask = -(int64_t)on_first;
        living += change;
        first += change & mask;
        int64_t after = (first & mask) | ((living - first) & ~mask);
        *next = (count_event){age, (int32_t)after, !on_first, is_birth};
        next += is_birth | keeps_deaths; /* Otherwise the next event overwrites this one. */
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
    return draw_descent(ctx, run);
}

phylonn_status simulate_survivors(phylonn_context *ctx, simulation *run, double odds,
                                  odds_inverse age_at_odds)
{
    double species = 0;
    for (int side = 0; side < 2; side++) {
        double tips = 1 + floor(-log(random_uniform(&run->random)) / log1p(1 / odds));
        if (run->given_species) /* Every division between the sides is then equally likely. */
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
    /* Each step draws the largest of the remaining uniform variates, so the ages come sorted. */
    double log_rank = 0;
    for (int64_t i = 0; i < births; i++) {
        log_rank -= random_exponential(&run->random, &run->exponential) / (double)(births - i);
        double below = expm1(log_rank);
        const uint8_t side = random_below(&run->random, births - i) < unplaced_first ? 0 : 1;
        unplaced_first -= 1 - side;
        counts[side]++;
        double age = age_at_odds(run, (1 + below) * odds / (1 - below * odds), &cursor);
        run->events[i] = (count_event){MIN(age, 1.0), counts[side], side, true};
    }
    return draw_descent(ctx, run);
}
