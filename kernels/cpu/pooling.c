/* DiffPool, a graph at a time, so that its rows stay in the cache. No nodes x nodes matrix is
 * formed: |A - SS'|^2 = |A|^2 - 2 tr(S'AS) + |S'S|^2. */
#include "cpu/vector.h"

#include <math.h>

enum { GRAM_BAND = 128 };

/* Products of smaller shares would be subnormal, which slows many processors. */
static const float least_log_share = -36;

/* Gives the entropy. */
static double assign(const pooling p, row_span span)
{
    double entropy = 0;
    for (int64_t row = span.first; row < span.first + span.count; row++) {
        const float *logits = p.logits + row * p.clusters;
        float *shares = p.assignments + row * p.clusters;
        vector tops = splat(logits[0]), totals = splat(0), weighted = splat(0);
        for (int64_t k = 0, left = p.clusters; left > 0; k += LANES, left -= LANES)
            tops = at_least(choose(first_lanes(left), load(logits + k, left), tops), tops);
        float top = lane_maximum(tops);
        for (int64_t k = 0, left = p.clusters; left > 0; k += LANES, left -= LANES) {
            vector below = at_least(load(logits + k, left) - top, splat(least_log_share));
            vector share = choose(first_lanes(left), vector_exp(below), splat(0));
            store(shares + k, share, left);
            totals += share;
            weighted += share * below;
        }
        float total = lane_sum(totals);
        add_scaled(shares, shares, 1 / total, p.clusters, false);
        if (p.entropy_weight == 0) continue;
        p.of_rows[row] = top + logf(total);
        entropy += logf(total) - lane_sum(weighted) / total;
    }
    return entropy;
}

static void spread_assignments(const pooling *p, row_span linked)
{
    const graph_batch *graphs = &p->graphs;
    int64_t size = p->clusters;
    if (graphs->size) {
        graph_multiply((product){p->spread + linked.first * size,
                                 graphs->adjacency + linked.first * graphs->size,
                                 p->assignments + linked.first * size, linked.count, size,
                                 linked.count, size, linked.count, size, false, false, false});
        return;
    }
    for (int64_t row = linked.first; row < linked.first + linked.count; row++)
        for (int side = 0; side < 2; side++)
            add_scaled(p->spread + row * size,
                       p->assignments + graphs->children[2 * row + side] * size, 1, size, side);
}

/* out = S'x, or += it, over the rows of `span`. */
static void gather(const pooling *p, row_span span, const float *x, int64_t columns, float *out,
                   bool accumulate)
{
    if (span.count == 0) return;
    graph_multiply((product){out, p->assignments + span.first * p->clusters,
                             x + span.first * columns, p->clusters, columns, span.count, columns,
                             p->clusters, columns, true, false, accumulate});
}

static double sum_of_squares(const float *square, int64_t size)
{
    double sum = 0;
    for (int64_t row = 0; row < size; row++)
        sum += dot(square + row * size, square + row * size, size);
    return sum;
}

static double link_squares(const pooling *p, int64_t graph)
{
    const graph_batch *graphs = &p->graphs;
    int64_t size = p->clusters;
    float *gram = p->gram + graph * size * size;
    for (int64_t band = 0; band < size; band += GRAM_BAND) { /* it is symmetric */
        int64_t width = smaller(GRAM_BAND, size - band);
        for (int which = 0; which < (graphs->size ? 1 : 2); which++) {
            row_span span = graph_span(graphs, graph, which);
            const float *shares = p->assignments + span.first * size + band;
            graph_multiply((product){gram + band * size + band, shares, shares, size - band, width,
                                     span.count, size, size, size, true, false, which});
        }
        for (int64_t row = band; row < band + width; row++)
            for (int64_t column = band + width; column < size; column++)
                gram[row * size + column] = gram[column * size + row];
    }
    double squares = sum_of_squares(gram, size);
    for (int64_t k = 0; k < size; k++) squares -= 2.0 * p->coarse[(graph * size + k) * size + k];
    row_span linked = graph_span(graphs, graph, 0);
    if (!graphs->size) return squares + 2 * (double)linked.count;
    return squares + sum_of_squares(graphs->adjacency + linked.first * graphs->size, graphs->size);
}

void IN_VARIANT(pool)(UNUSED kernel_session *session, const pooling *p, int64_t first, int64_t end)
{
    for (int64_t graph = first, size = p->clusters; graph < end; graph++) {
        double entropy = 0;
        for (int which = 0; which < 2; which++) {
            row_span span = graph_span(&p->graphs, graph, which);
            entropy += assign(*p, span);
            gather(p, span, p->z, p->columns, p->pooled + graph * size * p->columns, which);
        }
        row_span linked = graph_span(&p->graphs, graph, 0);
        spread_assignments(p, linked);
        gather(p, linked, p->spread, size, p->coarse + graph * size * size, false);
        p->squares[graph] = p->gram ? (float)link_squares(p, graph) : 0;
        p->entropies[graph] = (float)entropy;
    }
}

/* With D the gradient of S'AS: S's gradient gains A S D' + A'S D, and A's gains S D S'. */
static void through_coarse(const pooling *p, int64_t graph)
{
    const graph_batch *graphs = &p->graphs;
    row_span linked = graph_span(graphs, graph, 0);
    int64_t size = p->clusters, nodes = linked.count, at = linked.first * size;
    float *d = p->coarse_gradient + graph * size * size, *spread = p->spread + at;
    float *gradient = p->logits_gradient + at;
    for (int64_t k = 0; k < size; k++) d[k * size + k] -= *p->link_slope;
    graph_multiply(
        (product){gradient, spread, d, nodes, size, size, size, size, size, false, true, true});
    graph_multiply((product){spread, p->assignments + at, d, nodes, size, size, size, size, size,
                             false, false, false});
    if (!graphs->size) {
        for (int64_t i = 2 * linked.first; i < 2 * (linked.first + nodes); i++)
            add_scaled(p->logits_gradient + graphs->children[i] * size, p->spread + i / 2 * size, 1,
                       size, true);
        return;
    }
    const float *adjacency = graphs->adjacency + linked.first * nodes;
    float *by_edge = graphs->adjacency_gradient + linked.first * nodes;
    graph_multiply((product){gradient, adjacency, spread, nodes, size, nodes, size, nodes, size,
                             true, false, true});
    add_scaled(by_edge, adjacency, *p->link_slope, nodes * nodes, graphs->adds_to_adjacency);
    graph_multiply((product){by_edge, spread, p->assignments + at, nodes, nodes, size, nodes, size,
                             size, false, true, true});
}

static void through_softmax(const pooling p, row_span span)
{
    float by_entropy = p.gradient_weight * p.entropy_weight;
    for (int64_t row = span.first; row < span.first + span.count; row++) {
        const float *shares = p.assignments + row * p.clusters;
        float *gradient = p.logits_gradient + row * p.clusters;
        for (int64_t k = 0, left = p.clusters; by_entropy != 0 && left > 0;
             k += LANES, left -= LANES) {
            vector log_share = load(p.logits + row * p.clusters + k, left) - p.of_rows[row];
            store(gradient + k, load(gradient + k, left) - by_entropy * log_share, left);
        }
        float mean = dot(shares, gradient, p.clusters);
        for (int64_t k = 0, left = p.clusters; left > 0; k += LANES, left -= LANES)
            store(gradient + k, load(shares + k, left) * (load(gradient + k, left) - mean), left);
    }
}

static void through_pooled(const pooling *p, int64_t graph, row_span span)
{
    int64_t size = p->clusters, columns = p->columns;
    const float *by_pooled = p->pooled_gradient + graph * size * columns;
    const float *shares = p->assignments + span.first * size;
    float *gradient = p->logits_gradient + span.first * size;
    graph_multiply((product){p->z_gradient + span.first * columns, shares, by_pooled, span.count,
                             columns, size, columns, size, columns, false, false, false});
    graph_multiply((product){gradient, p->z + span.first * columns, by_pooled, span.count, size,
                             columns, size, columns, columns, false, true, false});
    if (p->gram)
        graph_multiply((product){gradient, shares, p->gram + graph * size * size, span.count, size,
                                 size, size, size, size, false, false, true});
}

void IN_VARIANT(pool_backward)(UNUSED kernel_session *session, const pooling *p, int64_t first,
                               int64_t end)
{
    int spans = p->graphs.size ? 1 : 2;
    for (int64_t graph = first, area = p->clusters * p->clusters; graph < end; graph++) {
        if (p->gram)
            add_scaled(p->gram + graph * area, p->gram + graph * area, 2 * *p->link_slope, area,
                       false);
        for (int which = 0; which < spans; which++)
            through_pooled(p, graph, graph_span(&p->graphs, graph, which));
        through_coarse(p, graph);
        for (int which = 0; which < spans; which++)
            through_softmax(*p, graph_span(&p->graphs, graph, which));
    }
}
