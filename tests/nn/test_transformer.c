/* Attention, layer norms, products of tensors and the scalar densities. */
#include "nn/back_end_checks.h"
#include "support/far_device.h"
#include "support/support.h"

static bool is_of_transformers(const back_end_check *which)
{
    return strstr(which->name, "attention") || strstr(which->name, "activations") ||
           strstr(which->name, "products");
}

/* On either side of a vector, a tile of keys, and each width that has code of its own. */
TEST(every_back_end_matches_the_reference)
{
    static const check_shape shapes[] = {{1, 1, 1, 1},  {3, 10, 8, 1},  {2, 16, 16, 1},
                                         {2, 17, 7, 1}, {1, 33, 32, 1}, {1, 70, 17, 1},
                                         {2, 5, 64, 1}, {40, 60, 8, 1}};
    int compared = 0;
    for (const back_end_check *which = back_end_checks; which->name; which++) {
        if (!is_of_transformers(which)) continue;
        compared++;
        assert_ok(compare_back_ends(ctx, &far_kernels, &reference_kernels, which, shapes[1]));
        for (const kernel_table *const *table = runnable_kernels() + 1; *table; table++)
            for (int64_t i = 0; i < COUNT_OF(shapes); i++)
                assert_ok(compare_back_ends(ctx, *table, &reference_kernels, which, shapes[i]));
    }
    assert_int_equal(compared, 3);
}

TEST(attention_survives_huge_scores)
{
    const float x[] = {100, 100, 1, -100, -100, 2, 0, 99, 6}; /* query, key and value */
    ON_EVERY_BACK_END
    {
        float y[3], log_sums[3];
        ctx->kernels->attend(NULL,
                             &(attention){.groups = {1, 3, 0, 1},
                                          .heads = 1,
                                          .head_width = 1,
                                          .x = x,
                                          .y = y,
                                          .log_sums = log_sums},
                             0, 1);
        for (int i = 0; i < 3; i++) assert_near(y[i], i + 1, 1e-6);
    }
}

static const number_pair outputs[] = {{0.3, 0.2}, {-1, 1.5}, {2, 0.7}, {-2, -1}};

static double density(scalar_family family, number_pair r, double x, double scale)
{
    number_pair slope;
    return exp(-family_loss(family, r, x, scale, &slope));
}

TEST(each_density_has_a_mass_of_1_and_the_published_parameters)
{
    enum { STEPS = 20000 };
    for (scalar_family family = 0; family < DENSITY_ABSOLUTE_ERROR; family++) {
        bool is_share = family >= DENSITY_BETA;
        for (const number_pair *r = outputs; r < outputs + COUNT_OF(outputs); r++) {
            double scale = is_share ? 2.5 : 1, moments[3] = {0};
            for (int i = 0; i < STEPS; i++) {
                double u = (i + 0.5) / STEPS, x = is_share ? u : exp(50 * u - 30);
                double mass = density(family, *r, x, scale) * (is_share ? scale : 50 * x) / STEPS;
                for (int k = 0; k < 3; k++) moments[k] += mass * pow(x, k);
            }
            double a = 1.0001 + log1p(exp(r->first)), b = 1e-4 + log1p(exp(r->second));
            assert_near(moments[0], 1, 1e-5);
            if (family == DENSITY_GAMMA) assert_near(moments[1], a / b, 1e-5);
            if (family == DENSITY_BETA) assert_near(moments[1], a / (a + b + 1), 1e-5);
            if (family != DENSITY_LOG_NORMAL) continue;
            assert_near(log(moments[1]), r->first, 1e-5);
            assert_near(-log(moments[2] / (moments[1] * moments[1]) - 1) / 2, r->second, 1e-5);
        }
    }
}

TEST(each_scalar_loss_has_its_slope)
{
    const double h = 1e-5, x = 0.35, scale = 1.7;
    for (scalar_family family = 0; family < SCALAR_FAMILIES; family++) {
        for (const number_pair *r = outputs; r < outputs + COUNT_OF(outputs); r++) {
            number_pair slope = {0};
            family_loss(family, *r, x, scale, &slope);
            for (int which = 0; which < 2; which++) {
                number_pair low = {r->first - h * !which, r->second - h * which};
                number_pair high = {r->first + h * !which, r->second + h * which};
                assert_near(log(density(family, low, x, scale) / density(family, high, x, scale)) /
                                (2 * h),
                            which ? slope.second : slope.first, 1e-6);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_back_end_matches_the_reference),
        CASE(attention_survives_huge_scores),
        CASE(each_density_has_a_mass_of_1_and_the_published_parameters),
        CASE(each_scalar_loss_has_its_slope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
