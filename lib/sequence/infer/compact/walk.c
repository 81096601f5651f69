#include "sequence/infer/compact/walk.h"

#include "core/memory.h"

#include <math.h>

void walk_release(walk *w)
{
    mem_free(w->counts);
    mem_free(w->clades);
    mem_free(w->origins);
    leaf_tree_release(&w->tree);
}

int32_t walk_next_partner(const walk *w, int32_t from)
{
    const int32_t side = w->clades[w->asked].side;
    while (from < w->asked && side != BOTH_SIDES && w->clades[from].side == side) from++;
    return from;
}

/* Takes the node's clades up its edge. */
static void leave_node(walk *w)
{
    const guide_node *node = &w->guide->nodes[w->at];
    const int32_t count = w->end - w->first;
    w->counts[w->at] = count;
    const float against[] = {-node->rivals[0].evidence, -node->rivals[1].evidence,
                             -(node->rivals[0].evidence + node->rivals[1].evidence) / 2};
    for (open_clade *clade = w->clades + w->first; clade < w->clades + w->end; clade++) {
        clade->top = height_above(clade->top, &node->edge);
        if (count > 1) {
            clade->cost += against[clade->side];
            clade->distance += node->edge.best;
            clade->strayed++;
        } else {
            *clade = (open_clade){clade->key,
                                  clade->node,
                                  clade->size,
                                  .stem = node->edge.best,
                                  .top = clade->top,
                                  .sites = clade->sites,
                                  .climbing_chance = node->climbing_chance};
        }
    }
    w->at++;
}

static void enter_node(walk *w)
{
    const guide_node *node = &w->guide->nodes[w->at];
    if (node->leaf >= 0) {
        w->origins[node->leaf] = (origin){node->key, w->at};
        w->first = w->end;
        w->clades[w->end++] =
            (open_clade){.key = node->key, .node = node->leaf, .size = 1, .sites = node->inside};
        w->asked = w->end;
        return;
    }
    w->asked = w->end - w->counts[node->children[1]];
    w->partner = w->first = w->asked - w->counts[node->children[0]];
    for (int32_t i = w->first; i < w->end; i++) w->clades[i].side = i >= w->asked;
}

static void hang_first_leaf(walk *w)
{
    const guide *g = w->guide;
    w->tree.nodes[g->first].parent = w->tree.count - 1;
    w->origins[g->first] = (origin){g->nodes[g->count - 1].key, g->count - 1};
}

static void find_question(walk *w)
{
    while (!walk_is_over(w)) {
        for (; w->asked < w->end; w->asked++, w->partner = w->first) {
            w->partner = walk_next_partner(w, w->partner);
            if (w->partner < w->asked) return;
        }
        leave_node(w);
        if (!walk_is_over(w)) enter_node(w);
    }
    hang_first_leaf(w);
}

phylonn_status walk_begin(phylonn_context *ctx, const guide *g, walk *w)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, w->counts, g->count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, w->clades, g->leaves));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, w->origins, g->count + 1));
    RETURN_IF_FAILED(leaf_tree_begin(ctx, &w->tree, g->leaves));
    memset(w->counts, 0, (size_t)g->count * sizeof *w->counts);
    w->guide = g;
    w->at = w->end = 0;
    enter_node(w);
    find_question(w);
    return PHYLONN_OK;
}

bool walk_is_forced(const walk *w)
{
    return w->at == w->guide->count - 1 && w->asked == w->end - 1 &&
           walk_next_partner(w, w->partner + 1) == w->asked;
}

static const split *find_clade(const guide *g, uint64_t key, const split_set *tree)
{
    return splits_find(tree, split_key(key, g->nodes[g->count - 1].key ^ leaf_key(g->first)));
}

bool walk_pair_is_in(const walk *w, const split_set *tree)
{
    return find_clade(w->guide, w->clades[w->asked].key ^ w->clades[w->partner].key, tree) != NULL;
}

const split *walk_edge_in(const walk *w, int32_t node, const split_set *tree)
{
    return find_clade(w->guide, w->origins[node].key, tree);
}

static void join_pair(walk *w)
{
    const open_clade a = w->clades[w->partner], b = w->clades[w->asked];
    const int32_t node =
        leaf_tree_join(&w->tree, (int32_t[]){a.node, b.node}, (double[]){NAN, NAN}, 2);
    w->origins[node] = (origin){a.key ^ b.key, w->at};
    w->clades[w->asked] = (open_clade){.key = a.key ^ b.key,
                                       .node = node,
                                       .size = a.size + b.size,
                                       .side = BOTH_SIDES,
                                       .top = height_of_both(a.top, b.top),
                                       .sites = covered_by_either(a.sites, b.sites)};
    memmove(w->clades + w->partner, w->clades + w->partner + 1,
            (size_t)(w->end - w->partner - 1) * sizeof a);
    w->asked--;
    w->end--;
    w->partner = w->first;
}

void walk_answer(walk *w, bool are_sisters)
{
    if (are_sisters) {
        join_pair(w);
    } else {
        w->clades[w->asked].refusals++;
        w->clades[w->partner++].refusals++;
    }
    find_question(w);
}

const edge_belief *guide_belief_in(const guide *g, origin made, const guide_node **owner)
{
    const guide_node *node = &g->nodes[made.guide_node];
    *owner = node;
    if (made.key == node->key) return &node->edge;
    /* A rival joins one of the four grandchildren to the sister of its parent. */
    for (int i = 0; i < 4; i++) {
        const guide_node *child = &g->nodes[node->children[i / 2]];
        if (child->leaf >= 0 ||
            made.key != (g->nodes[child->children[i % 2]].key ^ g->nodes[child->sister].key))
            continue;
        *owner = child;
        return &child->rivals[i % 2];
    }
    return NULL;
}
