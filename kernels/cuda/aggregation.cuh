/* The mean over neighbours: a gather over the ragged trees, and a batched product on dense graphs.
 */
#pragma once

#include "products.cuh"

/* y = `factor` x the sum of each inner node's children in x. */
static __global__ void from_children_kernel(float *y, const float *x, const int32_t *children,
                                            int64_t rows, int64_t columns, int64_t stride,
                                            float factor)
{
    FOR_EACH_ROW (row, rows) {
        const float *first_child = x + children[2 * row] * stride,
                    *second_child = x + children[2 * row + 1] * stride;
        FOR_EACH_IN_ROW (j, columns)
            y[row * columns + j] = factor * (first_child[j] + second_child[j]);
    }
}

/* Its transpose. A node has one parent, so this is a gather too. */
static __global__ void from_parents_kernel(float *x, const float *y, const int32_t *parents,
                                           int64_t rows, int64_t columns, int64_t stride,
                                           float factor, bool accumulate)
{
    FOR_EACH_ROW (row, rows) {
        int64_t parent = parents[row];
        float *to = x + row * stride;
        FOR_EACH_IN_ROW (j, columns)
            to[j] = (parent < 0 ? 0 : factor * y[parent * columns + j]) + (accumulate ? to[j] : 0);
    }
}

/* Divides the means, or their gradient, by each row's degree. Backward, it also starts the edges'
 * gradient with what comes through the degree. */
static __global__ void degree_kernel(aggregation a, bool backward)
{
    int64_t size = a.graphs.size;
    FOR_EACH_ROW (row, a.graphs.rows) {
        float degree = 0, own = 0,
              *scaled = (backward ? a.means_gradient : a.means) + row * a.columns;
        FOR_EACH_IN_ROW (u, size) degree += a.graphs.adjacency[row * size + u];
        degree = warp_sum(degree);
        FOR_EACH_IN_ROW (j, a.columns) {
            scaled[j] /= fmaxf(degree, 1);
            own += scaled[j] * a.means[row * a.columns + j];
        }
        if (!backward) continue;
        own = warp_sum(own);
        float *edges = a.graphs.adjacency_gradient + row * size;
        FOR_EACH_IN_ROW (u, size)
            edges[u] = (a.graphs.adds_to_adjacency ? edges[u] : 0) - (degree >= 1 ? own : 0);
    }
}

static void aggregate(kernel_session *s, const aggregation *a, int64_t, int64_t)
{
    const graph_batch &graphs = a->graphs;
    if (!graphs.size) {
        launch_rows(s, from_children_kernel, graphs.linked_rows, a->means, a->x, graphs.children,
                    graphs.linked_rows, a->columns, a->stride, 0.5F);
        return;
    }
    graph_product sums = applying(a->means, graphs.adjacency, a->x, graphs.size, a->columns, 0);
    sums.b_stride = a->stride;
    multiply_graphs(s, graphs, sums);
    launch_rows(s, degree_kernel, graphs.rows, *a, false);
}

static void aggregate_backward(kernel_session *s, const aggregation *a, int64_t, int64_t)
{
    const graph_batch &graphs = a->graphs;
    if (!graphs.size) {
        if (a->x_gradient)
            launch_rows(s, from_parents_kernel, graphs.rows, a->x_gradient, a->means_gradient,
                        graphs.parents, graphs.rows, a->columns, a->stride, 0.5F, a->adds_to_x);
        return;
    }
    launch_rows(s, degree_kernel, graphs.rows, *a, true);
    graph_product by_edge = applying(graphs.adjacency_gradient, a->means_gradient, a->x, a->columns,
                                     graphs.size, TRANSPOSE_B | ACCUMULATE);
    by_edge.b_stride = a->stride;
    multiply_graphs(s, graphs, by_edge);
    graph_product by_x = gathering(a->x_gradient, graphs.adjacency, a->means_gradient, graphs.size,
                                   a->columns, a->adds_to_x ? ACCUMULATE : 0);
    by_x.c_stride = a->stride;
    if (a->x_gradient) multiply_graphs(s, graphs, by_x);
}
