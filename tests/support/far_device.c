#include "support/far_device.h"

#include "support/support.h"

/* No address of the host's has this bit. */
static const uintptr_t far_bit = (uintptr_t)1 << 54;

static void *flip(const void *pointer)
{
    return (void *)((uintptr_t)pointer ^ far_bit); /* NOLINT(performance-no-int-to-ptr) */
}

static void *near(const void *pointer)
{
    if (pointer && !((uintptr_t)pointer & far_bit)) FAIL("a host pointer reached the device");
    return pointer ? flip(pointer) : NULL;
}

static void *allocate(UNUSED kernel_session *session, size_t bytes)
{
    return flip(memset(malloc(bytes), 0xFF, bytes)); /* NaN, so that unwritten memory shows */
}

static void release(UNUSED kernel_session *session, void *block)
{
    free(near(block));
}

static void upload(UNUSED kernel_session *session, void *to, const void *from, size_t bytes)
{
    memcpy(flip(to), from, bytes);
}

static const char *download(UNUSED kernel_session *session, void *to, const void *from,
                            size_t bytes)
{
    memcpy(to, flip(from), bytes);
    return NULL;
}

static void multiply(kernel_session *session, const product *p)
{
    product own = *p;
    own.a = near(p->a);
    own.b = near(p->b);
    own.c = near(p->c);
    reference_kernels.multiply(session, &own);
}

static void zero(kernel_session *session, float *y, int64_t count)
{
    reference_kernels.zero(session, near(y), count);
}

static void add(kernel_session *session, float *y, const float *x, int64_t count, bool accumulate)
{
    reference_kernels.add(session, near(y), near(x), count, accumulate);
}

static void sum(kernel_session *session, float *total, const float *x, int64_t count, bool squares)
{
    reference_kernels.sum(session, near(total), near(x), count, squares);
}

static void add_bias(kernel_session *session, float *y, const float *bias, int64_t rows,
                     int64_t columns)
{
    reference_kernels.add_bias(session, near(y), near(bias), rows, columns);
}

static void column_sums(kernel_session *session, float *sums, const float *x, int64_t rows,
                        int64_t columns, bool accumulate)
{
    reference_kernels.column_sums(session, near(sums), near(x), rows, columns, accumulate);
}

static void bias_gelu(kernel_session *session, float *y, float *z, const float *bias,
                      const float *skip, int64_t rows, int64_t columns)
{
    reference_kernels.bias_gelu(session, near(y), near(z), near(bias), near(skip), rows, columns);
}

static void scale_by(kernel_session *session, float *y, const float *x, int64_t count)
{
    reference_kernels.scale_by(session, near(y), near(x), count);
}

static void mixture_loss(kernel_session *session, float *losses, float *gradient,
                         const float *outputs, const float *targets, int64_t rows,
                         mixture_shape shape, float weight)
{
    reference_kernels.mixture_loss(session, near(losses), near(gradient), near(outputs),
                                   near(targets), rows, shape, weight);
}

static void adamw(kernel_session *session, float *weights, float *mean, float *variance,
                  const float *gradient, int64_t count, const adamw_step *step)
{
    adamw_step own = *step;
    own.squares = near(step->squares);
    reference_kernels.adamw(session, near(weights), near(mean), near(variance), near(gradient),
                            count, &own);
}

/* Bring each of these pointers near. */
#define NEAR_ALL(...)                                                                              \
    near_all((void *[]){__VA_ARGS__}, sizeof((void *[]){__VA_ARGS__}) / sizeof(void *))

static void near_all(void *const *places, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        void *pointer;
        memcpy(&pointer, places[i], sizeof pointer);
        pointer = near(pointer);
        memcpy(places[i], &pointer, sizeof pointer);
    }
}

static void copy_block(kernel_session *session, const block_copy *copy)
{
    block_copy own = *copy;
    NEAR_ALL(&own.x, &own.y);
    reference_kernels.copy_block(session, &own);
}

static void dropout(kernel_session *session, float *y, const float *x, int64_t first, int64_t end,
                    dropout_mask mask, bool accumulate)
{
    reference_kernels.dropout(session, near(y), near(x), first, end, mask, accumulate);
}

static void group_means(kernel_session *session, float *means, float *x, int64_t groups,
                        int64_t size, int64_t columns, bool backward)
{
    reference_kernels.group_means(session, near(means), near(x), groups, size, columns, backward);
}

static void huber_loss(kernel_session *session, float *losses, float *gradient,
                       const float *outputs, const float *targets, int64_t rows, int64_t columns,
                       float delta, float weight)
{
    reference_kernels.huber_loss(session, near(losses), near(gradient), near(outputs),
                                 near(targets), rows, columns, delta, weight);
}

static void class_loss(kernel_session *session, float *losses, float *gradient, const float *logits,
                       const float *targets, int64_t rows, int64_t columns, float weight)
{
    reference_kernels.class_loss(session, near(losses), near(gradient), near(logits), near(targets),
                                 rows, columns, weight);
}

static normalisation near_normalisation(normalisation n)
{
    NEAR_ALL(&n.x, &n.weight, &n.bias, &n.y, &n.running_mean, &n.running_variance, &n.sums,
             &n.factors, &n.y_gradient, &n.x_gradient, &n.weight_gradient, &n.bias_gradient);
    return n;
}

static graph_batch near_graphs(graph_batch g)
{
    NEAR_ALL(&g.children, &g.parents, &g.starts, &g.adjacency, &g.adjacency_gradient);
    return g;
}

static aggregation near_aggregation(aggregation a)
{
    a.graphs = near_graphs(a.graphs);
    NEAR_ALL(&a.x, &a.means, &a.means_gradient, &a.x_gradient);
    return a;
}

static pooling near_pooling(pooling p)
{
    p.graphs = near_graphs(p.graphs);
    NEAR_ALL(&p.logits, &p.z, &p.pooled, &p.coarse, &p.assignments, &p.spread, &p.of_rows, &p.gram,
             &p.squares, &p.entropies, &p.link_slope, &p.pooled_gradient, &p.coarse_gradient,
             &p.logits_gradient, &p.z_gradient);
    return p;
}

static recurrence near_recurrence(recurrence r)
{
    NEAR_ALL(&r.sequences.starts, &r.sequences.order, &r.weight, &r.biases[0], &r.biases[1],
             &r.gates, &r.cells, &r.states, &r.last, &r.weight_transposed, &r.states_gradient,
             &r.last_gradient, &r.carried);
    return r;
}

static sparse_product near_sparse_product(sparse_product p)
{
    NEAR_ALL(&p.starts, &p.terms, &p.x, &p.y);
    return p;
}

static standardisation near_standardisation(standardisation s)
{
    NEAR_ALL(&s.x, &s.weight, &s.bias, &s.y, &s.moments, &s.y_gradient, &s.x_gradient);
    return s;
}

static activation near_activation(activation a)
{
    NEAR_ALL(&a.x, &a.factor, &a.y, &a.y_gradient, &a.x_gradient, &a.factor_gradient);
    return a;
}

static attention near_attention(attention a)
{
    NEAR_ALL(&a.x, &a.bias, &a.y, &a.log_sums, &a.y_gradient, &a.x_gradient, &a.bias_gradient,
             &a.pulls);
    return a;
}

static void scalar_loss(kernel_session *session, const scalar_losses *l)
{
    scalar_losses own = *l;
    NEAR_ALL(&own.outputs, &own.targets, &own.losses, &own.gradient);
    reference_kernels.scalar_loss(session, &own);
}

#define OVER_A_RANGE(name, operands)                                                               \
    static void name(kernel_session *session, const operands *given, int64_t first, int64_t end)   \
    {                                                                                              \
        operands own = near_##operands(*given);                                                    \
        reference_kernels.name(session, &own, first, end);                                         \
    }

OVER_A_RANGE(normalise_rows, normalisation)
OVER_A_RANGE(aggregate, aggregation)
OVER_A_RANGE(aggregate_backward, aggregation)
OVER_A_RANGE(pool, pooling)
OVER_A_RANGE(pool_backward, pooling)
OVER_A_RANGE(lstm, recurrence)
OVER_A_RANGE(lstm_backward, recurrence)
OVER_A_RANGE(multiply_sparse, sparse_product)
OVER_A_RANGE(standardise, standardisation)
OVER_A_RANGE(activate, activation)
OVER_A_RANGE(attend, attention)

static void normalise_sums(kernel_session *session, const normalisation *n, int64_t part,
                           int64_t first, int64_t end)
{
    normalisation own = near_normalisation(*n);
    reference_kernels.normalise_sums(session, &own, part, first, end);
}

static void normalise_columns(kernel_session *session, const normalisation *n)
{
    normalisation own = near_normalisation(*n);
    reference_kernels.normalise_columns(session, &own);
}

static void pooling_loss(kernel_session *session, const pooling *p, float *total)
{
    pooling own = near_pooling(*p);
    reference_kernels.pooling_loss(session, &own, near(total));
}

static const device_memory memory = {allocate, release, upload, download};

const kernel_table far_kernels = {
    .name = "far",
    .memory = &memory,
    .multiply = multiply,
    .multiply_rowwise = multiply,
    .zero = zero,
    .add = add,
    .sum = sum,
    .add_bias = add_bias,
    .column_sums = column_sums,
    .bias_gelu = bias_gelu,
    .scale_by = scale_by,
    .copy_block = copy_block,
    .dropout = dropout,
    .group_means = group_means,
    .normalise_sums = normalise_sums,
    .normalise_columns = normalise_columns,
    .normalise_rows = normalise_rows,
    .aggregate = aggregate,
    .aggregate_backward = aggregate_backward,
    .pool = pool,
    .pooling_loss = pooling_loss,
    .pool_backward = pool_backward,
    .lstm = lstm,
    .lstm_backward = lstm_backward,
    .huber_loss = huber_loss,
    .class_loss = class_loss,
    .mixture_loss = mixture_loss,
    .adamw = adamw,
    .multiply_sparse = multiply_sparse,
    .standardise = standardise,
    .activate = activate,
    .attend = attend,
    .scalar_loss = scalar_loss,
};
