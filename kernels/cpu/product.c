/* The matrix product. Every element is summed in the order of the inner index, whatever tile it
 * falls in, so a row's result does not depend on its place in the batch. */
#include "cpu/vector.h"

#if defined(__AVX512F__) || defined(__aarch64__)
enum { REGISTERS = 32 };
#else
enum { REGISTERS = 16 };
#endif

enum {
    TILE_ROWS = 6,
    TILE_VECTORS = REGISTERS / 8, /* so that a tile's sums take three quarters of them */
    PANEL_COLUMNS = TILE_VECTORS * LANES,
    PANEL_DEPTH = 256,
    BLOCK_ROWS = 40 * TILE_ROWS, /* of a, to stay in the second-level cache */
    WIDE = 512,
};

typedef struct tile {
    float *c;
    const float *a, *b;
    int64_t c_stride, a_row_step, a_inner_step, b_stride;
    int64_t depth, columns;
    bool accumulate;
} tile;

INLINE void multiply_tile(const tile *t, int rows, int vectors, bool is_full)
{
    vector sums[TILE_ROWS][TILE_VECTORS];
    const int64_t last = is_full ? LANES : t->columns - (int64_t)(vectors - 1) * LANES;
#pragma GCC unroll 8
    for (int64_t i = 0; i < rows; i++)
#pragma GCC unroll 8
        for (int64_t j = 0; j < vectors; j++)
            sums[i][j] = t->accumulate ? load(t->c + i * t->c_stride + j * LANES,
                                              j + 1 < vectors ? LANES : last)
                                       : splat(0);
    const float *a = t->a, *b = t->b;
    for (int64_t k = t->depth; k > 0; k--, a += t->a_inner_step, b += t->b_stride) {
        vector row[TILE_VECTORS];
#pragma GCC unroll 8
        for (int64_t j = 0; j < vectors; j++) row[j] = load(b + j * LANES, LANES);
#pragma GCC unroll 8
        for (int64_t i = 0; i < rows; i++)
#pragma GCC unroll 8
            for (int64_t j = 0; j < vectors; j++) sums[i][j] += a[i * t->a_row_step] * row[j];
    }
    float *c = t->c;
    const int64_t c_stride = t->c_stride;
#pragma GCC unroll 8
    for (int64_t i = 0; i < rows; i++)
#pragma GCC unroll 8
        for (int64_t j = 0; j < vectors; j++)
            store(c + i * c_stride + j * LANES, sums[i][j], j + 1 < vectors ? LANES : last);
}

INLINE void step_down(tile *t, int64_t *left, int rows, int vectors, bool is_full)
{
    for (; *left >= rows; *left -= rows, t->a += rows * t->a_row_step, t->c += rows * t->c_stride)
        multiply_tile(t, rows, vectors, is_full);
}

INLINE void multiply_rows(tile t, int64_t rows, int vectors, bool is_full)
{
    step_down(&t, &rows, TILE_ROWS, vectors, is_full);
    step_down(&t, &rows, 2, vectors, is_full);
    step_down(&t, &rows, 1, vectors, is_full);
}

static void multiply_panel(tile t, int64_t rows)
{
    if (t.columns == PANEL_COLUMNS) {
        multiply_rows(t, rows, TILE_VECTORS, true);
        return;
    }
    for (; t.columns > 0;
         t.columns -= 2 * (int64_t)LANES, t.b += 2 * (int64_t)LANES, t.c += 2 * (int64_t)LANES) {
        tile part = t;
        part.columns = smaller(t.columns, 2 * (int64_t)LANES);
        if (part.columns > LANES)
            multiply_rows(part, rows, 2, false);
        else
            multiply_rows(part, rows, 1, false);
    }
}

#if defined(__AVX512F__)
#define LOW_LANES 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define HIGH_LANES 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31
#elif defined(__AVX2__)
#define LOW_LANES 0, 8, 1, 9, 2, 10, 3, 11
#define HIGH_LANES 4, 12, 5, 13, 6, 14, 7, 15
#else
#define LOW_LANES 0, 4, 1, 5
#define HIGH_LANES 2, 6, 3, 7
#endif

#ifdef __clang__
#define INTERLEAVE(a, b, lanes) __builtin_shufflevector(a, b, lanes)
#else
#define INTERLEAVE(a, b, lanes) __builtin_shuffle(a, b, (integer_vector){lanes})
#endif

/* log2(LANES) perfect shuffles transpose a square. */
INLINE void transpose_square(float *to, int64_t to_stride, const float *from, int64_t from_stride)
{
    vector rows[LANES], mixed[LANES];
#pragma GCC unroll 16
    for (int64_t i = 0; i < LANES; i++) rows[i] = load(from + i * from_stride, LANES);
#pragma GCC unroll 4
    for (int round = 1; round < LANES; round *= 2) {
#pragma GCC unroll 8
        for (int64_t i = 0; i < LANES / 2; i++) {
            mixed[2 * i] = INTERLEAVE(rows[i], rows[i + LANES / 2], LOW_LANES);
            mixed[2 * i + 1] = INTERLEAVE(rows[i], rows[i + LANES / 2], HIGH_LANES);
        }
#pragma GCC unroll 16
        for (int64_t i = 0; i < LANES; i++) rows[i] = mixed[i];
    }
#pragma GCC unroll 16
    for (int64_t i = 0; i < LANES; i++) store(to + i * to_stride, rows[i], LANES);
}

INLINE void pack_transposed(float *panel, int64_t width, const float *b, int64_t stride,
                            int64_t depth, int64_t columns)
{
    for (int64_t j = 0; j < columns; j += LANES) {
        int64_t k = 0;
        for (; j + LANES <= columns && k + LANES <= depth; k += LANES)
            transpose_square(panel + k * width + j, width, b + j * stride + k, stride);
        for (; k < depth; k++)
            for (int64_t lane = j; lane < j + LANES; lane++)
                panel[k * width + lane] = lane < columns ? b[lane * stride + k] : 0;
    }
}

INLINE void pack(float *panel, int64_t width, const float *b, int64_t stride, int64_t depth,
                 int64_t columns)
{
    for (int64_t k = 0; k < depth; k++)
        for (int64_t j = 0; j < columns; j += LANES)
            store(panel + k * width + j, load(b + k * stride + j, columns - j), LANES);
}

/* A block of rows, and one panel's depth of the inner index. `t` says where that part of a is. */
static void multiply_block(const product *p, tile t, int64_t row, int64_t rows, int64_t inner)
{
    _Alignas(vector) float panel[PANEL_DEPTH * PANEL_COLUMNS];
    for (int64_t column = 0; column < p->columns; column += PANEL_COLUMNS) {
        t.c = p->c + row * p->c_stride + column;
        t.columns = smaller(PANEL_COLUMNS, p->columns - column);
        t.b = panel;
        t.b_stride = PANEL_COLUMNS;
        const float *b =
            p->b + (p->transpose_b ? column * p->b_stride + inner : inner * p->b_stride + column);
        if (p->transpose_b) {
            pack_transposed(panel, PANEL_COLUMNS, b, p->b_stride, t.depth, t.columns);
        } else if (rows > 3 * (int64_t)TILE_ROWS || t.columns % LANES) {
            pack(panel, PANEL_COLUMNS, b, p->b_stride, t.depth, t.columns);
        } else { /* too few rows to repay a copy */
            t.b = b;
            t.b_stride = p->b_stride;
        }
        multiply_panel(t, rows);
    }
}

/* The rows of a wide matrix compete for the same few places in the cache. So where a block of a
 * will be read many times, it is first copied to rows of a length that avoids this. */
static __attribute__((noinline)) void multiply_copy_of_block(const product *p, tile t, int64_t row,
                                                             int64_t rows, int64_t inner)
{
    enum { STRIDE = PANEL_DEPTH + 16 };
    _Alignas(vector) float copy[BLOCK_ROWS * STRIDE];
    if (p->transpose_a)
        pack_transposed(copy, STRIDE, t.a, p->a_stride, rows, t.depth);
    else
        pack(copy, STRIDE, t.a, p->a_stride, rows, t.depth);
    t.a = copy;
    t.a_row_step = STRIDE;
    t.a_inner_step = 1;
    multiply_block(p, t, row, rows, inner);
}

void IN_VARIANT(multiply)(UNUSED kernel_session *session, const product *p)
{
    tile t = {.c_stride = p->c_stride,
              .a_row_step = p->transpose_a ? 1 : p->a_stride,
              .a_inner_step = p->transpose_a ? p->a_stride : 1};
    for (int64_t row = 0; row < p->rows; row += BLOCK_ROWS) {
        const int64_t rows = smaller(BLOCK_ROWS, p->rows - row);
        for (int64_t inner = 0; inner == 0 || inner < p->inner; inner += PANEL_DEPTH) {
            t.a = p->a + row * t.a_row_step + inner * t.a_inner_step;
            t.depth = smaller(PANEL_DEPTH, p->inner - inner);
            t.accumulate = p->accumulate || inner > 0;
            if (p->a_stride >= WIDE && p->columns >= WIDE)
                multiply_copy_of_block(p, t, row, rows, inner);
            else
                multiply_block(p, t, row, rows, inner);
        }
    }
}
