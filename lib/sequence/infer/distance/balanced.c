/* Balanced minimum evolution. Edges are numbered in preorder from leaf 0. Any two have one balanced
 * average: that between the subtrees on their far sides from each other. */
#include "core/memory.h"
#include "sequence/infer/distance/builders.h"
#include "tree/unrooted.h"

#include <math.h>

/* The subtree below an edge, or above it. */
typedef struct side {
    int32_t edge;
    bool is_above;
} side;

typedef struct edge_links {
    int32_t parent, sister;
    int32_t end; /* the first child is the next edge, and this follows the last edge below */
} edge_links;

/* A subtree on its way from where it was pruned. */
typedef struct regraft {
    side into;
    double change, behind, weight;
} regraft;

typedef struct balanced_search {
    const double *distances;
    unrooted tree;
    int32_t edges;
    edge_links *links;
    double *averages;
    regraft *regrafts;
} balanced_search;

#define AVERAGE(s, a, b) (s)->averages[(int64_t)(a) * (s)->edges + (b)]

static bool is_leaf_edge(const balanced_search *s, int32_t edge)
{
    return s->links[edge].end == edge + 1;
}

static void link_edges(balanced_search *s)
{
    unrooted_list(&s->tree, 0);
    s->links[0] = (edge_links){-1, -1, 0};
    for (int32_t e = s->edges - 1; e >= 0; e--) {
        s->links[e].end = e + 1;
        if (s->tree.order[e].node < s->tree.leaves) continue;
        int32_t second = s->links[e + 1].end;
        s->links[e].end = s->links[second].end;
        s->links[e + 1].parent = s->links[second].parent = e;
        s->links[e + 1].sister = second;
        s->links[second].sister = e + 1;
    }
}

static void find_averages(balanced_search *s)
{
    const visit *order = s->tree.order;
    link_edges(s);
    for (int32_t a = s->edges - 1; a >= 0; a--) {
        const double *from_leaf = s->distances + (int64_t)(a ? order[a].node : 0) * s->tree.leaves;
        for (int32_t b = s->edges - 1; b >= (a ? s->links[a].end : 1); b--) {
            double average;
            if (!is_leaf_edge(s, b))
                average = (AVERAGE(s, a, b + 1) + AVERAGE(s, a, s->links[b + 1].sister)) / 2;
            else if (a && !is_leaf_edge(s, a))
                average = (AVERAGE(s, a + 1, b) + AVERAGE(s, s->links[a + 1].sister, b)) / 2;
            else
                average = from_leaf[order[b].node];
            AVERAGE(s, a, b) = AVERAGE(s, b, a) = average;
        }
    }
    for (int32_t a = 1; a < s->edges; a++)
        for (int32_t b = a + 1; b < s->links[a].end; b++)
            AVERAGE(s, a, b) = AVERAGE(s, b, a) =
                (AVERAGE(s, s->links[a].sister, b) + AVERAGE(s, s->links[a].parent, b)) / 2;
}

/* Finds the two subtrees that make up a side. Returns false if it is a leaf. */
static bool parts_of_side(const balanced_search *s, side whole, side parts[2])
{
    const int32_t e = whole.edge;
    if (whole.is_above ? e == 0 : is_leaf_edge(s, e)) return false;
    parts[0] = whole.is_above ? (side){s->links[e].parent, true} : (side){e + 1, false};
    parts[1] = (side){s->links[whole.is_above ? e : e + 1].sister, false};
    return true;
}

typedef struct move {
    side pruned;
    int32_t onto;
    double change;
} move;

static void try_pruning(const balanced_search *s, side pruned, int32_t left, side into,
                        bool goes_far, move *best)
{
    const int32_t x = pruned.edge;
    regraft *top = s->regrafts;
    *top++ = (regraft){into, 0, AVERAGE(s, x, left), 0.5};
    while (top > s->regrafts) {
        const regraft at = *--top;
        side ahead[2];
        for (int i = 0; i < 2 && parts_of_side(s, at.into, ahead); i++) {
            const int32_t b = ahead[i].edge, c = ahead[!i].edge;
            double change = at.change + (AVERAGE(s, x, b) + AVERAGE(s, at.into.edge, c) +
                                         at.weight * (AVERAGE(s, left, c) - AVERAGE(s, x, c)) -
                                         at.behind - AVERAGE(s, b, c)) /
                                            4;
            if (change < best->change - TIED_LENGTH) *best = (move){pruned, b, change};
            if (goes_far)
                *top++ =
                    (regraft){ahead[i], change, (at.behind + AVERAGE(s, x, c)) / 2, at.weight / 2};
        }
    }
}

static void apply_move(balanced_search *s, move chosen)
{
    unrooted *tree = &s->tree;
    const visit cut = tree->order[chosen.pruned.edge], target = tree->order[chosen.onto];
    const int32_t joint = chosen.pruned.is_above ? cut.node : cut.from;
    const int slot = slot_of(tree, joint, chosen.pruned.is_above ? cut.from : cut.node);
    int32_t *around = tree->nodes[joint].neighbours;
    unrooted_link(tree, around[(slot + 1) % 3], joint, around[(slot + 2) % 3], joint, 0);
    around[(slot + 1) % 3] = around[(slot + 2) % 3] = -1;
    unrooted_link(tree, joint, -1, target.node, target.from, 0);
    unrooted_link(tree, joint, -1, target.from, target.node, 0);
}

/* Gives each edge its balanced length, and returns their sum. */
static double set_lengths(balanced_search *s)
{
    double total = 0;
    for (int32_t e = 0; e < s->edges; e++) {
        side ends[2][2] = {{{e, false}, {e, false}}, {{e, true}, {e, true}}};
        double length = 0;
        for (int end = 0; end < 2; end++)
            if (parts_of_side(s, ends[end][0], ends[end]))
                length -= AVERAGE(s, ends[end][0].edge, ends[end][1].edge) / 2;
        for (int i = 0; i < 4; i++)
            length += AVERAGE(s, ends[0][i / 2].edge, ends[1][i % 2].edge) / 4;
        unrooted_set_length(&s->tree, s->tree.order[e].node, s->tree.order[e].from, length);
        total += length;
    }
    return total;
}

/* Makes the best move until none shortens the tree. Moves are interchanges of neighbours, or with
 * `goes_far` any regrafting. */
static phylonn_status descend(phylonn_context *ctx, balanced_search *s, bool goes_far)
{
    for (;;) {
        RETURN_IF_FAILED(ctx_poll(ctx));
        find_averages(s);
        move best = {.onto = -1};
        for (int32_t i = 0; i < 2 * s->edges; i++) {
            const side pruned = {i / 2, i % 2}, opposite = {pruned.edge, !pruned.is_above};
            side rest[2];
            if (!parts_of_side(s, opposite, rest)) continue;
            for (int way = 0; way < 2; way++)
                try_pruning(s, pruned, rest[way].edge, rest[!way], goes_far, &best);
        }
        if (best.onto < 0) return PHYLONN_OK;
        apply_move(s, best);
    }
}

static phylonn_status search_both_ways(phylonn_context *ctx, balanced_search *s, leaf_tree *start,
                                       leaf_tree *out)
{
    RETURN_IF_FAILED(join_neighbours(ctx, s->distances, (s->edges + 3) / 2, true, start));
    RETURN_IF_FAILED(leaf_tree_copy(ctx, start, out));
    double shortest = 0;
    for (int32_t e = 0; e < s->edges; e++) shortest += start->nodes[e].length;
    for (int goes_far = 0; goes_far < 2; goes_far++) {
        RETURN_IF_FAILED(unrooted_from(ctx, start, &s->tree));
        RETURN_IF_FAILED(descend(ctx, s, goes_far));
        double total = set_lengths(s);
        if (total < shortest - TIED_LENGTH) RETURN_IF_FAILED(unrooted_to(ctx, &s->tree, out));
        shortest = fmin(shortest, total);
    }
    return PHYLONN_OK;
}

phylonn_status minimise_evolution(phylonn_context *ctx, const double *distances, int64_t leaves,
                                  leaf_tree *out)
{
    const int64_t edges = 2 * leaves - 3;
    balanced_search s = {.distances = distances,
                         .edges = (int32_t)edges,
                         .links = mem_zeroed(ctx, edges, sizeof(edge_links)),
                         .averages = mem_alloc(ctx, edges * edges, sizeof(double)),
                         .regrafts = mem_alloc(ctx, edges, sizeof(regraft))};
    leaf_tree start = {0};
    phylonn_status status = s.links && s.averages && s.regrafts
                                ? search_both_ways(ctx, &s, &start, out)
                                : PHYLONN_ERR_MEMORY;
    leaf_tree_release(&start);
    unrooted_release(&s.tree);
    mem_free(s.links);
    mem_free(s.averages);
    mem_free(s.regrafts);
    return status;
}
