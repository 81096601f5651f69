/* Every operation against the reference, on every instruction set that this processor runs. */
#include "support/support.h"

/* Around every vector, tile and panel edge. */
static const int64_t sizes[] = {1, 3, 8, 15, 17, 33, 64, 70, 131};

enum { GUARD = 16 }; /* floats after each result, which must stay as they were */

static void assert_all_near(const float *got, const float *want, int64_t count, double tolerance)
{
    for (int64_t i = 0; i < count; i++)
        assert_near(got[i], want[i], tolerance * (1 + fabsf(want[i])));
}

static void compare_products(const kernel_table *kernels, int64_t rows, int64_t columns,
                             int64_t inner, int form)
{
    product p = {.rows = rows,
                 .columns = columns,
                 .inner = inner,
                 .transpose_a = form & 1,
                 .transpose_b = form & 2,
                 .accumulate = form & 4};
    p.c_stride = columns + 2;
    p.a_stride = (p.transpose_a ? rows : inner) + 1;
    p.b_stride =
        p.transpose_b ? inner : columns; /* no slack: reading past b must show under ASan */
    p.a = random_floats((p.transpose_a ? inner : rows) * p.a_stride, 1, 1);
    p.b = random_floats(inner * columns, 1, 2);
    int64_t count = rows * p.c_stride;
    const float *want = p.c = random_floats(count, 1, 3);
    reference_kernels.multiply(NULL, &p);
    for (int rowwise = 0; rowwise < 2; rowwise++) {
        p.c = random_floats(count, 1, 3);
        (rowwise ? kernels->multiply_rowwise : kernels->multiply)(NULL, &p);
        assert_all_near(p.c, want, count, 1e-7 * (double)(inner + 4));
    }
}

TEST(products_match_at_every_edge_and_in_every_form)
{
    for (const kernel_table *const *table = runnable_kernels() + 1; *table; table++) {
        for (int64_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(sizes); i++)
            for (int form = 0; form < 8; form++)
                compare_products(*table, sizes[i / COUNT_OF(sizes)], sizes[i % COUNT_OF(sizes)],
                                 sizes[(i + form) % COUNT_OF(sizes)], form);
        for (int form = 0; form < 8; form++) {
            compare_products(*table, 250, 70, 530, form);
            compare_products(*table, 5, 7, 0, form);
            compare_products(*table, 245, 515, 520, form); /* large enough for a copy of a */
        }
    }
}

TEST(a_rows_product_does_not_depend_on_its_place)
{
    enum { ROWS = 29, COLUMNS = 83, INNER = 300 };
    for (const kernel_table *const *table = runnable_kernels(); *table; table++) {
        float all[ROWS * COLUMNS], alone[COLUMNS];
        product p = {all,
                     random_floats((int64_t)ROWS * INNER, 1, 1),
                     random_floats((int64_t)INNER * COLUMNS, 1, 2),
                     ROWS,
                     COLUMNS,
                     INNER,
                     COLUMNS,
                     INNER,
                     COLUMNS,
                     false,
                     false,
                     false};
        (*table)->multiply_rowwise(NULL, &p);
        p.c = alone;
        p.rows = 1;
        for (int64_t row = 0; row < ROWS; row++, p.a += INNER) {
            (*table)->multiply_rowwise(NULL, &p);
            assert_memory_equal(alone, all + row * COLUMNS, sizeof alone);
        }
    }
}

typedef enum operation {
    ZERO,
    COPY,
    ADD,
    EXP,
    NORMAL_CDF,
    SUM,
    SUM_SQUARES,
    ADD_BIAS,
    COLUMN_SUMS,
    MORE_COLUMN_SUMS,
    GELU,
    GELU_SKIP,
    SCALE_BY,
    ADAMW,
    OPERATIONS,
} operation;

/* Gives the three arrays that an operation may write, one after another. */
static const float *apply(const kernel_table *k, operation op, int64_t rows, int64_t columns)
{
    int64_t count = rows * columns, stride = count + GUARD;
    float *y = random_floats(3 * stride, op == EXP ? 80 : 10, 1), *z = y + stride, *w = z + stride;
    const float *x = random_floats(count, 1, 2), *bias = random_floats(columns, 1, 3);
    for (int64_t i = 0; i < count; i++) w[i] = fabsf(w[i]);
    if (op == ZERO) k->zero(NULL, y, count);
    if (op == COPY || op == ADD) k->add(NULL, y, x, count, op == ADD);
    if (op == EXP) k->exp(NULL, y, count);
    if (op == NORMAL_CDF) k->normal_cdf(NULL, y, count);
    if (op == SUM || op == SUM_SQUARES) k->sum(NULL, y, x, count, op == SUM_SQUARES);
    if (op == ADD_BIAS) k->add_bias(NULL, y, bias, rows, columns);
    if (op == COLUMN_SUMS || op == MORE_COLUMN_SUMS)
        k->column_sums(NULL, y, x, rows, columns, op != COLUMN_SUMS);
    if (op == GELU || op == GELU_SKIP)
        k->bias_gelu(NULL, y, z, bias, op == GELU ? NULL : x, rows, columns);
    if (op == SCALE_BY) k->scale_by(NULL, y, x, count);
    if (op == ADAMW)
        k->adamw(NULL, y, z, w, x, count,
                 &(adamw_step){&(float){16}, 1, 2, 0.9F, 0.99F, 1e-8F, 0.1F, 3, 0.98F});
    return y;
}

TEST(elementwise_operations_match_at_every_edge)
{
    for (const kernel_table *const *table = runnable_kernels() + 1; *table; table++)
        for (operation op = 0; op < OPERATIONS; op++)
            for (int64_t i = 0; i < COUNT_OF(sizes); i++)
                assert_all_near(apply(*table, op, 3, sizes[i]),
                                apply(&reference_kernels, op, 3, sizes[i]),
                                3 * (3 * sizes[i] + GUARD), 2e-6);
}

TEST(the_mixture_loss_matches_with_its_gradient)
{
    const mixture_shape shapes[] = {
        {1, 1}, {3, 2}, {8, 5}, {MIXTURE_MAX_COMPONENTS, 3}, {2, MIXTURE_MAX_DIMENSIONS}};
    for (const kernel_table *const *table = runnable_kernels() + 1; *table; table++) {
        for (int64_t i = 0; i < COUNT_OF(shapes) * 5; i++) {
            mixture_shape shape = shapes[i / 5];
            int64_t rows = sizes[i % 5],
                    count = rows * shape.components * mixture_component_width(shape);
            const float *outputs = random_floats(count, 0.8F, 1),
                        *targets = random_floats(rows * shape.dimensions, 2, 2);
            float *want = random_floats(rows + count + 2 * (int64_t)GUARD, 1, 3),
                  *got = random_floats(rows + count + 2 * (int64_t)GUARD, 1, 3);
            reference_kernels.mixture_loss(NULL, want, want + rows + GUARD, outputs, targets, rows,
                                           shape, 0.5F);
            (*table)->mixture_loss(NULL, got, got + rows + GUARD, outputs, targets, rows, shape,
                                   0.5F);
            assert_all_near(got, want, rows + count + 2 * (int64_t)GUARD, 3e-5);
        }
    }
}

TEST(an_unused_component_gets_no_gradient_however_far_it_has_drifted)
{
    const float outputs[] = {0, 0, 0, -40, 50, 200}, target = 1, want[] = {0, -1, 0, 0, 0, 0};
    for (const kernel_table *const *table = runnable_kernels(); *table; table++) {
        float loss, gradient[6];
        (*table)->mixture_loss(NULL, &loss, gradient, outputs, &target, 1, (mixture_shape){2, 1},
                               1);
        assert_all_near(gradient, want, 6, 1e-6);
    }
}

TEST(the_class_loss_is_the_cross_entropy_even_of_huge_logits)
{
    const float logits[] = {0, logf(3), 1000, -1000}, targets[] = {1, 1};
    for (const kernel_table *const *table = runnable_kernels(); *table; table++) {
        float losses[2], gradient[4];
        (*table)->class_loss(NULL, losses, gradient, logits, targets, 2, 2, 2);
        assert_all_near(losses, (const float[]){-logf(0.75F), 2000}, 2, 1e-6);
        assert_all_near(gradient, (const float[]){0.5F, -0.5F, 2, -2}, 4, 1e-6);
    }
}

TEST(the_reference_gives_known_values)
{
    /* One Gaussian: mean (1, 0), z = (2 d0, d1 + 0.5 d0). At (2, 1), z = (2, 1.5). */
    const float outputs[] = {7, 1, 0, logf(2), 0, 0.5F}, target[] = {2, 1};
    float loss, y, z = 0.5F;
    reference_kernels.mixture_loss(NULL, &loss, NULL, outputs, target, 1, (mixture_shape){1, 2}, 1);
    assert_near(loss, log(2 * M_PI) - log(2) + (4 + 2.25) / 2, 1e-6);
    reference_kernels.bias_gelu(NULL, &y, &z, &(float){0.5F}, NULL, 1, 1);
    assert_near(y, 0.8413447461, 1e-7);
    assert_near(z, 0.8413447461 + 0.2419707245, 1e-7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(products_match_at_every_edge_and_in_every_form),
        CASE(a_rows_product_does_not_depend_on_its_place),
        CASE(elementwise_operations_match_at_every_edge),
        CASE(the_mixture_loss_matches_with_its_gradient),
        CASE(an_unused_component_gets_no_gradient_however_far_it_has_drifted),
        CASE(the_class_loss_is_the_cross_entropy_even_of_huge_logits),
        CASE(the_reference_gives_known_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
