/* The exact posterior. */
#include "diversification/models/model.h"
#include "math/numeric.h"
#include "oracles/oracles.h"
#include "table/table.h"

static phylonn_estimate_options exact_options(const char *model)
{
    phylonn_estimate_options options = estimate_options(model);
    options.method = "exact";
    options.level = 0.5;
    options.recent = "none";
    return options;
}

TEST(bd_quartiles_equal_those_of_a_grid_with_or_without_the_network)
{
    static const char *const columns[] = {"lower", "estimate", "upper"};
    for (int i = 0; i < 4; i++) {
        const phylonn_tree *tree = reference_tree(i / 2 ? "bd_0283.nwk" : "bd_0010.nwk");
        phylonn_estimate_options options = exact_options("bd");
        options.species = 2 * tree->tips;
        options.ranges = i % 2 ? "lambda=0.05:10:log" : NULL; /* the prior's own */
        const phylonn_table *rows = estimate_tree(tree, &options);
        double want[2][3];
        bd_grid_posterior(tree, options.species, want);
        for (int cell = 0; cell < 6; cell++)
            assert_near(number_at(rows, cell / 3, columns[cell % 3]), want[cell / 3][cell % 3],
                        0.02 * (want[cell / 3][2] - want[cell / 3][0]));
    }
}

/* The mean likelihood over the prior, and the posterior's share of a parameter below `cut`. */
static double plain_marginal(const phylonn_tree *tree, const phylonn_model *model, int index,
                             double cut, double *share)
{
    likelihood data =
        load_likelihood(model, tree, tree->tips, (likelihood_form){GIVEN_SURVIVAL, 0, 0});
    data.tolerance = 1e-3;
    data.floor = -20;
    double sum = 0, below = 0, inside = 0;
    for (int64_t i = 1; i <= 20000; i++) {
        double p[3], value, unit[] = {halton(i, 3), halton(i, 1), halton(i, 0)};
        if (!prior_place(&model->priors[PRIOR_WIDE], 3, unit, p)) continue;
        inside++;

        assert_ok(model->type->log_likelihood(ctx, &data, p, &value));
        sum += exp(value + data.offset);
        below += p[index] < cut ? exp(value + data.offset) : 0;
    }
    likelihood_release(&data);
    *share = below / sum;
    return log(sum / inside);
}

TEST(the_marginal_likelihood_and_the_median_equal_a_plain_mean_over_the_prior)
{
    const phylonn_tree *tree = reference_tree("bd_0010.nwk");
    for (int i = 0; i < 2; i++) {
        const phylonn_model *model = model_named(i ? "ddd" : "tdbd", NULL);
        phylonn_estimate_options options = exact_options(model->name);
        const phylonn_table *rows = estimate_tree(tree, &options);
        double share, median = (i ? 1 : 10) * number_at(rows, 1 + i, "estimate");
        double want = plain_marginal(tree, model, 1 + i, median, &share);
        assert_near(number_at(rows, 0, "log_marginal"), want, 0.02);
        assert_near(share, 0.5, 0.015);
        assert_true(number_at(rows, 0, "ess") >= 500);
    }
}

TEST(without_a_network_a_narrow_ddd_posterior_is_still_found)
{
    const phylonn_tree *tree = reference_tree("ddd_0105.nwk");
    phylonn_estimate_options options = exact_options("ddd");
    options.samples = 500;
    const phylonn_table *guided = estimate_tree(tree, &options);
    options.ranges = "K=5:10000:log";
    const phylonn_table *blind = estimate_tree(tree, &options);
    assert_near(number_at(blind, 0, "log_marginal"), number_at(guided, 0, "log_marginal"), 0.1);
    for (int64_t row = 0; row < 3; row++)
        assert_near(number_at(blind, row, "estimate"), number_at(guided, row, "estimate"),
                    0.1 * (number_at(guided, row, "upper") - number_at(guided, row, "lower")));
}

TEST(samples_follow_the_posterior_and_the_users_ranges)
{
    const phylonn_tree *tree = reference_tree("ddd_0022.nwk");
    table_collector samples = {.ctx = ctx};
    phylonn_estimate_options options = estimate_options("bd,ddd");
    options.ranges = "lambda=0.3:0.9";
    options.fix = "mu=0.1";
    options.samples = 2000;
    options.samples_sink = table_collect;
    options.samples_user = &samples;
    const phylonn_table *rows = estimate_tree(tree, &options);
    assert_int_equal(phylonn_table_rows(keep_table(samples.all)), 4000);
    assert_string_equal(text_at(rows, 4, "method"), "exact");
    assert_string_equal(text_at(rows, 5, "status"), "fixed");
    assert_true(number_at(rows, 4, "ess") >= 2000);
    double below[2] = {0}; /* in the first and the second half, as the order must be random */
    for (int64_t row = 0; row < 4000; row++) {
        double lambda = number_at(samples.all, row, "lambda"), k = number_at(samples.all, row, "K");
        assert_true(lambda >= 0.3);
        assert_true(lambda <= 0.9);
        assert_true((bool)isnan(k) == (row < 2000));
        assert_near(number_at(samples.all, row, "mu"), 0.1, 1e-12);
        below[row >= 3000] += k < number_at(rows, 6, "estimate");
    }
    assert_near(below[0] + below[1], 1000, 30);
    assert_near(below[0], below[1], 70);

    options = estimate_options("ddd");
    options.ranges = "K=10:50"; /* half of this cap lies within the posterior */
    assert_null(strstr(text_at(estimate_tree(tree, &options), 2, "note"),
                       "no limit to diversity was detected"));
    options.ranges = "K=50:180";
    const phylonn_simulate_options full = simulate_options("lambda=2,mu=0.05,K=100", 1);
    rows = estimate_tree(phylonn_dataset_trees(simulate("ddd", &full))[0], &options);
    assert_string_equal(text_at(rows, 2, "status"), "ok");
}

TEST(auto_answers_exactly_where_the_network_declines_in_any_unit_of_time)
{
    phylonn_estimate_options options = estimate_options("bd,tdbd,ddd,pbd");
    const phylonn_table *rows = estimate_tree(parse("((A:1,B:1):2,(C:2,D:2):1);"), &options);
    const phylonn_table *longer = estimate_tree(parse("((C:14,D:14):7,(A:7,B:7):14);"), &options);
    for (int64_t row = 0; row < 15; row++) {
        const char *name = text_at(rows, row, "parameter");
        double factor = strcmp(name, "K") == 0 || strcmp(name, "turnover") == 0 ? 1 : 7;
        assert_string_equal(text_at(rows, row, "method"), "exact");
        assert_near(factor * number_at(longer, row, "estimate") / number_at(rows, row, "estimate"),
                    1, 1e-5);
    }
    assert_contains(text_at(rows, 0, "note"), "so the exact posterior was computed instead");
    assert_string_equal(text_at(rows, 15, "status"), "out_of_range");
    assert_string_equal(
        text_at(estimate_tree(reference_tree("bd_0044.nwk"), &options), 0, "method"), "nn");
}

TEST(a_job_past_its_budget_or_outside_the_prior_is_refused_with_the_reason)
{
    phylonn_estimate_options options = estimate_options("ddd");
    options.species = 60000;
    const phylonn_tree *tree = reference_tree("bd_0976.nwk");
    for (int i = 0; i < 2; i++) {
        options.method = i ? "mle" : NULL;
        const phylonn_table *rows = estimate_tree(tree, &options);
        assert_string_equal(text_at(rows, 0, "status"), "out_of_range");
        assert_contains(text_at(rows, 0, "note"), "it would take about");
    }
    options = estimate_options("ddd");
    options.ranges = "K=5:10,turnover=0:0.1";
    assert_contains(text_at(estimate_tree(reference_tree("bd_0044.nwk"), &options), 0, "note"),
                    "no parameter values within the prior's ranges");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(bd_quartiles_equal_those_of_a_grid_with_or_without_the_network),
        CASE(the_marginal_likelihood_and_the_median_equal_a_plain_mean_over_the_prior),
        CASE(without_a_network_a_narrow_ddd_posterior_is_still_found),
        CASE(samples_follow_the_posterior_and_the_users_ranges),
        CASE(auto_answers_exactly_where_the_network_declines_in_any_unit_of_time),
        CASE(a_job_past_its_budget_or_outside_the_prior_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
