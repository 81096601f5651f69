#include "sequence/infer/compact/features.h"

#include <math.h>
#include <string.h>

#define CERTAIN 30.0F /* the lead of an edge that has no rival */

static float within(float x, float low, float high)
{
    return x > low ? (x < high ? x : high) : low;
}

static float softened(float x)
{
    return copysignf(logf(1 + within(fabsf(x), 0, 400)), x) / 2;
}

static float clipped(float x)
{
    return within(x, -6, 6) / 3;
}

/* Returns a length as the number of changes expected on it. The next function scales the length
 * itself. */
static float changes(const guide *g, float length)
{
    return softened(length * g->sites);
}

static float saturation(float length)
{
    return logf(within(length, 1e-3F, 20)) / 2 + 1;
}

/* Returns a measure of the missing data, which is 0 where nothing is missing. */
static float lack(const guide *g, coverage sites)
{
    return -logf((covered_share(sites) * g->columns / g->sites + 0.02F) / 1.02F) / 2;
}

/* Scales a chance or a count, which matters even when it is small. */
static float rarity(float expected)
{
    return logf(1 + 200 * within(expected, 0, 4)) / 3;
}

static float *add_context(const guide *g, float *f)
{
    *f++ = logf(within((float)g->leaves, 4, 64) / 20);
    *f++ = logf(within(g->sites, 40, 2000) / 300);
    *f++ = logf(within(g->alpha, 0.1F, 8));
    *f++ = saturation(g->diameter);
    *f++ = changes(g, g->length / (float)g->count);
    *f++ = logf(within(g->unevenness, 0.05F, 20));
    *f++ = rarity(g->disorder);
    *f++ = logf(within(g->columns / g->sites, 1, 6));
    return f;
}

/* Returns the log odds of a node's edge against its better rival. */
static float lead_of(const guide_node *node)
{
    if (node->leaf >= 0 || node->parent < 0) return CERTAIN;
    return -fmaxf(node->rivals[0].evidence, node->rivals[1].evidence);
}

/* Returns the evidence against a clade's leaving the node's edge by itself. */
static float cost_ahead(const guide_node *node, const open_clade *clade)
{
    if (node->parent < 0) return CERTAIN;
    if (clade->side != BOTH_SIDES) return -node->rivals[clade->side].evidence;
    return -(node->rivals[0].evidence + node->rivals[1].evidence) / 2;
}

enum { SPLIT_FEATURES = 11 };

/* Describes the split that the pair would make, against the other two arrangements of its edge. */
static float *add_split(const walk *w, uint64_t key, float *f)
{
    const guide_node *owner;
    const edge_belief *own = guide_belief_in(w->guide, (origin){key, w->at}, &owner);
    if (!own) return f + SPLIT_FEATURES;
    const bool is_guides = own == &owner->edge;
    const int better = owner->rivals[1].evidence > owner->rivals[0].evidence;
    const edge_belief *other_rival =
        own == &owner->rivals[0] ? &owner->rivals[1] : &owner->rivals[0];
    const edge_belief *others[] = {is_guides ? &owner->rivals[better] : &owner->edge,
                                   is_guides ? &owner->rivals[!better] : other_rival};
    *f++ = is_guides;
    *f++ = (float)(!is_guides);
    for (int i = 0; i < 2; i++) {
        *f++ = softened(own->evidence - others[i]->evidence);
        *f++ = clipped(own->evidence - others[i]->evidence);
        *f++ = softened(own->likelihood - others[i]->likelihood);
    }
    *f++ = changes(w->guide, own->best);
    *f++ = changes(w->guide, own->deviation);
    *f++ = softened(own->best / own->deviation);
    return f;
}

static float *add_clade(const walk *w, const open_clade *clade, float *f)
{
    *f++ = logf(within((float)clade->size, 1, 50)) / 2;
    *f++ = (float)(clade->side == BOTH_SIDES);
    *f++ = softened((float)MIN(clade->refusals, 20));
    *f++ = (float)MIN(clade->strayed, 5) / 2;
    *f++ = softened(clade->cost);
    *f++ = changes(w->guide, clade->distance);
    *f++ = changes(w->guide, clade->stem);
    *f++ = softened(cost_ahead(&w->guide->nodes[w->at], clade));
    return f;
}

/* Describes the other clades at this node, as rival sisters. */
static float *add_company(const walk *w, height pair, float *f)
{
    const guide_node *node = &w->guide->nodes[w->at];
    float least_cost = CERTAIN, most_cost = 0, least_ahead = CERTAIN, gap = 0, size = 1;
    int32_t partners = 0;
    for (int32_t i = w->first; i < w->end; i++) {
        const open_clade *other = &w->clades[i];
        if (i == w->asked || i == w->partner) continue;
        const bool is_unmet = i > w->asked || (i > w->partner && walk_next_partner(w, i) == i);
        partners += is_unmet && i < w->asked;
        if (is_unmet) least_cost = MIN(least_cost, other->cost);
        most_cost = MAX(most_cost, other->cost);
        least_ahead = MIN(least_ahead, cost_ahead(node, other));
        gap += height_gap(other->top, pair) / (float)(w->end - w->first - 2);
        size += (float)other->size;
    }
    const int32_t count = MIN(w->end - w->first, MOST_OPEN_CLADES);
    *f++ = (float)(count == 2);
    *f++ = logf((float)count / 2);
    *f++ = (float)MIN(partners, 6) / 2;
    *f++ = (float)MIN(w->end - w->asked - 1, 6) / 2;
    *f++ = softened(least_cost);
    *f++ = softened(most_cost);
    *f++ = softened(least_ahead);
    *f++ = clipped(2 * gap);
    *f++ = logf(MIN(size, 50)) / 2;
    return f;
}

/* Describes the edges that a clade left over here would meet next. */
static float *add_above(const walk *w, height pair, float *f)
{
    const guide *g = w->guide;
    const guide_node *node = &g->nodes[w->at];
    *f++ = node->holds_midpoint;
    *f++ = node->is_midpoint;
    *f++ = (float)(node->parent < 0);
    *f++ = changes(g, node->edge.best);
    *f++ = clipped(lead_of(node));
    *f++ = saturation(pair.mean);
    if (node->parent < 0) return f + 9;
    const guide_node *sister = &g->nodes[node->sister], *parent = &g->nodes[node->parent];
    *f++ = clipped(2 * height_gap(node->beside, height_above(pair, &node->edge)));
    *f++ = softened(lead_of(parent));
    *f++ = softened(lead_of(sister));
    *f++ = changes(g, parent->edge.best);
    *f++ = changes(g, sister->edge.best);
    *f++ = logf(within((float)sister->size, 1, 50)) / 2;
    *f++ = sister->holds_midpoint;
    *f++ = (float)(w->counts[node->sister] == 1);
    *f++ = (float)(w->counts[node->sister] > 1);
    return f;
}

/* Describes the data that the pair shares, and the clades that could come between them. */
static float *add_placement(const walk *w, const open_clade *a, const open_clade *b, float *f)
{
    const guide *g = w->guide;
    const guide_node *node = &g->nodes[w->at];
    const coverage both = covered_by_both(a->sites, b->sites),
                   next = node->parent < 0 ? node->outside : g->nodes[node->sister].inside;
    for (int i = 0; i < 2; i++) {
        const open_clade *clade = i ? b : a;
        *f++ = lack(g, clade->sites);
        *f++ = lack(g, covered_by_both(clade->sites, next));
        *f++ = rarity(clade->climbing_chance);
        *f++ =
            rarity(g->nodes[node->children[clade->side == BOTH_SIDES ? i : clade->side]].landing);
    }
    *f++ = lack(g, both);
    *f++ = lack(g, covered_by_both(both, next));
    *f++ = lack(g, node->parent < 0 ? next : g->nodes[node->parent].outside);
    *f++ = rarity(node->entering);
    *f++ = rarity(node->leaving);
    *f++ = rarity(g->nodes[node->children[0]].entering + g->nodes[node->children[1]].entering);
    return f;
}

void question_features(const walk *w, float *features)
{
    const open_clade *a = &w->clades[w->asked], *b = &w->clades[w->partner];
    const height pair = height_of_both(a->top, b->top);
    memset(features, 0, QUESTION_FEATURES * sizeof *features);
    float *f = add_context(w->guide, features);
    f = add_split(w, a->key ^ b->key, f);
    f = add_clade(w, a, f);
    f = add_clade(w, b, f);
    f = add_company(w, pair, f);
    f = add_above(w, pair, f);
    f = add_placement(w, a, b, f);
    *f++ = clipped(2 * height_gap(a->top, b->top));
    *f++ = clipped(2 * fabsf(height_gap(a->top, b->top)));
    *f++ = clipped(a->cost + b->cost);
    /* Sisters with few leaves between them are the likelier under a birth-death prior. */
    *f++ = logf(within((float)(a->size + b->size - 1), 1, 60)) / 2;
    *f++ = saturation(a->stem);
    *f++ = saturation(b->stem);
    const guide_node *node = &w->guide->nodes[w->at];
    *f = (float)(node->holds_midpoint && !node->is_midpoint);
}

static length_scale scale_of(const guide *g, float mean, float variance)
{
    const float centre = cbrtf(mean);
    return (length_scale){centre, cbrtf(mean + sqrtf(variance + mean * mean / g->sites)) - centre};
}

/* Describes the guide's edges around a node's, and how much of them the tree lacks. */
static float *add_neighbours(const walk *w, const guide_node *node, const edge_belief *own,
                             float *f)
{
    const int32_t around[] = {node->children[0], node->children[1], node->sister, node->parent};
    float lost = 0;
    for (int i = 0; i < 4; i++, f += 2) {
        if (around[i] < 0) continue;
        const edge_belief *edge = &w->guide->nodes[around[i]].edge;
        f[0] = changes(w->guide, edge->best);
        f[1] = clipped(logf(edge->deviation / own->deviation));
        if (w->counts[around[i]] > 1) lost += edge->mean;
    }
    *f++ = softened(4 * lost / own->deviation);
    return f;
}

static float *add_clock(const guide *g, const guide_node *node, float *f)
{
    const height top = height_above(node->below, &node->edge);
    const float variance = node->edge.deviation * node->edge.deviation,
                pull = (node->beside.mean - top.mean) * node->edge.deviation /
                       (top.variance + node->beside.variance);
    *f++ = node->is_midpoint;
    *f++ = node->holds_midpoint;
    *f++ = clipped(2 * height_gap(node->beside, top));
    *f++ = node->is_midpoint ? 0 : clipped(4 * pull);
    *f++ = sqrtf(variance / (top.variance + node->beside.variance));
    *f++ = within(node->below.mean / g->diameter, 0, 1) * 2;
    *f++ = within(node->beside.mean / g->diameter, 0, 1) * 2;
    *f++ = within(node->edge.best / g->diameter, 0, 1) * 2;
    *f++ = saturation(node->below.mean);
    return f;
}

/* Makes up a fit for a split that the guide never fitted, from the longer of the edges below its
 * node that it breaks.
 */
static const edge_belief *stand_in(const walk *w, const guide_node *node, edge_belief *made)
{
    *made = (edge_belief){.evidence = -CERTAIN};
    for (int i = 0; i < 2; i++)
        if (w->counts[node->children[i]] > 1)
            made->mean = fmaxf(made->mean, w->guide->nodes[node->children[i]].edge.deviation);
    made->deviation = made->mean;
    return made;
}

length_scale edge_features(const walk *w, int32_t node, float *features)
{
    const guide *g = w->guide;
    memset(features, 0, EDGE_FEATURES * sizeof *features);
    float *f = add_context(g, features);
    *f++ = changes(g, g->diameter / 4);
    *f++ = logf(within(g->length / g->diameter, 1, 20)) - 1;
    *f++ = softened(g->total_variance * g->sites / (g->length * g->length));
    *f++ = (float)(node == w->tree.count - 1);
    if (node == w->tree.count - 1) return scale_of(g, g->length, g->total_variance);
    const guide_node *owner;
    edge_belief made;
    const edge_belief *own = guide_belief_in(g, w->origins[node], &owner);
    *f++ = (float)(node < g->leaves);
    *f++ = (float)(own == &owner->edge);
    *f++ = (float)(!own);
    if (!own) own = stand_in(w, owner, &made);
    *f++ = changes(g, own->mean);
    *f++ = saturation(own->mean);
    *f++ = softened(own->best / own->deviation);
    *f++ = clipped(4 * (own->best - own->mean) / own->deviation);
    *f++ = softened(own->deviation * own->deviation * g->sites / own->mean - 1);
    *f++ = softened(own == &owner->edge ? lead_of(owner) : own->evidence);
    *f++ = logf(within((float)MIN(owner->size, g->leaves - owner->size), 1, 32)) / 2;
    *f++ = clipped(logf(own->mean * (float)g->count / g->length));
    *f++ = own->mean * g->sites < 3 ? own->mean * g->sites - 3 : 0;
    *f++ = lack(g, owner->inside);
    *f++ = lack(g, covered_by_both(owner->inside, owner->outside));
    *f++ = owner->parent < 0
               ? 0
               : lack(g, covered_by_both(owner->inside, g->nodes[owner->sister].inside));
    *f++ = rarity(owner->entering + owner->leaving);
    *f++ = rarity(owner->landing);
    *f++ = rarity(owner->climbing_chance);
    add_clock(g, owner, add_neighbours(w, owner, own, f));
    return scale_of(g, own->mean, own->deviation * own->deviation);
}
