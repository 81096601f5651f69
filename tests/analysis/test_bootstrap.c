/* The parametric bootstrap, and the likelihood-ratio test. */
#include "support/support.h"
#include "table/table.h"

#define SMALL "(((A:4,B:4):1,(C:1,D:1):4):3,(E:6,(F:2,G:2):4):2);"

static phylonn_table *resample(const phylonn_tree *tree, phylonn_estimate_options estimate,
                               int64_t count, phylonn_table **replicates)
{
    table_collector all = {.ctx = ctx};
    phylonn_bootstrap_options options = {sizeof options, &estimate,     count, 1,
                                         NULL,           table_collect, &all};
    phylonn_table *rows;
    assert_ok(phylonn_bootstrap(ctx, &tree, 1, &options, &rows));
    *replicates = all.all ? keep_table(all.all) : NULL;
    return keep_table(rows);
}

/* Under pure birth, the maximum has a standard error of about lambda / sqrt(tips). */
TEST(the_spread_of_a_birth_rate_is_that_of_theory)
{
    phylonn_estimate_options options = estimate_options("bd");
    options.method = "mle";
    options.fix = "mu=0";
    const phylonn_tree *tree = reference_tree("bd_0976.nwk");
    phylonn_table *replicates, *rows = resample(tree, options, 200, &replicates);
    double lambda = number_at(rows, 0, "estimate"), variance = 0, mean = 0;
    assert_near(lambda, number_at(estimate_tree(tree, &options), 0, "estimate"), 0);
    for (int64_t r = 0; r < 200; r++) {
        variance += lambda * lambda / number_at(replicates, 4 * r, "tips") / 200;
        mean += number_at(replicates, 4 * r, "estimate") / 200;
    }
    assert_near(number_at(rows, 0, "sd") / sqrt(variance), 1, 0.2);
    assert_near(number_at(rows, 0, "mean"), mean, 1e-12);
    assert_near(number_at(rows, 0, "bias"), mean - lambda, 1e-12);
    assert_true(number_at(rows, 0, "lower") < lambda);
    assert_true(lambda < number_at(rows, 0, "upper"));
    assert_near(number_at(rows, 1, "upper"), 0, 0);
}

TEST(every_model_and_method_can_be_resampled_with_missing_species)
{
    static const char *const choices[][2] = {{"bd", "nn"},   {"tdbd", "nn"},  {"ddd", "nn"},
                                             {"pbd", "nn"},  {"bd", "exact"}, {"tdbd", "mle"},
                                             {"ddd", "mle"}, {"pbd", "mle"}};
    for (int64_t i = 0; i < COUNT_OF(choices); i++) {
        phylonn_estimate_options options = estimate_options(choices[i][0]);
        options.method = choices[i][1];
        options.species = 14;
        phylonn_table *replicates, *rows = resample(parse(SMALL), options, 4, &replicates);
        assert_string_equal(text_at(rows, 0, "method"), choices[i][1]);
        assert_true(number_at(rows, 0, "replicates") >= 3);
        for (int64_t row = 0; row < phylonn_table_rows(replicates); row++)
            assert_near(number_at(replicates, row, "tips"),
                        ceil(number_at(replicates, row, "species") / 2), 0);
    }
}

TEST(a_point_network_gets_a_spread_that_no_thread_count_changes)
{
    phylonn_estimate_options options = estimate_options("ddd");
    options.architecture = "boost-bt";
    phylonn_table *replicates, *rows[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(phylonn_context_set_threads(ctx, 1 + 2 * i));
        rows[i] = resample(reference_tree("ddd_0050.nwk"), options, 20, &replicates);
    }
    assert_true(number_at(rows[0], 0, "sd") > 0);
    assert_string_equal(table_as(rows[0], PHYLONN_CSV), table_as(rows[1], PHYLONN_CSV));
}

TEST(what_cannot_be_resampled_is_refused)
{
    phylonn_estimate_options options = estimate_options("bd");
    phylonn_table *replicates,
        *rows = resample(parse("((A:1,B:2):1,C:2);"), options, 4, &replicates);
    assert_string_equal(text_at(rows, 0, "status"), "failed");
    options.method = "mle";
    options.fix = "lambda=5,mu=0";
    options.species = 3000000;
    const phylonn_tree *tree = parse(SMALL);
    rows = resample(tree, options, 4, &replicates);
    assert_contains(
        text_at(rows, 0, "note"),
        "no tree can be simulated from the estimated parameters: the clade grows too large");
    options.start = "stem";
    phylonn_bootstrap_options stem = {.size = sizeof stem, .estimate = &options, .replicates = 4};
    assert_fails(phylonn_bootstrap(ctx, &tree, 1, &stem, &rows), PHYLONN_ERR_ARGUMENT,
                 "start at the stem");
}

static phylonn_table *test_ratio(const phylonn_tree *tree, int64_t species, int64_t replicates)
{
    phylonn_lrtest_options options;
    phylonn_lrtest_options_init(&options, sizeof options);
    options.replicates = replicates;
    options.species = species;
    phylonn_table *rows;
    assert_ok(phylonn_lrtest(ctx, &tree, 1, &options, &rows));
    return keep_table(rows);
}

TEST(the_ratio_test_finds_a_full_clade_and_has_power_there)
{
    phylonn_simulate_options source = simulate_options("lambda=2,mu=0.02,K=20", 1);
    phylonn_table *rows = test_ratio(phylonn_dataset_trees(simulate("ddd", &source))[0], 0, 19);
    assert_near(number_at(rows, 0, "p_value"), 0.05, 1e-12);
    assert_true(number_at(rows, 0, "statistic") > number_at(rows, 0, "critical"));
    assert_true(number_at(rows, 0, "power") > 0.8);
    assert_contains(text_at(rows, 0, "note"), "constant rates are rejected");
}

static phylonn_table *statistics_on_threads(int threads, phylonn_table **rows)
{
    phylonn_lrtest_options options;
    phylonn_lrtest_options_init(&options, sizeof options);
    table_collector statistics = {.ctx = ctx};
    options.replicates = 9;
    options.alpha = 0.1;
    options.replicates_sink = table_collect;
    options.replicates_user = &statistics;
    const phylonn_tree *tree = parse(SMALL);
    assert_ok(phylonn_context_set_threads(ctx, threads));
    assert_ok(phylonn_lrtest(ctx, &tree, 1, &options, rows));
    keep_table(*rows);
    return keep_table(statistics.all);
}

TEST(the_ratio_test_hands_out_the_statistics_behind_its_row)
{
    phylonn_table *rows, *statistics = statistics_on_threads(1, &rows);
    assert_int_equal(phylonn_table_rows(statistics), 18);
    const double observed = number_at(rows, 0, "statistic");
    double largest = 0, as_extreme = 0, rejected = 0;
    for (int64_t r = 0; r < 9; r++) {
        assert_string_equal(text_at(statistics, r, "model"), "bd");
        assert_string_equal(text_at(statistics, 9 + r, "model"), "ddd");
        assert_near(number_at(statistics, 9 + r, "replicate"), (double)r + 1, 0);
        largest = fmax(largest, number_at(statistics, r, "statistic"));
        as_extreme += number_at(statistics, r, "statistic") >= observed;
        rejected += number_at(statistics, 9 + r, "statistic") > number_at(rows, 0, "critical");
    }
    assert_near(number_at(rows, 0, "critical"), largest, 0);
    assert_near(number_at(rows, 0, "p_value"), (as_extreme + 1) / 10, 1e-12);
    assert_near(number_at(rows, 0, "power"), rejected / 9, 1e-12);
    assert_string_equal(table_as(statistics_on_threads(3, &rows), PHYLONN_CSV),
                        table_as(statistics, PHYLONN_CSV));
}

TEST(the_ratio_is_that_of_the_fits_with_missing_species)
{
    const phylonn_tree *tree = parse(SMALL);
    phylonn_estimate_options options = estimate_options("bd,ddd");
    options.method = "mle";
    options.no_intervals = 1;
    options.species = 12;
    phylonn_table *fits = estimate_tree(tree, &options), *rows = test_ratio(tree, 12, 9);
    assert_near(number_at(rows, 0, "statistic"),
                number_at(fits, 4, "loglik") - number_at(fits, 0, "loglik"), 1e-6);
    assert_true(number_at(rows, 0, "p_value") >= 0.1);
    assert_contains(text_at(rows, 0, "note"), "too few replicates");
    assert_string_equal(text_at(test_ratio(parse("(A:1,B:1);"), 0, 9), 0, "status"), "failed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_spread_of_a_birth_rate_is_that_of_theory),
        CASE(every_model_and_method_can_be_resampled_with_missing_species),
        CASE(a_point_network_gets_a_spread_that_no_thread_count_changes),
        CASE(what_cannot_be_resampled_is_refused),
        CASE(the_ratio_test_finds_a_full_clade_and_has_power_there),
        CASE(the_ratio_test_hands_out_the_statistics_behind_its_row),
        CASE(the_ratio_is_that_of_the_fits_with_missing_species),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
