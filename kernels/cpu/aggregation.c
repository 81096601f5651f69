/* The mean over neighbours: a gather on trees, and a product on dense graphs. */
#include "cpu/vector.h"

static void mean_of_children(const aggregation a, row_span inner)
{
    for (int64_t row = inner.first; row < inner.first + inner.count; row++) {
        const float *first_child = a.x + a.graphs.children[2 * row] * a.stride;
        const float *second_child = a.x + a.graphs.children[2 * row + 1] * a.stride;
        for (int64_t j = 0, left = a.columns; left > 0; j += LANES, left -= LANES)
            store(a.means + row * a.columns + j,
                  0.5F * (load(first_child + j, left) + load(second_child + j, left)), left);
    }
}

static void take_from_parents(const aggregation a, row_span span)
{
    for (int64_t row = span.first; row < span.first + span.count; row++) {
        float *to = a.x_gradient + row * a.stride;
        int64_t parent = a.graphs.parents[row];
        if (parent >= 0)
            add_scaled(to, a.means_gradient + parent * a.columns, 0.5F, a.columns, a.adds_to_x);
        else if (!a.adds_to_x)
            memset(to, 0, (size_t)a.columns * sizeof *to);
    }
}

static float degree(const graph_batch *graphs, int64_t row)
{
    vector sums = splat(0);
    for (int64_t j = 0; j < graphs->size; j += LANES)
        sums += load(graphs->adjacency + row * graphs->size + j, graphs->size - j);
    return lane_sum(sums);
}

static void dense_mean(const aggregation *a, int64_t first)
{
    int64_t size = a->graphs.size;
    graph_multiply((product){a->means + first * a->columns, a->graphs.adjacency + first * size,
                             a->x + first * a->stride, size, a->columns, size, a->columns, size,
                             a->stride, false, false, false});
    for (int64_t row = first; row < first + size; row++) {
        float sum = degree(&a->graphs, row), *mean = a->means + row * a->columns;
        if (sum > 1) add_scaled(mean, mean, 1 / sum, a->columns, false);
    }
}

static void dense_mean_backward(const aggregation *a, int64_t first)
{
    const graph_batch *graphs = &a->graphs;
    int64_t size = graphs->size, columns = a->columns;
    for (int64_t row = first; row < first + size; row++) {
        float sum = degree(graphs, row), *q = a->means_gradient + row * columns;
        if (sum > 1) add_scaled(q, q, 1 / sum, columns, false);
        float own = sum >= 1 ? dot(q, a->means + row * columns, columns) : 0;
        float *edges = graphs->adjacency_gradient + row * size;
        for (int64_t j = 0; j < size; j += LANES)
            store(edges + j,
                  (graphs->adds_to_adjacency ? load(edges + j, size - j) : splat(0)) - own,
                  size - j);
    }
    const float *q = a->means_gradient + first * columns;
    graph_multiply((product){graphs->adjacency_gradient + first * size, q, a->x + first * a->stride,
                             size, size, columns, size, columns, a->stride, false, true, true});
    if (a->x_gradient)
        graph_multiply((product){a->x_gradient + first * a->stride,
                                 graphs->adjacency + first * size, q, size, columns, size,
                                 a->stride, size, columns, true, false, a->adds_to_x});
}

void IN_VARIANT(aggregate)(UNUSED kernel_session *session, const aggregation *a, int64_t first,
                           int64_t end)
{
    for (int64_t graph = first; graph < end; graph++) {
        row_span linked = graph_span(&a->graphs, graph, 0);
        if (a->graphs.size)
            dense_mean(a, linked.first);
        else
            mean_of_children(*a, linked);
    }
}

void IN_VARIANT(aggregate_backward)(UNUSED kernel_session *session, const aggregation *a,
                                    int64_t first, int64_t end)
{
    for (int64_t graph = first; graph < end; graph++) {
        if (a->graphs.size) dense_mean_backward(a, graph * a->graphs.size);
        for (int which = 0; !a->graphs.size && a->x_gradient && which < 2; which++)
            take_from_parents(*a, graph_span(&a->graphs, graph, which));
    }
}
