/* Numerical routines where rounding or a failure could go unnoticed. */
#include "diversification/methods/mle/maximum.h"
#include "math/eigen.h"
#include "sequence/infer/distance/builders.h"
#include "support/support.h"

static void assert_decomposes(const double *matrix, int size)
{
    enum { MOST = 40 };
    double work[MOST * MOST], vectors[MOST * MOST], values[MOST];
    memcpy(work, matrix, (size_t)(size * size) * sizeof *work);
    assert_true(symmetric_eigenvectors(work, size, values, vectors));
    for (int a = 0; a < size; a++) {
        if (a > 0) assert_true(values[a] <= values[a - 1]);
        for (int b = 0; b < size; b++) {
            double rebuilt = 0, overlap = 0;
            for (int k = 0; k < size; k++) {
                rebuilt += vectors[k * size + a] * values[k] * vectors[k * size + b];
                overlap += vectors[a * size + k] * vectors[b * size + k];
            }
            assert_near(rebuilt, matrix[a * size + b], 1e-13);
            assert_near(overlap, a == b, 1e-13);
        }
    }
}

TEST(eigenvectors_rebuild_their_matrix_even_where_values_repeat)
{
    double matrix[40 * 40] = {0};
    assert_decomposes(matrix, 4);
    for (int size = 1; size <= 40; size += 3) {
        for (int a = 0; a < size; a++)
            for (int b = 0; b < size; b++) matrix[a * size + b] = sin(a * b + a + b);
        assert_decomposes(matrix, size);
        for (int i = 0; i < size * size; i++) matrix[i] = 1.0 / size - (i / size == i % size);
        assert_decomposes(matrix, size);
    }
}

TEST(a_matrix_that_is_not_finite_has_no_eigenvectors)
{
    double matrix[] = {1, NAN, NAN, 1}, vectors[4], values[2];
    assert_false(symmetric_eigenvectors(matrix, 2, values, vectors));
}

enum { LEAVES = 12 };

/* Three groups whose members are all equally far apart, but for the last bits. */
static void build_from_ties(int method, int rounding, leaf_tree *tree)
{
    double distances[LEAVES][LEAVES];
    for (int a = 0; a < LEAVES; a++)
        for (int b = 0; b < LEAVES; b++)
            distances[a][b] = (a == b           ? 0
                               : a % 3 == b % 3 ? 0.1
                                                : 0.7) *
                              (1 + 1e-15 * sin(rounding * (a * b + a + b)));
    assert_ok(method == 2 ? minimise_evolution(ctx, distances[0], LEAVES, tree)
                          : join_neighbours(ctx, distances[0], LEAVES, method == 1, tree));
}

TEST(the_last_bits_of_distances_do_not_choose_the_tree)
{
    leaf_tree exact = {0}, rounded = {0};
    for (int method = 0; method < 3; method++) {
        build_from_ties(method, 0, &exact);
        for (int rounding = 1; rounding < 10; rounding++) {
            build_from_ties(method, rounding, &rounded);
            for (int i = 0; i < exact.count; i++)
                assert_int_equal(rounded.nodes[i].parent, exact.nodes[i].parent);
        }
    }
    leaf_tree_release(&exact);
    leaf_tree_release(&rounded);
}

TEST(a_search_that_nlopt_refuses_is_an_error)
{
    static const prior_axis none_fixed[2] = {{.high = 1}, {.high = 1}};
    likelihood data = {.tips = 10};
    surface s = surface_open(ctx, model_named("bd", NULL), &data, none_fixed);
    fit_point point = {.x = {0, 1}};
    const double wider_than_the_box = 1000;
    surface_climb(&s, (climb){QUADRATIC, wider_than_the_box, 1e-3, 100, NULL}, &point);
    assert_fails(s.status, PHYLONN_ERR_NUMERIC, "NLopt refused its settings");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(eigenvectors_rebuild_their_matrix_even_where_values_repeat),
        CASE(a_matrix_that_is_not_finite_has_no_eigenvectors),
        CASE(the_last_bits_of_distances_do_not_choose_the_tree),
        CASE(a_search_that_nlopt_refuses_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
