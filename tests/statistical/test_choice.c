/* The error rates of model choice and of the checks of fit, on fresh simulations. */
#include "diversification/checks/nulls.h"
#include "diversification/methods/network/estimator.h"
#include "diversification/models/sampler.h"
#include "support/support.h"

static phylonn_table *compare_all(const phylonn_dataset *trees, phylonn_compare_options options)
{
    phylonn_table *rows;
    options.species_table = phylonn_dataset_truth(trees);
    assert_ok(phylonn_compare(ctx, phylonn_dataset_trees(trees), phylonn_dataset_count(trees),
                              &options, &rows));
    return keep_table(rows);
}

static const phylonn_dataset *from_prior(const char *model, const char *recent, int64_t count)
{
    phylonn_simulate_options source = simulate_options(NULL, count);
    source.seed = 707;
    source.recent = recent;
    return simulate(model, &source);
}

TEST(each_prior_keeps_the_share_of_its_trees_that_it_states)
{
    enum { TREES = 40000 };
    for (const char *const *name = model_names; *name; name++) {
        const phylonn_model *model = model_named(*name, NULL);
        if (!has_exact_posterior(model)) continue;
        tree_sampler sampler = {.model = model, .prior = model->priors[PRIOR_WIDE]};
        simulation run = {0};
        double unit[MAX_PARAMETERS], draws = 0;
        for (int64_t i = 0; i < TREES; i++) {
            assert_ok(sampler_draw(ctx, &sampler, i, &run, unit));
            draws += (double)run.draws;
        }
        simulation_release(&run);
        print_message("%s keeps %.4f\n", model->name, TREES / draws);
        assert_near(TREES / draws, model->type->allowed_share, 0.007);
    }
}

static void check_calibration(const char *recent, double least_accuracy)
{
    enum { TREES = 6000, BINS = 10, MODELS = 4 };
    const phylonn_dataset *trees = from_prior("mixed", recent, TREES);
    phylonn_compare_options options = compare_options(NULL);
    options.recent = recent;
    options.replicates = 0;
    options.budget = 0.001;
    phylonn_table *rows = compare_all(trees, options);
    double gaps[BINS] = {0}, error = 0, right = 0;
    for (int64_t tree = 0; tree < TREES; tree++) {
        double top = 0;
        for (int64_t m = 0; m < MODELS; m++)
            top = fmax(top, number_at(rows, MODELS * tree + m, "probability"));
        int64_t source = (int64_t)number_at(phylonn_dataset_truth(trees), tree, "source") - 1;
        bool is_right = number_at(rows, MODELS * tree + source, "probability") == top;
        gaps[MIN((int)(BINS * top), BINS - 1)] += top - is_right;
        right += is_right;
    }
    for (int bin = 0; bin < BINS; bin++) error += fabs(gaps[bin]) / TREES;
    print_message("%s: calibration error %.4f, accuracy %.3f\n", recent, error, right / TREES);
    assert_true(error < 0.03);
    assert_true(right / TREES > least_accuracy);
}

TEST(the_probabilities_are_calibrated)
{
    check_calibration("none", 0.6);
    check_calibration("auto", 0.5);
}

TEST(the_classifier_agrees_with_the_marginal_likelihoods)
{
    const phylonn_dataset *trees = from_prior("mixed", "none", 60);
    phylonn_compare_options options = compare_options("bd,tdbd,ddd");
    options.recent = "none";
    options.replicates = 0;
    options.budget = 1;
    phylonn_table *quick = compare_all(trees, options);
    options.exact = 1;
    phylonn_table *exact = compare_all(trees, options);
    double sum = 0, count = 0;
    for (int64_t row = 0; row < phylonn_table_rows(exact); row++) {
        if (isnan(number_at(exact, row - row % 3 + 2, "probability"))) continue;
        sum += fabs(number_at(exact, row, "probability") - number_at(quick, row, "probability"));
        count++;
    }
    print_message("mean gap %.4f over %.0f trees\n", sum / count, count / 3);
    assert_true(count >= 90);
    assert_true(sum / count < 0.02);
}

static double share_rejected(const phylonn_table *rows, const char *column)
{
    double rejected = 0, checked = 0;
    for (int64_t row = 0; row < phylonn_table_rows(rows); row++) {
        rejected += number_at(rows, row, column) <= REJECTED_AT;
        checked += !isnan(number_at(rows, row, column));
    }
    assert_true(checked > 0.95 * (double)phylonn_table_rows(rows));
    return rejected / checked;
}

/* The standard error of each share is 0.0025. Tiny trees have too few shapes to reach the level. */
TEST(a_true_model_is_rejected_as_often_as_stated)
{
    for (const char *const *name = model_names; *name; name++) {
        for (const char *const *recent = recent_names; *recent; recent++) {
            phylonn_compare_options options = compare_options(*name);
            options.recent = *recent;
            options.replicates = 39;
            options.budget = 1;
            phylonn_table *rows = compare_all(from_prior(*name, *recent, 4000), options);
            double timing = share_rejected(rows, "adequacy_timing"),
                   shape = share_rejected(rows, "adequacy_shape");
            print_message("%s, %s: timing %.3f, shape %.3f\n", *name, *recent, timing, shape);
            assert_near(timing, REJECTED_AT, 0.01);
            assert_near(shape, 0.85 * REJECTED_AT, 0.01);
        }
    }
}

TEST(a_slowdown_is_rejected_under_constant_rates)
{
    phylonn_simulate_options source = simulate_options("lambda=0.8,mu=0.1,K=50", 100);
    assert_true(share_rejected(compare_all(simulate("ddd", &source), compare_options("bd")),
                               "adequacy_timing") > 0.7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(each_prior_keeps_the_share_of_its_trees_that_it_states),
        CASE(the_probabilities_are_calibrated),
        CASE(the_classifier_agrees_with_the_marginal_likelihoods),
        CASE(a_true_model_is_rejected_as_often_as_stated),
        CASE(a_slowdown_is_rejected_under_constant_rates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
