/* Draws who descends from whom, after the counts, and only for the species in the tree. */
#include "diversification/models/simulation.h"

/* Draws the complete tree, by giving each birth and death to a random living lineage. */
static phylonn_status replay_all_lineages(phylonn_context *ctx, simulation *run)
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
    run->is_accepted = true;
    return lineages_to_genealogy(ctx, run);
}

/* Returns how many of `wanted` species, drawn without replacement, are on the first side. */
static int64_t sample_first_side(simulation *run, int64_t wanted)
{
    int64_t first = run->living[0], all = run->species;
    if (wanted == all) return first;
    /* `first` and `all` count the species that have not been drawn yet. */
    for (int64_t drawn = 0; drawn < wanted; drawn++)
        if (random_below(&run->random, all - drawn) < first) first--;
    return run->living[0] - first;
}

/* Going back in time, a birth joins two of k followed lineages with chance k(k-1)/(N(N-1)).
 * Leaves those births in `ages`, and at the end of `events`. */
static void choose_joins(simulation *run, int64_t first_side_tips)
{
    random_stream random = run->random;
    int64_t followed[2] = {first_side_tips, run->tips - first_side_tips};
    count_event *joined = run->events + run->event_count;
    for (int64_t i = run->event_count - 1, open = run->tips - 2; open > 0; i--) {
        count_event birth = run->events[i];
        int64_t k = followed[birth.side], n = birth.after;
        if (random_uniform(&random) * (double)(n * (n - 1)) >= (double)(k * (k - 1))) continue;
        followed[birth.side]--;
        run->ages[open--] = birth.age;
        *--joined = birth;
    }
    run->ages[0] = 1;
    run->random = random;
}

void join_random_pair(simulation *run, int32_t *pool, int64_t count, double age)
{
    const int64_t first = random_below(&run->random, count);
    const int64_t other = random_below(&run->random, count - 1);
    const int32_t taken = pool[first];
    pool[first] = pool[count - 1];
    pool[other] = genealogy_join(&run->joins, taken, pool[other], age);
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
        join_random_pair(run, run->pools[birth->side], followed[birth->side], birth->age);
        followed[birth->side]--;
    }
    genealogy_join(joins, run->pools[0][0], run->pools[1][0], 1);
    return PHYLONN_OK;
}

phylonn_status draw_descent(phylonn_context *ctx, simulation *run)
{
    if (run->kind == TREE_COMPLETE) return replay_all_lineages(ctx, run);
    int64_t first_side_tips = sample_first_side(run, run->tips);
    run->is_accepted = first_side_tips > 0 && first_side_tips < run->tips;
    if (!run->is_accepted) return PHYLONN_OK;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->ages, run->tips));
    choose_joins(run, first_side_tips);
    return run->wants_tree ? join_random_pairs(ctx, run, first_side_tips) : PHYLONN_OK;
}
