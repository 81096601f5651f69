#include "diversification/lineages/state_tree.h"

#include "core/memory.h"
#include "os/system.h"

#include <math.h>

void state_tree_release(state_tree *tree)
{
    binary_tree_release(&tree->binary);
    mem_free(tree->states.of_node);
    tree_sampling_release(&tree->sampling);
    mem_free(tree->zones);
    mem_free(tree->branches);
    mem_free(tree->slots);
}

/* Returns the place of a tip's state among those of its zone, and adds it if it is new. */
static int32_t observe(zone_branches *zone, int state)
{
    int32_t place = 0;
    while (place < zone->observation_count && zone->observations[place] != state) place++;
    if (place == zone->observation_count) zone->observations[zone->observation_count++] = state;
    return place;
}

static void add_branch(state_tree *tree, int32_t node)
{
    const binary_node *own = &tree->binary.nodes[node];
    zone_branches *zone = &tree->zones[tree->sampling.zone_of[node]];
    state_branch *branch = &tree->branches[zone->first + zone->count++];
    const double parent_age = fmin(tree->binary.nodes[own->parent].age / tree->crown_age, 1);
    *branch = (state_branch){.age = fmin(own->age / tree->crown_age, 1),
                             .parent_age = parent_age,
                             .node = node,
                             .children = {own->second < 0 ? -1 : node + 1, own->second},
                             .is_at_root = own->parent == 0};
    zone->oldest = fmax(zone->oldest, parent_age);
    if (own->second >= 0) {
        tree->split_ages += branch->age;
        zone->inner_length += parent_age - branch->age;
        return;
    }
    zone->oldest_tip = fmax(zone->oldest_tip, parent_age);
    branch->observation =
        observe(zone, tree->states.count ? tree->states.of_node[node] : UNKNOWN_STATE);
}

static void list_branches(state_tree *tree)
{
    const int64_t zones = tree->sampling.zone_count;
    tree->split_ages = 0;
    memset(tree->zones, 0, (size_t)zones * sizeof *tree->zones);
    for (int32_t node = 1; node < tree->binary.count; node++)
        tree->zones[tree->sampling.zone_of[node]].count++;
    for (int64_t zone = zones - 1, first = 0; zone >= 0; zone--) {
        const int64_t count = tree->zones[zone].count;
        tree->zones[zone] = (zone_branches){.first = first};
        first += count;
    }
    for (int32_t node = (int32_t)tree->binary.count - 1; node > 0; node--) add_branch(tree, node);
    tree->zones[0].oldest = 1;
}

/* Few nodes wait for their parents at once, so a few places keep their densities in the cache.
 * `spare` is room for a list of the places that are free. */
static void assign_slots(state_tree *tree, int32_t *spare)
{
    int64_t spare_count = 0;
    tree->slot_count = 0;
    for (int64_t i = 0; i < tree->binary.count - 1; i++) {
        const state_branch *branch = &tree->branches[i];
        for (int side = 0; side < 2 && branch->children[0] >= 0; side++)
            spare[spare_count++] = tree->slots[branch->children[side]];
        tree->slots[branch->node] =
            spare_count ? spare[--spare_count] : (int32_t)tree->slot_count++;
    }
}

phylonn_status state_tree_fill(phylonn_context *ctx, const clade_data *clade, int64_t position,
                               observation_source from, state_tree *tree)
{
    if (clade->tree->shapeless)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "branching times alone cannot show how lineages differ; give the tree");
    if (clade->dated->tips > MOST_STATE_TREE_TIPS)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "the tree has more than the limit of %d tips for rates that differ between "
                        "lineages; analyse its parts with the option clade",
                        MOST_STATE_TREE_TIPS);
    binary_tree *binary = &tree->binary;
    RETURN_IF_FAILED(binary_tree_fill(ctx, clade->tree, clade->dated, binary));
    tree->source = clade->tree;
    tree->crown_age = binary->nodes[0].age;
    tree->states.count = 0;
    if (from.trait)
        RETURN_IF_FAILED(
            tip_states_find(ctx, from.trait, clade->tree, binary, position, &tree->states));
    if (from.trait && from.state_count)
        RETURN_IF_FAILED(tip_states_widen(ctx, binary, from.state_count, &tree->states));
    RETURN_IF_FAILED(tree_sampling_find(ctx, from.sampling, clade->tree, binary, &tree->states,
                                        clade->species, &tree->sampling));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, tree->zones, tree->sampling.zone_count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, tree->branches, binary->count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, tree->slots, 2 * binary->count));
    list_branches(tree);
    assign_slots(tree, tree->slots + binary->count);
    return PHYLONN_OK;
}

double likelihood_offset(const state_tree *tree, bool of_times)
{
    const double tips = (double)tree->binary.tips;
    return (of_times ? os_log_gamma(tips) : 0) - (tips - 2) * log(tree->crown_age);
}
