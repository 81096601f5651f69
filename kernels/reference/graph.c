/* The graph operations as their formulas read, with a tree as a matrix like any other. */
#include "reference/reference.h"

#include <math.h>

/* One graph of a batch. Its nodes are numbered from 0, the linked ones first. */
typedef struct graph {
    const graph_batch *batch;
    row_span linked, tips;
    int64_t nodes;
} graph;

static graph graph_at(const graph_batch *batch, int64_t index)
{
    row_span linked = graph_span(batch, index, 0), tips = graph_span(batch, index, 1);
    return (graph){batch, linked, tips, linked.count + tips.count};
}

static int64_t row_of(const graph *g, int64_t node)
{
    return node < g->linked.count ? g->linked.first + node : g->tips.first + node - g->linked.count;
}

static double edge(const graph *g, int64_t from, int64_t to)
{
    if (g->batch->size) return g->batch->adjacency[row_of(g, from) * g->nodes + to];
    return g->batch->parents[row_of(g, to)] == row_of(g, from);
}

static void pass_to_edge(const graph *g, int64_t from, int64_t to, double gradient)
{
    float *at = &g->batch->adjacency_gradient[row_of(g, from) * g->nodes + to];
    *at = (float)(gradient + (g->batch->adds_to_adjacency ? *at : 0));
}

static double degree(const graph *g, int64_t node)
{
    double sum = 0;
    for (int64_t to = 0; to < g->nodes; to++) sum += edge(g, node, to);
    return sum;
}

static double dot(const float *a, const float *b, int64_t count)
{
    double sum = 0;
    for (int64_t i = 0; i < count; i++) sum += (double)a[i] * b[i];
    return sum;
}

/* Column `j` of row `node` of A x. */
static double over_targets(const graph *g, int64_t node, const float *x, int64_t stride, int64_t j)
{
    double sum = 0;
    for (int64_t to = 0; to < g->nodes; to++)
        sum += edge(g, node, to) * x[row_of(g, to) * stride + j];
    return sum;
}

/* The same of A'x, where x has the linked rows. */
static double over_sources(const graph *g, int64_t node, const float *x, int64_t stride, int64_t j)
{
    double sum = 0;
    for (int64_t from = 0; from < g->linked.count; from++)
        sum += edge(g, from, node) * x[row_of(g, from) * stride + j];
    return sum;
}

void reference_aggregate(UNUSED kernel_session *session, const aggregation *a, int64_t first,
                         int64_t end)
{
    for (int64_t index = first; index < end; index++) {
        graph g = graph_at(&a->graphs, index);
        for (int64_t v = 0; v < g.linked.count; v++)
            for (int64_t j = 0; j < a->columns; j++)
                a->means[row_of(&g, v) * a->columns + j] =
                    (float)(over_targets(&g, v, a->x, a->stride, j) / fmax(1, degree(&g, v)));
    }
}

void reference_aggregate_backward(UNUSED kernel_session *session, const aggregation *a,
                                  int64_t first, int64_t end)
{
    for (int64_t index = first; index < end; index++) {
        graph g = graph_at(&a->graphs, index);
        for (int64_t v = 0; v < g.linked.count; v++) {
            float *q = a->means_gradient + row_of(&g, v) * a->columns;
            double sum = degree(&g, v);
            for (int64_t j = 0; j < a->columns; j++) q[j] = (float)(q[j] / fmax(1, sum));
            double own = sum >= 1 ? dot(q, a->means + row_of(&g, v) * a->columns, a->columns) : 0;
            for (int64_t u = 0; u < a->graphs.size; u++)
                pass_to_edge(&g, v, u, dot(q, a->x + row_of(&g, u) * a->stride, a->columns) - own);
        }
        for (int64_t u = 0; a->x_gradient && u < g.nodes; u++) {
            float *to = a->x_gradient + row_of(&g, u) * a->stride;
            for (int64_t j = 0; j < a->columns; j++)
                to[j] = (float)(over_sources(&g, u, a->means_gradient, a->columns, j) +
                                (a->adds_to_x ? to[j] : 0));
        }
    }
}

static const float *assignment(const pooling *p, const graph *g, int64_t node)
{
    return p->assignments + row_of(g, node) * p->clusters;
}

/* Gives the entropy. */
static double assign(const pooling *p, int64_t row)
{
    const float *logits = p->logits + row * p->clusters;
    float largest = -INFINITY; /* gcc 12 for arm64 crashes on a maximum that widens floats */
    for (int64_t k = 0; k < p->clusters; k++) largest = fmaxf(largest, logits[k]);
    double top = largest, total = 0, entropy = 0;
    for (int64_t k = 0; k < p->clusters; k++) total += exp(logits[k] - top);
    for (int64_t k = 0; k < p->clusters; k++) {
        double share = exp(logits[k] - top) / total;
        p->assignments[row * p->clusters + k] = (float)share;
        entropy -= share * log(share + 1e-15);
    }
    return entropy;
}

/* out = S'x, over the first `nodes`. */
static void gather(const pooling *p, const graph *g, int64_t nodes, const float *x, int64_t columns,
                   float *out)
{
    for (int64_t i = 0; i < p->clusters * columns; i++) {
        double sum = 0;
        for (int64_t v = 0; v < nodes; v++)
            sum +=
                (double)assignment(p, g, v)[i / columns] * x[row_of(g, v) * columns + i % columns];
        out[i] = (float)sum;
    }
}

/* An element of A - SS'. */
static double misfit(const pooling *p, const graph *g, int64_t from, int64_t to)
{
    return edge(g, from, to) - dot(assignment(p, g, from), assignment(p, g, to), p->clusters);
}

void reference_pool(UNUSED kernel_session *session, const pooling *p, int64_t first, int64_t end)
{
    for (int64_t index = first, size = p->clusters; index < end; index++) {
        graph g = graph_at(&p->graphs, index);
        double entropy = 0, squares = 0;
        for (int64_t v = 0; v < g.nodes; v++) entropy += assign(p, row_of(&g, v));
        for (int64_t v = 0; v < g.linked.count; v++)
            for (int64_t k = 0; k < size; k++)
                p->spread[row_of(&g, v) * size + k] =
                    (float)over_targets(&g, v, p->assignments, size, k);
        gather(p, &g, g.nodes, p->z, p->columns, p->pooled + index * size * p->columns);
        gather(p, &g, g.linked.count, p->spread, size, p->coarse + index * size * size);
        for (int64_t i = 0; p->gram && i < g.nodes * g.nodes; i++)
            squares += pow(misfit(p, &g, i / g.nodes, i % g.nodes), 2);
        p->squares[index] = (float)squares;
        p->entropies[index] = (float)entropy;
    }
}

void reference_pooling_loss(UNUSED kernel_session *session, const pooling *p, float *total)
{
    double squares = 0, entropy = 0;
    for (int64_t index = 0; index < p->graphs.count; index++) {
        squares += p->squares[index];
        entropy += p->entropies[index];
    }
    double norm = sqrt(fmax(0, squares));
    *total += (float)(p->link_weight * norm + p->entropy_weight * entropy);
    *p->link_slope = norm > 0 ? (float)((double)p->gradient_weight * p->link_weight / norm) : 0;
}

/* Leave the gradient of node v's assignment in the place of its logits'. */
static void assignment_gradient(const pooling *p, const graph *g, int64_t index, int64_t v)
{
    int64_t size = p->clusters, row = row_of(g, v);
    float *gradient = p->logits_gradient + row * size;
    for (int64_t k = 0; k < size; k++) {
        double share = assignment(p, g, v)[k];
        gradient[k] =
            (float)(dot(p->z + row * p->columns,
                        p->pooled_gradient + (index * size + k) * p->columns, p->columns) -
                    (double)p->gradient_weight * p->entropy_weight *
                        (log(share + 1e-15) + share / (share + 1e-15)));
    }
    const float *by_coarse = p->coarse_gradient + index * size * size;
    for (int64_t u = 0; u < g->nodes; u++) {
        const float *other = assignment(p, g, u);
        double out = edge(g, v, u), in = edge(g, u, v), by_edge = 0;
        double link = *p->link_slope * (misfit(p, g, v, u) + misfit(p, g, u, v));
        for (int64_t k = 0; k < size; k++) {
            double along = 0, against = 0;
            for (int64_t l = 0; (out != 0 || in != 0 || p->graphs.size) && l < size; l++) {
                along += (double)by_coarse[k * size + l] * other[l];
                against += (double)by_coarse[l * size + k] * other[l];
            }
            gradient[k] += (float)(out * along + in * against - link * other[k]);
            by_edge += assignment(p, g, v)[k] * along;
        }
        if (p->graphs.size) pass_to_edge(g, v, u, by_edge + *p->link_slope * misfit(p, g, v, u));
    }
}

void reference_pool_backward(UNUSED kernel_session *session, const pooling *p, int64_t first,
                             int64_t end)
{
    for (int64_t index = first, size = p->clusters; index < end; index++) {
        graph g = graph_at(&p->graphs, index);
        for (int64_t v = 0; v < g.nodes; v++) {
            assignment_gradient(p, &g, index, v);
            const float *shares = assignment(p, &g, v);
            float *gradient = p->logits_gradient + row_of(&g, v) * size;
            double mean = dot(shares, gradient, size);
            for (int64_t k = 0; k < size; k++)
                gradient[k] = (float)(shares[k] * (gradient[k] - mean));
            for (int64_t j = 0; j < p->columns; j++) {
                double sum = 0;
                for (int64_t k = 0; k < size; k++)
                    sum +=
                        (double)shares[k] * p->pooled_gradient[(index * size + k) * p->columns + j];
                p->z_gradient[row_of(&g, v) * p->columns + j] = (float)sum;
            }
        }
    }
}
