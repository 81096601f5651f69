#include "core/random.h"
#include "diversification/models/ddd/ddd.h"
#include "oracles/oracles.h"

static phylonn_loglik_options loglik_options(const char *model, const char *at)
{
    phylonn_loglik_options options;
    phylonn_loglik_options_init(&options, sizeof options);
    options.model = model;
    options.at = at;
    return options;
}

static const phylonn_table *loglik_rows(const phylonn_tree *tree,
                                        const phylonn_loglik_options *options)
{
    phylonn_table *rows;
    assert_ok(phylonn_loglik(ctx, &tree, 1, options, &rows));
    return keep_table(rows);
}

static double loglik_at(const phylonn_tree *tree, const char *model, const char *at)
{
    phylonn_loglik_options options = loglik_options(model, at);
    return number_at(loglik_rows(tree, &options), 0, "loglik");
}

static phylonn_loglik_options options_of_row(const phylonn_table *want, int64_t row)
{
    static const char *const conditions[] = {"none", "survival", "size"};
    const char *model = text_at(want, row, "model"), *lambda = text_at(want, row, "lambda");
    const char *mu = text_at(want, row, "mu");
    phylonn_loglik_options options =
        loglik_options(model, format_text("lambda=%s,mu=%s", lambda, mu));
    if (strcmp(model, "pbd") == 0)
        options.at = format_text("lambda1=%s,mu1=%s,lambda2=%s,mu2=%s", lambda, mu,
                                 text_at(want, row, "lambda2"), text_at(want, row, "mu2"));
    if (strcmp(model, "ddd") == 0) {
        double form = number_at(want, row, "ddmodel");
        options.at = format_text("%s,K=%s", options.at, text_at(want, row, "K"));
        options.dependence = model_named("ddd", NULL)->type->variants[form == 1 ? 0 : (int)form];
    }
    options.condition = conditions[(int)number_at(want, row, "cond")];
    options.start = number_at(want, row, "soc") == 1 ? "stem" : "crown";
    options.density = number_at(want, row, "btorph") == 1 ? "tree" : "times";
    return options;
}

TEST(likelihoods_equal_those_of_the_r_packages_on_every_instruction_set)
{
    const phylonn_table *want = read_table(TEST_DATA "/likelihood/loglik.tsv");
    assert_int_equal(phylonn_table_rows(want), 149);
    double worst = 0;
    for (int64_t row = 0; row < 149; row++) {
        const phylonn_tree *tree = reference_tree(text_at(want, row, "trees_file"));
        phylonn_loglik_options options = options_of_row(want, row);
        options.species = tree->tips + (int64_t)number_at(want, row, "missing");
        double expected = strtod(text_at(want, row, "loglik"), NULL);
        ON_EVERY_BACK_END
        {
            double got = number_at(loglik_rows(tree, &options), 0, "loglik");
            if (got == expected) continue;
            assert_near(got, expected, 1e-6);
            worst = fmax(worst, fabs(got - expected));
        }
    }
    print_message("off by at most %.1e\n", worst);
}

TEST(likelihoods_are_right_where_the_r_packages_fail)
{
    const struct {
        const char *model, *tree, *at;
        int64_t species;
        double loglik;
    } cases[] = {
        {"bd", "bd_0108", "lambda=3.5,mu=0.1", 0, -114.163434},
        {"bd", "bd_0108", "lambda=4,mu=0.1", 0, -193.251981},
        {"bd", "bd_0976", "lambda=0.9,mu=0.12", 2976, 4258.112732},
        {"ddd", "ddd_0166", "lambda=3,mu=0.1,K=500", 0, -357.811255},
        {"ddd", "ddd_0890", "lambda=4,mu=1.5,K=1000", 0, 2724.717344},
        {"ddd", "ddd_0890", "lambda=2,mu=0.05,K=890", 0, 2674.844309},
        {"ddd", "ddd_0890", "lambda=2,mu=0.4,K=1800", 0, 2667.165995},
        {"ddd", "bd_0976", "lambda=0.9,mu=0.12,K=2000", 0, 4416.334702},
        {"ddd", "stem_ddd_0040", "lambda=1,mu=0,K=44.5", 0, -0.516878},
        {"pbd", "pbd_0089", "lambda1=4,mu1=0.1,lambda2=1,mu2=0.1", 0, -581.790171},
        {"pbd", "pbd_0089", "lambda1=6,mu1=0.1,lambda2=1,mu2=0.1", 0, -1097.388305},
    };
    for (int64_t i = 0; i < COUNT_OF(cases); i++) {
        phylonn_loglik_options options = loglik_options(cases[i].model, cases[i].at);
        options.species = cases[i].species;
        options.start = strstr(cases[i].tree, "stem") ? "stem" : NULL;
        const phylonn_tree *tree = reference_tree(format_text("%s.nwk", cases[i].tree));
        assert_near(number_at(loglik_rows(tree, &options), 0, "loglik"), cases[i].loglik, 1e-6);
    }
}

static double log_uniform(random_stream *random, double low, double high)
{
    return low * pow(high / low, random_uniform(random));
}

/* Most of these points fit their tree very badly, which is where truncation goes wrong. */
TEST(ddd_equals_a_plain_solver_that_keeps_every_state)
{
    static const char *const trees[] = {"bd_0010.nwk", "ddd_0022.nwk", "stem_bd_0043.nwk",
                                        "ddd_0036.nwk", "stem_ddd_0040.nwk"};
    const char *asked = getenv("POINTS");
    int64_t points = asked ? strtol(asked, NULL, 10) : 60;
    double worst = 0;
    for (int64_t i = 0; i < points; i++) {
        random_stream random = random_open(1, RANDOM_SELECTION, (uint64_t)i);
        const char *name = trees[random_below(&random, COUNT_OF(trees))];
        const phylonn_tree *tree = reference_tree(name);
        int64_t species = tree->tips + (i % 2 ? (int64_t)log_uniform(&random, 1, 150) : 0);
        likelihood_form form = {(conditioning)(i % 3), strstr(name, "stem") != NULL, true};
        const int variant = (int)(i % 7 < 5 ? i % 7 : 0);
        const char *dependence_name = model_named("ddd", NULL)->type->variants[variant];
        likelihood data = load_likelihood(model_named("ddd", dependence_name), tree, species, form);
        bool has_ceiling = variant <= SPECIATION_CEILING;
        double p[3] = {log_uniform(&random, 0.1, has_ceiling ? 1000 : 10)};
        double ceiling = (double)species - 1 + log_uniform(&random, 0.01, 20000 / (p[0] + 50));
        p[MU] = p[0] * (i % 5 < 2 ? log_uniform(&random, 1e-4, 1) : random_uniform(&random));
        p[MU] = has_ceiling ? MIN(p[MU], 60.0) : p[0] * (0.1 + 0.5 * p[MU] / p[0]);
        p[CAPACITY] = variant == 1  ? ceiling
                      : has_ceiling ? ceiling * (1 - p[MU] / p[0])
                                    : log_uniform(&random, 15, 60);
        double got, want = plain_ddd_likelihood(&data, p, has_ceiling ? (int64_t)ceiling + 1 : 400);
        if (ddd_log_likelihood(ctx, &data, p, &got) != PHYLONN_OK || !(fabs(got - want) <= 1e-7))
            FAIL("point %d, %s of %d species at %.17g, %.17g, %.17g: off by %g. %s", (int)i, name,
                 (int)species, p[LAMBDA], p[MU], p[CAPACITY], got - want, ctx->message);
        worst = fmax(worst, fabs(got - want));
        likelihood_release(&data);
    }
    print_message("off by at most %.1e\n", worst);
}

TEST(ddd_stays_right_when_it_is_stiff_or_its_limit_is_vast)
{
    const phylonn_tree *tree = reference_tree("bd_0010.nwk");
    likelihood data = load_likelihood(model_named("ddd", NULL), tree, 11,
                                      (likelihood_form){GIVEN_SURVIVAL, false, true});
    const double points[][3] = {{1e5, 5, 11.0001}, {1e5, 5, 13.4}, {3000, 400, 12}};
    for (int64_t i = 0; i < COUNT_OF(points); i++) {
        double got;
        assert_ok(ddd_log_likelihood(ctx, &data, points[i], &got));
        assert_near(got, plain_ddd_likelihood(&data, points[i], 14), 1e-7);
    }
    likelihood_release(&data);
    /* As lambda grows the clade fills at once, and the likelihood levels off. */
    assert_near(loglik_at(tree, "ddd", "lambda=1e6,mu=0.5,K=9.5"),
                loglik_at(tree, "ddd", "lambda=1e7,mu=0.5,K=9.5"), 1e-4);
    for (int i = 0; i < 2; i++) {
        const char *rates = i ? "lambda=3,mu=1" : "lambda=9,mu=8.9";
        assert_near(loglik_at(tree, "ddd", format_text("%s,K=1e14", rates)),
                    loglik_at(tree, "bd", rates), 1e-6);
    }
}

TEST(the_contour_sum_for_missing_species_equals_the_recurrence)
{
    const struct {
        const char *tree;
        int64_t missing;
    } cases[] = {{"bd_0010.nwk", 1},  {"bd_0010.nwk", 100000}, {"stem_bd_0043.nwk", 7},
                 {"ddd_0105.nwk", 2}, {"ddd_0105.nwk", 5000},  {"bd_0976.nwk", 3000}};
    const double points[][2] = {{1e-6, 0}, {3, 1}, {2, 30}, {60, 1}, {500, 500}};
    for (int64_t i = 0; i < COUNT_OF(cases); i++) {
        const phylonn_tree *tree = reference_tree(cases[i].tree);
        likelihood_form form = {GIVEN_SURVIVAL, strstr(cases[i].tree, "stem") != NULL, true};
        likelihood data =
            load_likelihood(model_named("ddd", NULL), tree, tree->tips + cases[i].missing, form);
        for (int64_t p = 0; p < COUNT_OF(points); p++) {
            double value;
            assert_ok(bd_model.log_likelihood(ctx, &data, points[p], &value));
            assert_near(log_missing_coefficient(&data), plain_missing_coefficient(&data), 1e-8);
        }
        likelihood_release(&data);
    }
}

TEST(tdbd_is_bd_without_a_trend_and_equals_a_numerical_integration_with_one)
{
    const phylonn_tree *tree = reference_tree("stem_bd_0043.nwk");
    const phylonn_model *tdbd = model_named("tdbd", NULL);
    const double points[][3] = {{3, 1, 2},   {10, -3, 4}, {0.2, 5, 0.3}, {40, 0.3, 45},
                                {2, 0.5, 0}, {9, -20, 1}, {30, 3, 20},   {1e-13, 1, 10}};
    for (int i = 0; i < 6 * COUNT_OF(points); i++) {
        const double *p = points[i / 6];
        likelihood_form form = {(conditioning)(i % 3), i % 2, true};
        likelihood data = load_likelihood(tdbd, tree, 60, form);
        double got, want;
        assert_ok(tdbd->type->log_likelihood(ctx, &data, (const double[]){p[0], 0, p[2]}, &got));
        assert_ok(bd_model.log_likelihood(ctx, &data, (const double[]){p[0], p[2]}, &want));
        assert_near(got, want, 1e-9);
        likelihood_release(&data);
        if (form.condition != GIVEN_SURVIVAL) continue;
        data = load_likelihood(tdbd, tree, tree->tips, form);
        assert_ok(tdbd->type->log_likelihood(ctx, &data, p, &got));
        assert_near(got, plain_tdbd_likelihood(&data, p), 1e-7);
        likelihood_release(&data);
    }
}

TEST(pbd_becomes_bd_as_speciation_completes_at_once)
{
    const phylonn_tree *tree = reference_tree("pbd_0064.nwk");
    for (int i = 0; i < 2; i++) { /* in the second, the chances fall past any double */
        const char *death = i ? "90" : "0.2";
        double want = loglik_at(tree, "bd", format_text("lambda=0.5,mu=%s", death));
        const char *rest = format_text("lambda1=0.5,mu1=%s,mu2=%s", death, death);
        assert_near(loglik_at(tree, "pbd", format_text("%s,lambda2=inf", rest)), want, 1e-9);
        assert_near(loglik_at(tree, "pbd", format_text("%s,lambda2=1e9", rest)), want, 1e-5);
    }
}

TEST(a_likelihood_follows_the_unit_of_time_and_takes_ties_and_two_tips)
{
    const phylonn_tree *tied = parse("((A:1,B:1,C:1):1,(D:1,E:1):1,F:2);");
    const phylonn_tree *near = parse("(((A:10,B:10):1e-9,C:10):10,((D:10,E:10):10,F:20):1e-9);");
    assert_near(loglik_at(tied, "ddd", "lambda=2,mu=0.5,K=7"),
                loglik_at(near, "ddd", "lambda=0.2,mu=0.05,K=7") + 4 * log(10), 1e-6);
    assert_near(loglik_at(parse("(A:2,B:2);"), "bd", "lambda=0.7,mu=0"), -2.8, 1e-12);
    assert_near(loglik_at(parse("(A:2,B:2);"), "ddd", "lambda=0.7,mu=0,K=4"), -1.4, 1e-8);
    assert_true(loglik_at(tied, "bd", "lambda=0,mu=1") == -INFINITY);
    /* A ceiling of exactly 5, whatever the rounding. */
    assert_true(loglik_at(tied, "ddd", "lambda=0.7,mu=0.07,K=4.5") == -INFINITY);
}

static void assert_failed(const phylonn_tree *tree, const phylonn_loglik_options *options,
                          const char *words)
{
    const phylonn_table *rows = loglik_rows(tree, options);
    assert_string_equal(text_at(rows, 0, "status"), "failed");
    assert_true(isnan(number_at(rows, 0, "loglik")));
    assert_contains(text_at(rows, 0, "note"), words);
}

TEST(a_value_that_cannot_be_vouched_for_is_refused_and_the_next_still_given)
{
    const phylonn_tree *tree = reference_tree("ddd_0050.nwk");
    phylonn_loglik_options options =
        loglik_options("ddd", "lambda=1e5,mu=99999,K=1e6;lambda=0.9,mu=0.2,K=52");
    assert_failed(tree, &options, "would take about");
    assert_near(number_at(loglik_rows(tree, &options), 1, "loglik"), 25.735771, 1e-6);
    options.at = "lambda=1e11,mu=1,K=60";
    assert_failed(tree, &options, "cannot be computed accurately");
    options.start = "stem";
    assert_failed(tree, &options, "no stem");

    const char *const mistakes[][3] = {{"ddd", "lambda=1,mu=0.2", "no value for K"},
                                       {"bd", "lambda=1,mu=-1", "negative"},
                                       {"bd", "lambda=1,mu=0,K=5", "unknown parameter"},
                                       {"pbd", "lambda1=1,lambda3=2", "to equal"}};
    for (int64_t i = 0; i < COUNT_OF(mistakes); i++) {
        phylonn_table *rows;
        options = loglik_options(mistakes[i][0], mistakes[i][1]);
        assert_fails(phylonn_loglik(ctx, &tree, 1, &options, &rows), PHYLONN_ERR_ARGUMENT,
                     mistakes[i][2]);
    }
}

TEST(condensing_a_large_tree_changes_its_bd_likelihood_by_rounding_alone)
{
    enum { SPLITS = 30000 };
    double *ages = test_memory(SPLITS, sizeof *ages);
    random_stream random = random_open(1, RANDOM_SIMULATION, 0);
    for (int i = 0; i < SPLITS; i++) /* with ties, and a band too thin to condense */
        ages[i] = i < 3 ? 500 + i : i < 100 ? 1e-7 : i < 200 ? 0 : -log(random_uniform(&random));
    phylonn_tree *tree;
    assert_ok(phylonn_tree_from_times(ctx, SPLITS, ages, &tree));
    keep_tree(tree);
    static const double points[][2] = {{500, 0},  {500, 499.9}, {1e6, 1e6}, {1e6, 9e5},
                                       {3, 4000}, {1e-3, 1e-4}, {2e4, 10}};
    for (int condition = GIVEN_NOTHING; condition <= GIVEN_SIZE; condition++) {
        likelihood data = load_likelihood(model_named("ddd", NULL), tree, SPLITS + 1,
                                          (likelihood_form){.condition = (conditioning)condition});
        const int64_t count = data.condensed_count;
        assert_in_range(count, 100, 500);
        for (int i = 0; i < COUNT_OF(points); i++) {
            double values[2];
            for (int way = 0; way < 2; way++) {
                data.condensed_count = way ? 0 : count;
                assert_ok(bd_model.log_likelihood(ctx, &data, points[i], &values[way]));
            }
            assert_near(values[0], values[1], 1e-8 + 1e-13 * fabs(values[1]));
        }
        likelihood_release(&data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(condensing_a_large_tree_changes_its_bd_likelihood_by_rounding_alone),
        CASE(likelihoods_equal_those_of_the_r_packages_on_every_instruction_set),
        CASE(likelihoods_are_right_where_the_r_packages_fail),
        CASE(ddd_equals_a_plain_solver_that_keeps_every_state),
        CASE(ddd_stays_right_when_it_is_stiff_or_its_limit_is_vast),
        CASE(the_contour_sum_for_missing_species_equals_the_recurrence),
        CASE(tdbd_is_bd_without_a_trend_and_equals_a_numerical_integration_with_one),
        CASE(pbd_becomes_bd_as_speciation_completes_at_once),
        CASE(a_likelihood_follows_the_unit_of_time_and_takes_ties_and_two_tips),
        CASE(a_value_that_cannot_be_vouched_for_is_refused_and_the_next_still_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
