/* How far each clade could move over the guide. A fragment can cross edges that are certain among
 * the other sequences, and the likelihoods of those edges' rivals do not show it. */
#include "sequence/infer/compact/guide.h"

#include <math.h>

enum { MOST_PLACES = 256 };

#define MOST_COST 8.0F

static coverage coverage_of(const phylonn_alignment *alignment, int32_t leaf)
{
    const uint32_t unknown = residue_states(alignment->letters, '-');
    coverage found = {0};
    for (int64_t bit = 0; bit < COVERAGE_BITS; bit++) {
        const char residue = alignment_row(alignment, leaf)[bit * alignment->sites / COVERAGE_BITS];
        found.words[bit / 64] |= (uint64_t)(residue_states(alignment->letters, residue) != unknown)
                                 << (bit % 64);
    }
    return found;
}

void guide_find_coverage(const phylonn_alignment *alignment, guide *g)
{
    g->columns = (float)alignment->sites;
    for (guide_node *node = g->nodes; node < g->nodes + g->count; node++)
        node->inside = node->leaf >= 0 ? coverage_of(alignment, node->leaf)
                                       : covered_by_either(g->nodes[node->children[0]].inside,
                                                           g->nodes[node->children[1]].inside);
    for (int32_t i = g->count - 1; i >= 0; i--) {
        guide_node *node = &g->nodes[i];
        node->outside = node->parent < 0 ? coverage_of(alignment, g->first)
                                         : covered_by_either(g->nodes[node->parent].outside,
                                                             g->nodes[node->sister].inside);
    }
}

/* An edge that the clade might hang from. */
typedef struct place {
    int32_t node, before; /* the place that it is reached through, or -1 */
    bool is_climbed;
    coverage behind;
    float distance; /* to its near end, counting only the sites that can tell */
    float weight, beyond;
} place;

typedef struct placement_search {
    guide *g;
    coverage sites;
    float stem, share;
    place places[MOST_PLACES];
    int32_t count;
} placement_search;

/* Returns roughly the log-likelihood that is lost. It is linear in the distance, or square within
 * the stem. */
static float cost_of(const placement_search *j, float distance)
{
    const float faded = (1 + 2 * j->stem) * (1 + 2 * j->stem);
    return j->share * j->g->columns * distance * distance / (distance + j->stem + 1e-9F) / faded;
}

static void offer_place(placement_search *j, place offered)
{
    const float cost = cost_of(j, offered.distance);
    offered.weight = expf(-cost);
    if (cost < MOST_COST && j->count < MOST_PLACES) j->places[j->count++] = offered;
}

static void go_past(placement_search *j, int32_t index)
{
    const place from = j->places[index];
    const guide_node *nodes = j->g->nodes, *node = &nodes[from.node];
    if (from.is_climbed ? node->parent < 0 : node->leaf >= 0) return;
    const coverage telling = covered_by_both(covered_by_both(j->sites, from.behind),
                                             from.is_climbed ? node->outside : node->inside);
    const float distance = from.distance + node->edge.best * covered_share(telling) / j->share;
    const int32_t ways[] = {from.is_climbed ? node->sister : node->children[0],
                            from.is_climbed ? node->parent : node->children[1]};
    const coverage ahead[] = {nodes[ways[0]].inside,
                              from.is_climbed ? nodes[ways[1]].outside : nodes[ways[1]].inside};
    for (int i = 0; i < 2; i++)
        offer_place(j, (place){ways[i], index, i && from.is_climbed,
                               covered_by_either(from.behind, ahead[!i]), distance, 0, 0});
}

/* The first two places are the halves of the edge that it hangs from now. Returns its chance of
 * climbing past the second. */
static float weigh_places(placement_search *j, place first, place second)
{
    j->share = fmaxf(covered_share(j->sites), 0.5F / COVERAGE_BITS);
    j->places[0] = first;
    j->places[1] = second;
    j->count = 2;
    float total = 1;
    for (int32_t i = 0; i < j->count; i++) {
        go_past(j, i);
        total += j->places[i].weight;
    }
    for (const place *at = j->places + j->count - 1; at >= j->places; at--) {
        guide_node *node = &j->g->nodes[at->node];
        if (at->is_climbed)
            node->leaving += at->beyond / total;
        else
            node->entering += at->beyond / total;
        if (at->before < 0) continue;
        j->places[at->before].beyond += at->weight + at->beyond;
        if (!j->places[at->before].is_climbed) node->landing += at->weight / total;
    }
    return j->places[1].beyond / (1 + j->places[1].beyond);
}

void guide_find_placements(guide *g)
{
    placement_search j = {.g = g};
    for (guide_node *node = g->nodes; node < g->nodes + g->count; node++) {
        j.stem = node->edge.best;
        if (node->parent >= 0) {
            j.sites = node->inside;
            node->climbing_chance = weigh_places(
                &j, (place){node->sister, -1, false, g->nodes[node->parent].outside, 0, 0, 0},
                (place){node->parent, -1, true, g->nodes[node->sister].inside, 0, 0, 0});
        } else {
            const int32_t *below = node->children;
            j.sites = node->outside;
            weigh_places(&j, (place){below[0], -1, false, g->nodes[below[1]].inside, 0, 0, 0},
                         (place){below[1], -1, false, g->nodes[below[0]].inside, 0, 0, 0});
        }
    }
    g->disorder = 0;
    for (const guide_node *node = g->nodes; node < g->nodes + g->count; node++)
        g->disorder += (node->entering + node->leaving) / (float)g->count;
}
