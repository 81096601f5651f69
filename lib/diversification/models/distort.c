/* Simulates a clade, and then distorts its recent splits as recent.h describes.
 *
 * The work is done on a list of the splits, oldest first. The crown splits lineage 0, and split i
 * starts lineage i + 1. If the simulator gave only ages, each split falls on a random lineage. */
#include "diversification/models/simulation.h"

#include <math.h>
#include <stdlib.h>

/* A clade that loses splits may really be this many times as large as the prior's bound. */
enum { MOST_HIDDEN_FACTOR = 4 };

enum { UNSEEN = -1 };

/* Puts older splits first, and a parent before a child of the same age. Until the splits are
 * sorted, `lineage` holds the node. */
static int compare_splits(const void *first, const void *second)
{
    const lineage_split *left = first, *right = second;
    if (left->age != right->age) return left->age < right->age ? 1 : -1;
    return right->lineage - left->lineage;
}

static phylonn_status list_true_splits(phylonn_context *ctx, simulation *run)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->true_splits, run->tips));
    lineage_split *splits = run->true_splits;
    const genealogy *joins = &run->joins;
    if (!joins->count) {
        for (int64_t i = 0; i + 1 < run->tips; i++)
            splits[i] = (lineage_split){run->ages[i], (int32_t)random_below(&run->random, i + 1)};
        return PHYLONN_OK;
    }
    int32_t count = 0;
    for (int32_t node = 0; node < joins->count; node++)
        if (joins->nodes[node].children[0] >= 0)
            splits[count++] = (lineage_split){joins->nodes[node].age, node};
    qsort(splits, (size_t)count, sizeof *splits, compare_splits);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->pools[0], joins->count));
    int32_t *lineage_of = run->pools[0];
    lineage_of[joins->count - 1] = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t node = splits[i].lineage, *children = joins->nodes[node].children;
        splits[i].lineage = lineage_of[children[0]] = lineage_of[node];
        lineage_of[children[1]] = i + 1;
    }
    return PHYLONN_OK;
}

/* Records a split that is seen. `run->tips` counts the lineages that are seen so far. */
static phylonn_status see_split(phylonn_context *ctx, simulation *run, double age, int32_t parent)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->seen_splits, run->tips));
    run->seen_splits[run->tips++ - 1] = (lineage_split){age, parent};
    return PHYLONN_OK;
}

/* Adds the false splits between two ages. */
static phylonn_status add_excess(phylonn_context *ctx, simulation *run, double from, double to)
{
    const distortion *excess = &run->distortion;
    if (excess->kind != DISTORTION_EXCESS) return PHYLONN_OK;
    for (double age = MIN(from, excess->age); age > to;) {
        const double rate = (double)run->tips * excess->strength / excess->age;
        age -= random_exponential(&run->random, &run->exponential) / rate;
        if (age > to)
            RETURN_IF_FAILED(
                see_split(ctx, run, age, (int32_t)random_below(&run->random, run->tips)));
    }
    return PHYLONN_OK;
}

/* Decides whether the next split of a lineage that is seen is seen too. */
static bool is_seen(simulation *run, double age)
{
    const distortion *drawn = &run->distortion;
    if (run->tips == 1 || drawn->kind == DISTORTION_EXCESS) return true;
    if (drawn->kind == DISTORTION_GAP) return age >= drawn->age;
    if (drawn->kind == DISTORTION_COUNTED)
        return run->tips < sampled_tips(drawn->strength, run->species);
    if (drawn->is_delay) return random_uniform(&run->random) > exp(-age / drawn->age);
    return random_uniform(&run->random) > (1 - drawn->strength) * thinning_reach(drawn->age, age);
}

/* Lists the splits that are seen, and sets `tips`. At a split that is not seen, one daughter is
 * lost with all her descendants. */
static phylonn_status list_seen_splits(phylonn_context *ctx, simulation *run)
{
    const int64_t count = run->tips - 1;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->pools[0], run->tips));
    int32_t *seen_as = run->pools[0];
    seen_as[0] = 0;
    run->tips = 1;
    for (int64_t i = 0; i < count; i++) {
        const lineage_split split = run->true_splits[i];
        const int32_t parent = seen_as[split.lineage];
        seen_as[i + 1] = UNSEEN;
        if (parent != UNSEEN && is_seen(run, split.age)) {
            seen_as[i + 1] = (int32_t)run->tips;
            RETURN_IF_FAILED(see_split(ctx, run, split.age, parent));
        } else if (random_bits(&run->random) & 1) {
            seen_as[i + 1] = parent;
            seen_as[split.lineage] = UNSEEN;
        }
        const double next_age = i + 1 < count ? run->true_splits[i + 1].age : 0;
        RETURN_IF_FAILED(add_excess(ctx, run, split.age, next_age));
    }
    return PHYLONN_OK;
}

/* Replaces the run's ages, and its tree if one is wanted, by those that are seen. */
static phylonn_status keep_seen_tree(phylonn_context *ctx, simulation *run)
{
    const lineage_split *splits = run->seen_splits;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->ages, run->tips));
    for (int64_t i = 0; i + 1 < run->tips; i++) run->ages[i] = splits[i].age;
    run->joins.count = 0;
    if (!run->wants_tree) return PHYLONN_OK;
    RETURN_IF_FAILED(genealogy_begin(ctx, &run->joins, run->tips));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->pools[0], run->tips));
    int32_t *node_of = run->pools[0];
    for (int64_t i = 0; i < run->tips; i++) node_of[i] = genealogy_tip(&run->joins, 0);
    for (int64_t i = run->tips - 2; i >= 0; i--) {
        int32_t *node = &node_of[splits[i].lineage];
        *node = genealogy_join(&run->joins, *node, node_of[i + 1], splits[i].age);
    }
    return PHYLONN_OK;
}

/* Simulates the clade before its distortion. The bounds on size are for the tree that is seen, so
 * this clade gets looser ones. */
static phylonn_status simulate_true_clade(phylonn_context *ctx, simulation *run)
{
    const distortion_kind kind = run->distortion.kind;
    const double sampling = run->sampling;
    const int64_t min_tips = run->min_tips, max_species = run->max_species;
    if (kind == DISTORTION_GAP || kind == DISTORTION_THINNED)
        run->max_species *= MOST_HIDDEN_FACTOR;
    if (kind == DISTORTION_EXCESS) run->min_tips = parts_of(min_tips, 2);
    if (kind == DISTORTION_COUNTED) run->sampling = 1;
    const phylonn_status status = run->model->type->simulate(ctx, run);
    run->sampling = sampling;
    run->min_tips = min_tips;
    run->max_species = max_species;
    return status;
}

phylonn_status simulate_distorted(phylonn_context *ctx, simulation *run)
{
    RETURN_IF_FAILED(simulate_true_clade(ctx, run));
    if (!run->is_accepted || run->distortion.kind == DISTORTION_NONE) return PHYLONN_OK;
    const double species_per_tip = (double)run->species / (double)run->tips;
    RETURN_IF_FAILED(list_true_splits(ctx, run));
    RETURN_IF_FAILED(list_seen_splits(ctx, run));
    /* Species that nobody has told apart are missing from the count too. */
    if (run->distortion.kind != DISTORTION_COUNTED)
        run->species = llround(species_per_tip * (double)run->tips);
    run->is_accepted = simulation_is_in_bounds(run);
    return run->is_accepted ? keep_seen_tree(ctx, run) : PHYLONN_OK;
}
