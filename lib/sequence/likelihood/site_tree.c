#include "sequence/likelihood/site_tree.h"

#include "core/memory.h"

enum { OWN_VECTORS = 4 };

void site_tree_release(site_tree *p)
{
    sites_release(&p->sites);
    unrooted_release(&p->tree);
    mem_free(p->facing);
    mem_free(p->waiting);
    mem_free(p->vectors);
}

phylonn_status site_tree_open(phylonn_context *ctx, const phylonn_alignment *alignment,
                              const site_partition *partition, const leaf_tree *start, site_tree *p)
{
    RETURN_IF_FAILED(sites_open(ctx, alignment, partition, &p->sites));
    RETURN_IF_FAILED(unrooted_from(ctx, start, &p->tree));
    const int64_t floats = (SPARE_VECTORS + OWN_VECTORS + start->leaves) * vector_size(&p->sites);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, p->facing, start->count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, p->waiting, start->count));
    return MEM_RESERVE(ctx, p->vectors, floats);
}

float *spare_vector(const site_tree *p, int index)
{
    return p->vectors + index * vector_size(&p->sites);
}

static float *node_vector(const site_tree *p, int32_t node)
{
    return spare_vector(p, SPARE_VECTORS + OWN_VECTORS + node - p->tree.leaves);
}

void site_tree_forget(site_tree *p)
{
    for (int32_t node = 0; node < p->tree.count; node++) p->facing[node] = -1;
}

/* Returns the end of a leaf, or of a node that already faces the right way. */
static partial ready_end(const site_tree *p, int32_t node, int spare)
{
    float *states = node < p->tree.leaves ? spare_vector(p, spare) : node_vector(p, node);
    if (node < p->tree.leaves) partial_of_leaf(&p->sites, node, states);
    const partial end = {states, spare_vector(p, spare + 1)};
    partial_project(&p->sites, end);
    return end;
}

static void join_rescaled(const site_tree *p, const float *first, const float *second,
                          float *states)
{
    p->sites.kernels->join(
        p->sites.shape, &(site_join){states, p->logs, first, second, p->sites.inverse_roots, true});
}

static void turn(site_tree *p, visit at)
{
    const junction *node = &p->tree.nodes[at.node];
    float *carried[] = {spare_vector(p, SPARE_VECTORS + 2), spare_vector(p, SPARE_VECTORS + 3)};
    for (int i = 0; i < 2; i++) {
        const int slot = (slot_of(&p->tree, at.node, at.from) + 1 + i) % 3;
        partial_carry(&p->sites, ready_end(p, node->neighbours[slot], SPARE_VECTORS),
                      node->lengths[slot], carried[i]);
    }
    join_rescaled(p, carried[0], carried[1], node_vector(p, at.node));
    p->facing[at.node] = at.from;
}

static bool is_ready(const site_tree *p, visit at)
{
    return at.node < p->tree.leaves || p->facing[at.node] == at.from;
}

partial site_tree_end(site_tree *p, visit at, int spare)
{
    int32_t count = 0;
    if (!is_ready(p, at)) p->waiting[count++] = at;
    for (int32_t i = 0; i < count; i++) {
        for (int slot = 0; slot < 3; slot++) {
            const int32_t node = p->waiting[i].node;
            const visit behind = {p->tree.nodes[node].neighbours[slot], node};
            if (behind.node != p->waiting[i].from && !is_ready(p, behind))
                p->waiting[count++] = behind;
        }
    }
    while (count > 0) turn(p, p->waiting[--count]);
    return ready_end(p, at.node, spare);
}

void site_tree_logs(site_tree *p, double rate, float *logs)
{
    const junction *leaf = &p->tree.nodes[p->first];
    p->sites.shape.rates = 1;
    for (int64_t group = 0; group < p->sites.shape.groups; group++)
        sites_set_rate(&p->sites, group, rate, 1);
    site_tree_forget(p);
    p->logs = logs;
    partial_carry(&p->sites, site_tree_end(p, (visit){leaf->neighbours[0], p->first}, 0),
                  leaf->lengths[0], spare_vector(p, 2));
    partial_of_leaf(&p->sites, p->first, spare_vector(p, 0));
    join_rescaled(p, spare_vector(p, 0), spare_vector(p, 2), spare_vector(p, 1));
    p->logs = NULL;
    p->sites.shape.rates = p->sites.group_rates;
}

double site_tree_log_likelihood(site_tree *p)
{
    float *logs = spare_vector(p, 4);
    const junction *leaf = &p->tree.nodes[p->first];
    site_tree_forget(p);
    p->logs = memset(logs, 0, (size_t)site_places(&p->sites) * sizeof *logs);
    const partial rest = site_tree_end(p, (visit){leaf->neighbours[0], p->first}, 0);
    p->logs = NULL;
    double sum =
        measure_edge(&p->sites, rest, ready_end(p, p->first, 2), leaf->lengths[0]).log_likelihood;
    for (int64_t i = 0; i < p->sites.patterns; i++) sum += p->sites.counts[i] * logs[i];
    return sum;
}

phylonn_status site_tree_fit_lengths(phylonn_context *ctx, site_tree *p, edge_fit *fits)
{
    unrooted_list(&p->tree, p->first);
    for (int32_t i = 0; i + 1 < p->tree.count; i++) {
        RETURN_IF_FAILED(ctx_poll(ctx));
        const visit at = p->tree.order[i];
        const partial below = site_tree_end(p, at, 0),
                      above = site_tree_end(p, (visit){at.from, at.node}, 2);
        const edge_fit fit =
            fit_edge(&p->sites, below, above, unrooted_length(&p->tree, at.node, at.from));
        unrooted_set_length(&p->tree, at.node, at.from, fit.length);
        if (fits) fits[at.node] = fit;
    }
    return PHYLONN_OK;
}
