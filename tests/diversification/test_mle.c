/* Maximum likelihood and its profile intervals. */
#include "support/support.h"

#define DROP_95 1.920729

static phylonn_estimate_options mle_options(const char *model, bool has_intervals)
{
    phylonn_estimate_options options = estimate_options(model);
    options.method = "mle";
    options.no_intervals = !has_intervals;
    return options;
}

static double maximum(const phylonn_tree *tree, const phylonn_estimate_options *options)
{
    return number_at(estimate_tree(tree, options), 0, "loglik");
}

TEST(every_fit_of_the_r_packages_is_matched_or_beaten_from_no_start)
{
    const phylonn_table *want = read_table(TEST_DATA "/likelihood/mle.tsv"), *got = NULL;
    assert_int_equal(phylonn_table_rows(want), 29);
    for (int64_t row = 0; row < 29; row++) {
        const char *model = text_at(want, row, "model"), *name = text_at(want, row, "trees_file");
        phylonn_estimate_options options = mle_options(model, false);
        if (row == 0 || strcmp(name, text_at(want, row - 1, "trees_file")) != 0)
            got = estimate_tree(reference_tree(name), &options);
        assert_true(number_at(got, 0, "loglik") >= number_at(want, row, "loglik") - 1e-6);
        if (strcmp(model, "pbd") == 0) continue; /* on ridges, equal fits lie far apart */
        for (int64_t i = 0; i < (strcmp(model, "bd") == 0 ? 2 : 3); i++) {
            double expected = number_at(want, row, text_at(got, i, "parameter"));
            assert_near(number_at(got, i, "estimate"), expected, 1e-3 * expected + 1e-9);
        }
    }
}

TEST(fixing_a_quantity_at_an_end_of_its_interval_costs_what_the_level_says)
{
    const struct {
        const char *model, *tree;
        double level, drop;
        int rows[4];
    } cases[] = {{"ddd", "ddd_0036.nwk", 0.95, DROP_95, {0, 1, 2, 4}},
                 {"bd", "bd_0044.nwk", 0.5, 0.227468, {0, 1, 3, 3}},
                 {"tdbd", "ddd_0105.nwk", 0.95, DROP_95, {0, 1, 2, 4}}};
    for (int64_t c = 0; c < COUNT_OF(cases); c++) {
        const phylonn_tree *tree = reference_tree(cases[c].tree);
        phylonn_estimate_options options = mle_options(cases[c].model, true);
        options.level = cases[c].level;
        options.species = phylonn_tree_tips(tree) + 5;
        const phylonn_table *rows = estimate_tree(tree, &options);
        options.no_intervals = true;
        for (int end = 0; end < 8; end++) {
            int row = cases[c].rows[end / 2];
            options.fix = format_text("%s=%.12g", text_at(rows, row, "parameter"),
                                      number_at(rows, row, end % 2 ? "upper" : "lower"));
            const phylonn_table *held = estimate_tree(tree, &options);
            double drop = number_at(rows, 0, "loglik") - number_at(held, 0, "loglik");
            assert_near(drop, cases[c].drop, 3e-3);
            assert_near(number_at(held, 0, "aic") - number_at(rows, 0, "aic"), 2 * drop - 2, 1e-9);
            assert_string_equal(text_at(held, row, "status"), "fixed");
        }
    }
}

static void assert_status(const phylonn_table *rows, int64_t row, const char *status,
                          const char *words)
{
    assert_string_equal(text_at(rows, row, "status"), status);
    assert_contains(text_at(rows, row, "note"), words);
}

TEST(a_maximum_on_an_edge_says_so_and_its_interval_is_open)
{
    phylonn_estimate_options options = mle_options("bd", true);
    const phylonn_table *rows = estimate_tree(reference_tree("bd_0068.nwk"), &options);
    assert_status(rows, 1, "boundary", "highest when extinction is 0");
    assert_near(number_at(rows, 1, "estimate"), 0, 0);
    assert_near(number_at(rows, 1, "lower"), 0, 0);

    /* Only an infinite K allows decline. */
    options.fix = "turnover=1.2";
    double under_bd = maximum(reference_tree("bd_0044.nwk"), &options);
    options.model = "ddd";
    rows = estimate_tree(reference_tree("bd_0044.nwk"), &options);
    assert_near(number_at(rows, 0, "loglik"), under_bd, 1e-6);
    assert_status(rows, 2, "unbounded", "no limit");
    assert_true(isinf(number_at(rows, 2, "estimate")));
    options.fix = NULL;
    rows = estimate_tree(reference_tree("bd_0108.nwk"), &options);
    assert_status(rows, 2, "unbounded", "no limit");
    assert_true(isfinite(number_at(rows, 2, "estimate")));
    assert_true(isinf(number_at(rows, 2, "upper")));

    /* This small tree is best explained by a clade that filled at once. */
    rows = estimate_tree(reference_tree("bd_0010.nwk"), &options);
    assert_status(rows, 0, "boundary", "no peak");
    assert_true(isinf(number_at(rows, 0, "upper")));
    assert_string_not_equal(text_at(rows, 2, "status"), "ok");
    assert_status(estimate_tree(parse("(A:1,B:1,C:1,D:1,E:1,F:1);"), &options), 2, "boundary",
                  "rises steeply");

    options.model = "pbd";
    rows = estimate_tree(reference_tree("pbd_0089.nwk"), &options);
    assert_status(rows, 4, "confounded", "cannot tell these apart");
    rows = estimate_tree(reference_tree("bd_0010.nwk"), &options);
    assert_status(rows, 0, "weak", "ridge");
    assert_true(number_at(rows, 2, "estimate") == number_at(rows, 0, "estimate"));
}

TEST(each_optimizer_finds_the_maximum_even_from_a_wild_or_impossible_start)
{
    static const char *const optimizers[] = {"bobyqa", "simplex", "subplex", "evolutionary"};
    static const char *const starts[] = {NULL, "lambda=0.2,mu=0.1,K=42", "lambda=0.8,mu=0.1,K=5",
                                         "lambda=0.1,mu=0.3,K=30"};
    const phylonn_tree *tree = reference_tree("ddd_0022.nwk");
    phylonn_estimate_options options = mle_options("ddd", false);
    for (int i = 0; i < 16; i++) {
        options.optimizer = optimizers[i / 4];
        options.initial = starts[i % 4];
        assert_near(maximum(tree, &options), -3.928512249, 1e-5);
    }
    options.optimizer = NULL;
    options.initial = "lambda=1e4,mu=9999,K=1e6";
    assert_true(isfinite(maximum(tree, &options)));
}

TEST(the_maximum_is_that_of_the_likelihood_asked_for)
{
    static const char *const forms[] = {"speciation-ceiling", "speciation-power",
                                        "extinction-linear", "extinction-power"};
    const phylonn_tree *tree = reference_tree("stem_ddd_0040.nwk");
    for (int i = 0; i < 4; i++) {
        phylonn_estimate_options fit = mle_options("ddd", false);
        phylonn_loglik_options at;
        phylonn_loglik_options_init(&at, sizeof at);
        at.model = "ddd";
        at.dependence = fit.dependence = forms[i];
        at.condition = fit.condition = i % 2 ? "none" : "survival";
        at.start = fit.start = "stem";
        at.density = fit.density = "tree";
        const phylonn_table *rows = estimate_tree(tree, &fit);
        at.at = format_text("lambda=%.17g,mu=%.17g,K=%.17g;lambda=1,mu=0.2,K=50.5",
                            number_at(rows, 0, "estimate"), number_at(rows, 1, "estimate"),
                            number_at(rows, 2, "estimate"));
        phylonn_table *values;
        assert_ok(phylonn_loglik(ctx, &tree, 1, &at, &values));
        assert_near(number_at(keep_table(values), 0, "loglik"), number_at(rows, 0, "loglik"), 1e-6);
        assert_true(number_at(values, 1, "loglik") < number_at(rows, 0, "loglik"));
    }
}

TEST(fits_from_no_start_reach_those_from_the_truth)
{
    phylonn_simulate_options source = simulate_options(NULL, 25);
    source.prior = "paper";
    source.ranges = "K=10:60";
    const phylonn_dataset *trees = simulate("ddd", &source);
    const phylonn_table *truth = phylonn_dataset_truth(trees);
    for (int64_t i = 0; i < source.count; i++) {
        phylonn_estimate_options options = mle_options("ddd", false);
        double found = maximum(phylonn_dataset_trees(trees)[i], &options);
        options.initial = format_text("lambda=%g,mu=%g,K=%g", number_at(truth, i, "lambda"),
                                      number_at(truth, i, "mu"), number_at(truth, i, "K"));
        assert_true(found >= maximum(phylonn_dataset_trees(trees)[i], &options) - 1e-3);
    }
}

TEST(fixed_values_that_rule_the_tree_out_fail_and_unusable_options_are_errors)
{
    const phylonn_tree *tree = reference_tree("ddd_0022.nwk");
    phylonn_estimate_options options = mle_options("ddd", true);
    options.fix = "mu=0,K=10";
    assert_status(estimate_tree(tree, &options), 0, "failed", "likelihood was zero");
    options.fix = "mu=0";
    options.dependence = "speciation-power";
    assert_status(estimate_tree(tree, &options), 0, "failed", "needs mu above 0");
    options.dependence = NULL;
    options.fix = "lambda=0.8,mu=0.1,K=22";
    assert_near(maximum(tree, &options), -5.14094302972, 1e-7);

    const struct {
        phylonn_estimate_options options;
        const char *words;
    } mistakes[] = {{{.method = "mle", .fix = "K=10"}, "under bd, unknown parameter"},
                    {{.method = "mle", .ranges = "mu=0:1"}, "needs the method exact"},
                    {{.method = "mle", .prior = "paper"}, "a prior needs"},
                    {{.method = "mle", .model = "bd", .initial = "mu=0"}, "no value for lambda"},
                    {{.method = "nn", .fix = "mu=0"}, "exact or mle"},
                    {{.optimizer = "simplex"}, "needs the method mle"},
                    {{.model = "pbd", .method = "exact"}, "no exact posterior"},
                    {{.model = "bd", .dependence = "speciation-power"}, "only to the model ddd"}};
    for (int64_t i = 0; i < COUNT_OF(mistakes); i++) {
        phylonn_table *rows;
        phylonn_estimate_options wrong = mistakes[i].options;
        wrong.size = sizeof wrong;
        wrong.level = 0.9;
        wrong.budget = 1;
        assert_fails(phylonn_estimate(ctx, &tree, 1, &wrong, &rows), PHYLONN_ERR_ARGUMENT,
                     mistakes[i].words);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_fit_of_the_r_packages_is_matched_or_beaten_from_no_start),
        CASE(fixing_a_quantity_at_an_end_of_its_interval_costs_what_the_level_says),
        CASE(a_maximum_on_an_edge_says_so_and_its_interval_is_open),
        CASE(each_optimizer_finds_the_maximum_even_from_a_wild_or_impossible_start),
        CASE(the_maximum_is_that_of_the_likelihood_asked_for),
        CASE(fits_from_no_start_reach_those_from_the_truth),
        CASE(fixed_values_that_rule_the_tree_out_fail_and_unusable_options_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
