/* Improves a tree by nearest-neighbour interchanges, judged by likelihood. */
#include "core/memory.h"
#include "sequence/likelihood/tree_search.h"

enum { MOST_SWEEPS = 20 };

/* The spare vectors. An end and a side take two each. */
enum { ENDS = 0, CARRIED = 8, REFITTED = 12, SIDES = 16, ACROSS = 20 };

#define LEAST_GAIN 0.05
#define TIED_LIKELIHOOD 0.005 /* between two rivals that are this close, rounding would decide */

/* Ends 0 and 1 lie on one side of the inner edge. */
typedef struct quartet {
    visit visits[4];
    partial ends[4];
    double lengths[4];
    float *carried[4];
    edge_fit inner;
} quartet;

static partial join_into(const site_tree *p, const float *first, const float *second, int spare)
{
    partial_join(&p->sites, first, second, spare_vector(p, spare));
    const partial joined = {spare_vector(p, spare), spare_vector(p, spare + 1)};
    partial_project(&p->sites, joined);
    return joined;
}

/* Fits the inner edge. If that brings the log-likelihood to `needed`, it fits the outer four and
 * the inner again. New carried vectors go to the spares from `carried`. */
static void fit_quartet(const site_tree *p, quartet *q, double needed, int carried)
{
    const site_table *sites = &p->sites;
    partial sides[] = {join_into(p, q->carried[0], q->carried[1], SIDES),
                       join_into(p, q->carried[2], q->carried[3], SIDES + 2)};
    q->inner = fit_edge(sites, sides[0], sides[1], q->inner.length);
    if (q->inner.log_likelihood < needed) return;
    float *across = spare_vector(p, ACROSS);
    for (int side = 0; side < 2; side++) {
        const int first = 2 * side;
        partial_carry(sites, sides[!side], q->inner.length, across);
        for (int i = first; i < first + 2; i++) {
            const partial rest = join_into(p, across, q->carried[i ^ 1], SIDES + first);
            q->lengths[i] = fit_edge(sites, q->ends[i], rest, q->lengths[i]).length;
            q->carried[i] = spare_vector(p, carried + i);
            partial_carry(sites, q->ends[i], q->lengths[i], q->carried[i]);
        }
        sides[side] = join_into(p, q->carried[first], q->carried[first + 1], SIDES + first);
    }
    q->inner = fit_edge(sites, sides[0], sides[1], q->inner.length);
}

typedef struct interchange_search {
    site_tree *p;
    double hopeless;
    arrangements *found;
    int32_t *parents;
    int32_t *disturbed; /* the last sweep that must look at a node's edges */
} interchange_search;

/* The ends are the node's children, its sister, and what is above its parent. */
static quartet gather(const interchange_search *s, int32_t node)
{
    site_tree *p = s->p;
    const int32_t parent = s->parents[node];
    const int up = slot_of(&p->tree, node, parent), down = slot_of(&p->tree, parent, node),
              out = slot_of(&p->tree, parent, s->parents[parent]);
    const int slots[] = {(up + 1) % 3, (up + 2) % 3, 3 - down - out, out};
    quartet q = {.inner.length = p->tree.nodes[node].lengths[up]};
    p->facing[node] = p->facing[parent] = -1;
    for (int i = 0; i < 4; i++) {
        const int32_t from = i < 2 ? node : parent;
        q.visits[i] = (visit){p->tree.nodes[from].neighbours[slots[i]], from};
        q.ends[i] = site_tree_end(p, q.visits[i], ENDS + 2 * i);
        q.lengths[i] = p->tree.nodes[from].lengths[slots[i]];
        q.carried[i] = spare_vector(p, CARRIED + i);
        partial_carry(&p->sites, q.ends[i], q.lengths[i], q.carried[i]);
    }
    return q;
}

/* End `child` stays, and the sister takes the place of the other. */
static quartet exchanged(const quartet *q, int child)
{
    quartet other = *q;
    for (int i = 0; i < 2; i++) {
        const int to = i ? 2 : !child, from = i ? !child : 2;
        other.visits[to].node = q->visits[from].node;
        other.ends[to] = q->ends[from];
        other.lengths[to] = q->lengths[from];
        other.carried[to] = q->carried[from];
    }
    other.inner.length = fmin(q->inner.length, 1 / sqrt(fmax(q->inner.information, 1)));
    return other;
}

static void exchange(const interchange_search *s, const quartet *old, int child, int32_t sweep)
{
    unrooted *tree = &s->p->tree;
    const visit leaving = old->visits[!child], coming = old->visits[2];
    unrooted_link(tree, leaving.from, leaving.node, coming.node, coming.from, 0);
    unrooted_link(tree, coming.from, coming.node, leaving.node, leaving.from, 0);
    s->p->facing[coming.node] = s->parents[coming.node] = leaving.from;
    s->p->facing[leaving.node] = s->parents[leaving.node] = coming.from;
    for (int i = 0; i < 4; i++)
        s->disturbed[old->visits[i].node] = s->disturbed[old->visits[i].from] = sweep + 1;
}

/* Fits the three arrangements of the edge above a node, takes the best, and returns whether the
 * tree changed. */
static bool examine(const interchange_search *s, int32_t node, int32_t sweep)
{
    quartet three[3] = {gather(s, node)};
    fit_quartet(s->p, &three[0], -INFINITY, CARRIED);
    const double present = three[0].inner.log_likelihood;
    int best = 0;
    for (int i = 1; i < 3; i++) {
        three[i] = exchanged(&three[0], i - 1);
        fit_quartet(s->p, &three[i], present - s->hopeless, REFITTED);
        const double needed =
            fmax(present + LEAST_GAIN, three[best].inner.log_likelihood + TIED_LIKELIHOOD);
        if (sweep < MOST_SWEEPS && three[i].inner.log_likelihood > needed) best = i;
    }
    s->found[node] = (arrangements){{three[0].visits[0].node, three[0].visits[1].node},
                                    {three[0].inner, three[1].inner, three[2].inner}};
    if (best) exchange(s, &three[0], best - 1, sweep);
    const quartet *chosen = &three[best];
    for (int i = 0; i < 4; i++)
        unrooted_set_length(&s->p->tree, chosen->visits[i].node, chosen->visits[i].from,
                            chosen->lengths[i]);
    unrooted_set_length(&s->p->tree, node, s->parents[node], chosen->inner.length);
    return best != 0;
}

static phylonn_status sweep_until_still(phylonn_context *ctx, const interchange_search *s)
{
    unrooted *tree = &s->p->tree;
    bool has_changed = true;
    for (int32_t sweep = 0; has_changed; sweep++) {
        has_changed = false;
        unrooted_list(tree, s->p->first);
        for (int32_t i = 0; i + 1 < tree->count; i++)
            s->parents[tree->order[i].node] = tree->order[i].from;
        for (int32_t i = 1; i + 1 < tree->count; i++) {
            const int32_t node = tree->order[i].node;
            if (node < tree->leaves ||
                MAX(s->disturbed[node], s->disturbed[s->parents[node]]) < sweep)
                continue;
            RETURN_IF_FAILED(ctx_poll(ctx));
            has_changed |= examine(s, node, sweep);
        }
    }
    return PHYLONN_OK;
}

phylonn_status search_interchanges(phylonn_context *ctx, site_tree *p, double hopeless,
                                   arrangements *found)
{
    int32_t *numbers = mem_zeroed(ctx, p->tree.count, 2 * sizeof *numbers);
    if (!numbers) return PHYLONN_ERR_MEMORY;
    phylonn_status status = sweep_until_still(
        ctx, &(interchange_search){p, hopeless, found, numbers, numbers + p->tree.count});
    mem_free(numbers);
    return status;
}
