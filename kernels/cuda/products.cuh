/* Matrix products. cuBLAS takes those of training. Our tiled kernel takes inference, where a row's
 * result must not depend on the others, and a ragged batch of small products in one launch. */
#pragma once

#include "launch.cuh"

enum { TILE = 64, TILE_DEPTH = 16, TILE_SIDE = 16, OWN_SIDE = TILE / TILE_SIDE };

/* Stored rows that are consecutive but for one gap, as a tree's inner nodes and tips are. */
struct row_map {
    int64_t split, gap;

    __device__ int64_t operator()(int64_t row) const
    {
        return row < split ? row : row + gap;
    }
};

struct mapped_product {
    product p;
    row_map a_rows, b_rows, c_rows;
};

struct tile_storage {
    float a[TILE_DEPTH][TILE + 1], b[TILE_DEPTH][TILE + 1];
};

/* Neighbouring threads read neighbouring addresses, whichever way the matrix is stored. */
static __device__ void load_tile(float (*tile)[TILE + 1], const float *from, int64_t stride,
                                 row_map rows, bool is_by_inner, int64_t first, int64_t outer,
                                 int64_t first_inner, int64_t inner)
{
    for (unsigned at = threadIdx.x; at < TILE * TILE_DEPTH; at += BLOCK) {
        unsigned i = is_by_inner ? at % TILE : at / TILE_DEPTH,
                 k = is_by_inner ? at / TILE : at % TILE_DEPTH;
        int64_t row = is_by_inner ? first_inner + k : first + i;
        int64_t column = is_by_inner ? first + i : first_inner + k;
        tile[k][i] =
            first + i < outer && first_inner + k < inner ? from[rows(row) * stride + column] : 0;
    }
}

static __device__ __forceinline__ void multiply_tile(const mapped_product &m, int64_t row,
                                                     int64_t column)
{
    BLOCK_SHARED(tile_storage, shared);
    const product &p = m.p;
    unsigned x = threadIdx.x % TILE_SIDE, y = threadIdx.x / TILE_SIDE;
    float sums[OWN_SIDE][OWN_SIDE] = {};
    for (int64_t first = 0; first < p.inner; first += TILE_DEPTH) {
        load_tile(shared.a, p.a, p.a_stride, m.a_rows, p.transpose_a, row, p.rows, first, p.inner);
        load_tile(shared.b, p.b, p.b_stride, m.b_rows, !p.transpose_b, column, p.columns, first,
                  p.inner);
        __syncthreads();
#pragma unroll
        for (int k = 0; k < TILE_DEPTH; k++)
#pragma unroll
            for (unsigned i = 0; i < OWN_SIDE; i++)
#pragma unroll
                for (unsigned j = 0; j < OWN_SIDE; j++)
                    sums[i][j] += shared.a[k][y + i * TILE_SIDE] * shared.b[k][x + j * TILE_SIDE];
        __syncthreads();
    }
#pragma unroll
    for (int64_t i = 0; i < OWN_SIDE; i++) {
#pragma unroll
        for (int64_t j = 0; j < OWN_SIDE; j++) {
            int64_t own_row = row + y + i * TILE_SIDE, own_column = column + x + j * TILE_SIDE;
            if (own_row >= p.rows || own_column >= p.columns) continue;
            float *c = p.c + m.c_rows(own_row) * p.c_stride + own_column;
            *c = sums[i][j] + (p.accumulate ? *c : 0);
        }
    }
}

static __global__ void __launch_bounds__(BLOCK, 2) product_kernel(product p)
{
    multiply_tile({p, {}, {}, {}}, (int64_t)blockIdx.x * TILE, (int64_t)blockIdx.y * TILE);
}

static void multiply_rowwise(kernel_session *s, const product *p)
{
    launch(s, product_kernel, parts(p->rows, TILE), parts(p->columns, TILE), BLOCK, *p);
}

/* `count` products, each `next` on from the last. cuBLAS is column-major, so it is asked for
 * c' = b'a'. */
static void cublas_multiply(kernel_session *s, const product &p, const product &next, int64_t count)
{
    const float alpha = 1, beta = p.accumulate ? 1 : 0;
    cublasOperation_t a_operation = p.transpose_a ? CUBLAS_OP_T : CUBLAS_OP_N;
    cublasOperation_t b_operation = p.transpose_b ? CUBLAS_OP_T : CUBLAS_OP_N;
    if (count == 1)
        TRY(s, cublasSgemm(s->cublas, b_operation, a_operation, (int)p.columns, (int)p.rows,
                           (int)p.inner, &alpha, p.b, (int)p.b_stride, p.a, (int)p.a_stride, &beta,
                           p.c, (int)p.c_stride));
    else
        TRY(s, cublasSgemmStridedBatched(s->cublas, b_operation, a_operation, (int)p.columns,
                                         (int)p.rows, (int)p.inner, &alpha, p.b, (int)p.b_stride,
                                         next.b - p.b, p.a, (int)p.a_stride, next.a - p.a, &beta,
                                         p.c, (int)p.c_stride, next.c - p.c, (int)count));
}

static void multiply(kernel_session *s, const product *p)
{
    if (p->rows && p->columns && p->inner)
        cublas_multiply(s, *p, *p, 1);
    else
        multiply_rowwise(s, p);
}

static __global__ void __launch_bounds__(BLOCK, 2)
    stack_kernel(product_stack stack, unsigned row_tiles)
{
    multiply_tile({stacked_product(&stack, blockIdx.x / row_tiles), {}, {}, {}},
                  (int64_t)(blockIdx.x % row_tiles) * TILE, (int64_t)blockIdx.y * TILE);
}

static void multiply_stack(kernel_session *s, const product_stack *stack, bool is_training)
{
    if (is_training)
        return cublas_multiply(s, stack->first, stacked_product(stack, 1), stack->count);
    int64_t row_tiles = parts(stack->first.rows, TILE);
    launch(s, stack_kernel, stack->count * row_tiles, parts(stack->first.columns, TILE), BLOCK,
           *stack, (unsigned)row_tiles);
}

/* A product for each graph. Either c = a b, where a and c have a row for each node and each graph
 * has its own b of `size` x `columns`; or, if `gathers`, c = a'b, where a and b have a row for each
 * node and each graph has its own c of that shape. */
struct graph_product {
    float *c;
    const float *a, *b;
    int64_t size, columns;
    int64_t c_stride, a_stride, b_stride;
    bool gathers, transpose_b, accumulate;
    bool takes_tips;

    /* For the rows of `span`. */
    __host__ __device__ product for_graph(int64_t graph, row_span span) const
    {
        const float *own_a = a + span.first * a_stride;
        if (gathers)
            return {c + graph * size * c_stride,
                    own_a,
                    b + span.first * b_stride,
                    size,
                    columns,
                    span.count,
                    c_stride,
                    a_stride,
                    b_stride,
                    true,
                    false,
                    accumulate};
        return {c + span.first * c_stride,
                own_a,
                b + graph * (transpose_b ? columns : size) * b_stride,
                span.count,
                columns,
                size,
                c_stride,
                a_stride,
                b_stride,
                false,
                transpose_b,
                accumulate};
    }
};

/* As kernels take it: graph_span() then reads the device's copy. */
static graph_batch on_device(graph_batch graphs)
{
    graphs.host_starts = graphs.starts;
    return graphs;
}

static __global__ void __launch_bounds__(BLOCK, 2)
    graph_product_kernel(graph_batch graphs, graph_product each, unsigned row_tiles)
{
    int64_t graph = blockIdx.x / row_tiles, row = (int64_t)(blockIdx.x % row_tiles) * TILE;
    row_span linked = graph_span(&graphs, graph, 0), tips = graph_span(&graphs, graph, 1);
    row_map nodes = {linked.count, tips.first - linked.first - linked.count}, plain = {};
    product p =
        each.for_graph(graph, {linked.first, linked.count + (each.takes_tips ? tips.count : 0)});
    if (row >= p.rows) return;
    multiply_tile({p, nodes, each.gathers ? nodes : plain, each.gathers ? plain : nodes}, row,
                  (int64_t)blockIdx.y * TILE);
}

/* Below this area, one launch for the batch should beat a cuBLAS call for each tree. */
enum { LEAST_CUBLAS_AREA = 128 * 128 };

static void multiply_graphs(kernel_session *s, const graph_batch &graphs, graph_product each)
{
    if (graphs.is_training && graphs.size) {
        cublas_multiply(s, each.for_graph(0, graph_span(&graphs, 0, 0)),
                        each.for_graph(1, graph_span(&graphs, 1, 0)), graphs.count);
        return;
    }
    bool is_large = graphs.is_training && each.size * each.columns >= LEAST_CUBLAS_AREA;
    int64_t most_rows = 0;
    for (int64_t graph = 0; graph < graphs.count; graph++) {
        int64_t nodes = 0;
        for (int which = 0; which < 1 + each.takes_tips; which++) {
            row_span span = graph_span(&graphs, graph, which);
            product p = each.for_graph(graph, span);
            p.accumulate |= each.gathers && which;
            if (is_large) multiply(s, &p);
            nodes += span.count;
        }
        if (nodes > most_rows) most_rows = nodes;
    }
    if (is_large) return;
    int64_t row_tiles = parts(each.gathers ? each.size : most_rows, TILE);
    launch(s, graph_product_kernel, graphs.count * row_tiles, parts(each.columns, TILE), BLOCK,
           on_device(graphs), each, (unsigned)row_tiles);
}

/* For contiguous matrices. */
enum product_form { TRANSPOSE_B = 1, ACCUMULATE = 2, LINKED_ONLY = 4 };

static graph_product applying(float *c, const float *a, const float *b, int64_t size,
                              int64_t columns, int form)
{
    return {c,
            a,
            b,
            size,
            columns,
            columns,
            size,
            form & TRANSPOSE_B ? size : columns,
            false,
            (form & TRANSPOSE_B) != 0,
            (form & ACCUMULATE) != 0,
            !(form & LINKED_ONLY)};
}

static graph_product gathering(float *c, const float *a, const float *b, int64_t size,
                               int64_t columns, int form)
{
    graph_product each = applying(c, a, b, size, columns, form);
    each.gathers = true;
    return each;
}
