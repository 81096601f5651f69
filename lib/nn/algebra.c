#include "nn/algebra.h"

#include <string.h>

enum { ELEMENTS_TO_A_PART = 1 << 15, PRODUCTS_TO_A_PART = 1 << 20 };

/* A view cannot tell what the others wrote, so all of them add to a gradient that starts at 0. */
tensor *some_columns(tape *t, tensor *x, int64_t first, int64_t count)
{
    if (t->status != PHYLONN_OK) return NULL;
    if (x->gradient && !tensor_accumulates(x))
        t->dev.kernels->zero(t->dev.session, x->gradient, x->rows * x->columns);
    return tape_columns(t, x, first, count);
}

tensor *reshape(tape *t, tensor *x, int64_t columns)
{
    tensor *view = some_columns(t, x, 0, columns);
    if (!view) return NULL;
    view->rows = x->rows * x->columns / columns;
    view->stride = columns;
    return view;
}

tensor *filled(tape *t, int64_t rows, int64_t columns, float value)
{
    float *values = tape_host_memory(t, (size_t)(rows * columns) * sizeof *values);
    if (!values) return NULL;
    for (int64_t i = 0; i < rows * columns; i++) values[i] = value;
    return tape_input(t, values, rows, columns);
}

/* The first of a stack of matrices, as it is stored. */
typedef struct factor {
    float *data;
    int64_t rows, columns, stride;
    bool is_transposed;
} factor;

static factor factor_of(const tensor *x, float *data, int64_t count, bool is_transposed)
{
    return (factor){data, x->rows / count, x->columns, x->stride, is_transposed};
}

static factor transposed(factor f)
{
    f.is_transposed = !f.is_transposed;
    return f;
}

typedef struct product_job {
    product_stack stack;
    bool is_training;
} product_job;

static void product_part(const device *dev, const void *given, work_part part)
{
    const product_job *job = given;
    const product_stack *stack = &job->stack;
    if (dev->kernels->multiply_stack) {
        dev->kernels->multiply_stack(dev->session, stack, job->is_training);
        return;
    }
    for (int64_t i = part.first; i < part.end; i++) {
        product p = stacked_product(stack, i);
        (job->is_training ? dev->kernels->multiply : dev->kernels->multiply_rowwise)(dev->session,
                                                                                     &p);
    }
}

static void multiply_factors(tape *t, factor c, factor a, factor b, int64_t count, bool accumulate)
{
    if (c.is_transposed) {
        factor first = transposed(b);
        b = transposed(a);
        a = first;
    }
    int64_t inner = a.is_transposed ? a.rows : a.columns;
    product_job job = {{{c.data, a.data, b.data, c.rows, c.columns, inner, c.stride, a.stride,
                         b.stride, a.is_transposed, b.is_transposed, accumulate},
                        count,
                        c.rows * c.stride,
                        a.rows * a.stride,
                        b.rows * b.stride},
                       t->is_training};
    tape_share(t, count, parts_of(PRODUCTS_TO_A_PART, c.rows * c.columns * inner), product_part,
               &job);
}

typedef struct product_step {
    tensor *a, *b, *c;
    int64_t count;
    product_form form;
} product_step;

static void product_backward(tape *t, const void *saved)
{
    const product_step *step = saved;
    if (!step->c->has_gradient) return;
    tensor *a = step->a, *b = step->b;
    int64_t count = step->count;
    bool turns_a = step->form == A_TRANSPOSED, turns_b = step->form == B_TRANSPOSED;
    factor delta = factor_of(step->c, step->c->gradient, count, false);
    if (a->gradient)
        multiply_factors(t, factor_of(a, a->gradient, count, turns_a), delta,
                         factor_of(b, b->data, count, !turns_b), count, tensor_accumulates(a));
    if (b->gradient)
        multiply_factors(t, factor_of(b, b->gradient, count, turns_b),
                         factor_of(a, a->data, count, !turns_a), delta, count,
                         tensor_accumulates(b));
}

tensor *multiply_each(tape *t, tensor *a, tensor *b, int64_t count, product_form form)
{
    if (t->status != PHYLONN_OK) return NULL;
    tensor *c = tape_tensor(t, form == A_TRANSPOSED ? count * a->columns : a->rows,
                            form == B_TRANSPOSED ? b->rows / count : b->columns, true);
    if (!c) return NULL;
    multiply_factors(t, factor_of(c, c->data, count, false),
                     factor_of(a, a->data, count, form == A_TRANSPOSED),
                     factor_of(b, b->data, count, form == B_TRANSPOSED), count, false);
    tape_record_step(t, product_backward, &(product_step){a, b, c, count, form},
                     sizeof(product_step));
    return c;
}

enum { TO, FROM, SIDES };

typedef struct mix_term {
    int32_t rows[SIDES];
    float weight;
} mix_term;

struct row_mix {
    int64_t rows[SIDES], count;
    sparse_product sorted[SIDES]; /* on the device, once it is needed */
    mix_term terms[];
};

row_mix *mix_begin(tape *t, int64_t to_rows, int64_t from_rows, int64_t most_terms)
{
    row_mix *mix = tape_host_memory(t, sizeof *mix + (size_t)most_terms * sizeof(mix_term));
    if (mix) *mix = (row_mix){.rows = {to_rows, from_rows}};
    return mix;
}

void mix_add(row_mix *mix, int64_t to, int64_t from, float weight)
{
    if (mix) mix->terms[mix->count++] = (mix_term){{(int32_t)to, (int32_t)from}, weight};
}

static void sort_terms(tape *t, row_mix *mix, int side)
{
    size_t start_bytes = (size_t)(mix->rows[side] + 2) * sizeof(int32_t);
    size_t term_bytes = (size_t)mix->count * sizeof(sparse_term);
    int32_t *starts = tape_host_memory(t, start_bytes);
    sparse_term *terms = tape_host_memory(t, term_bytes);
    if (!terms) return;
    memset(starts, 0, start_bytes);
    const mix_term *end = mix->terms + mix->count;
    for (const mix_term *term = mix->terms; term < end; term++) starts[term->rows[side] + 2]++;
    for (int64_t row = 0; row < mix->rows[side]; row++) starts[row + 2] += starts[row + 1];
    for (const mix_term *term = mix->terms; term < end; term++)
        terms[starts[term->rows[side] + 1]++] = (sparse_term){term->rows[!side], term->weight};
    bool is_far = t->dev.kernels->memory != NULL;
    mix->sorted[side].starts = is_far ? tape_upload(t, starts, start_bytes) : starts;
    mix->sorted[side].terms = is_far ? tape_upload(t, terms, term_bytes) : terms;
}

static void mix_part(const device *dev, const void *job, work_part part)
{
    dev->kernels->multiply_sparse(dev->session, job, part.first, part.end);
}

/* `p` has all but its terms. */
static void run_mix(tape *t, row_mix *mix, int side, sparse_product p)
{
    if (!mix->sorted[side].starts) sort_terms(t, mix, side);
    p.starts = mix->sorted[side].starts;
    p.terms = mix->sorted[side].terms;
    tape_share(t, mix->rows[side], parts_of(ELEMENTS_TO_A_PART, p.columns), mix_part, &p);
}

typedef struct mix_step {
    row_mix *mix;
    tensor *x, *y;
    int64_t width;
} mix_step;

static void mix_backward(tape *t, const void *saved)
{
    const mix_step *step = saved;
    if (!step->y->has_gradient || !step->x->gradient) return;
    run_mix(t, step->mix, FROM,
            (sparse_product){.x = step->y->gradient,
                             .y = step->x->gradient,
                             .columns = step->width,
                             .accumulate = tensor_accumulates(step->x)});
}

tensor *mix_rows(tape *t, row_mix *mix, tensor *x, int64_t columns)
{
    if (t->status != PHYLONN_OK) return NULL;
    int64_t width = x->rows * x->columns / mix->rows[FROM];
    mix_step step = {mix, x, tape_tensor(t, mix->rows[TO] * width / columns, columns, true), width};
    if (!step.y) return NULL;
    run_mix(t, mix, TO, (sparse_product){.x = x->data, .y = step.y->data, .columns = width});
    tape_record_step(t, mix_backward, &step, sizeof step);
    return step.y;
}
