/* What a loose clock says of the guide. */
#include "core/memory.h"
#include "sequence/infer/compact/guide.h"

#include <math.h>

#define DRIFT 0.3F /* of the rate along an edge */

height height_above(height start, const edge_belief *edge)
{
    const float drift = DRIFT * edge->best;
    return (height){start.mean + edge->best,
                    start.variance + edge->deviation * edge->deviation + drift * drift + 1e-18F};
}

/* Long edges have the larger variances, so weighing by precision would favour slow lineages. */
height height_of_both(height first, height second)
{
    return (height){(first.mean + second.mean) / 2, (first.variance + second.variance) / 4};
}

float height_gap(height first, height second)
{
    return (first.mean - second.mean) / sqrtf(first.variance + second.variance + 1e-18F);
}

/* The two sides of a node's edge, each at its own end. */
typedef struct edge_sides {
    height inside, outside;
    float deepest_inside, deepest_outside;
} edge_sides;

static height from_inside(const guide *g, const edge_sides *sides, int32_t node)
{
    return height_above(sides[node].inside, &g->nodes[node].edge);
}

static height from_outside(const guide *g, const edge_sides *sides, int32_t node)
{
    return height_above(sides[node].outside, &g->nodes[node].edge);
}

static void look_both_ways(const guide *g, edge_sides *sides)
{
    for (int32_t i = 0; i < g->count; i++) {
        const guide_node *node = &g->nodes[i];
        if (node->leaf < 0)
            sides[i].inside = height_of_both(from_inside(g, sides, node->children[0]),
                                             from_inside(g, sides, node->children[1]));
        if (node->parent < 0) continue;
        float *deepest = &sides[node->parent].deepest_inside;
        *deepest = fmaxf(*deepest, sides[i].deepest_inside + node->edge.best);
    }
    for (int32_t i = g->count - 2; i >= 0; i--) {
        const int32_t parent = g->nodes[i].parent, sister = g->nodes[i].sister;
        sides[i].outside =
            height_of_both(from_outside(g, sides, parent), from_inside(g, sides, sister));
        sides[i].deepest_outside = fmaxf(sides[parent].deepest_outside + g->nodes[parent].edge.best,
                                         sides[sister].deepest_inside + g->nodes[sister].edge.best);
    }
}

/* Marks the midpoint, which is the point whose furthest tip is nearest. */
static void mark_midpoint(guide *g, const edge_sides *sides)
{
    int32_t found = 0;
    g->diameter = INFINITY;
    for (int32_t i = 0; i < g->count; i++) {
        const float inside = sides[i].deepest_inside, outside = sides[i].deepest_outside,
                    span =
                        fmaxf(inside + outside + g->nodes[i].edge.best, 2 * fmaxf(inside, outside));
        if (span < g->diameter) found = i;
        g->diameter = fminf(g->diameter, span);
    }
    g->nodes[found].is_midpoint = true;
    for (int32_t i = found; i >= 0; i = g->nodes[i].parent) g->nodes[i].holds_midpoint = true;
}

static void orient(const guide *g, const edge_sides *sides, int32_t i)
{
    guide_node *node = &g->nodes[i];
    node->below = sides[i].inside;
    if (node->is_midpoint) {
        node->beside = sides[i].outside;
    } else if (node->holds_midpoint) {
        node->below = sides[i].outside;
        node->beside =
            from_inside(g, sides, node->children[g->nodes[node->children[0]].holds_midpoint]);
    } else {
        node->beside = g->nodes[node->sister].holds_midpoint ? from_outside(g, sides, node->parent)
                                                             : from_inside(g, sides, node->sister);
    }
}

phylonn_status guide_find_heights(phylonn_context *ctx, guide *g)
{
    edge_sides *sides = mem_zeroed(ctx, g->count, sizeof *sides);
    if (!sides) return PHYLONN_ERR_MEMORY;
    look_both_ways(g, sides);
    mark_midpoint(g, sides);
    g->unevenness = 0;
    for (int32_t i = 0; i < g->count; i++) {
        const guide_node *node = &g->nodes[i];
        orient(g, sides, i);
        const float gap = height_gap(height_above(node->below, &node->edge), node->beside);
        if (!node->is_midpoint) g->unevenness += gap * gap / (float)(g->count - 1);
    }
    mem_free(sides);
    return PHYLONN_OK;
}
