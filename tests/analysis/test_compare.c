/* Model choice and the checks of fit, on single trees. test_choice.c has their error rates. */
#include "diversification/checks/shape.h"
#include "support/support.h"

static const phylonn_tree *simulated(const char *model, const char *at)
{
    phylonn_simulate_options source = simulate_options(at, 1);
    return phylonn_dataset_trees(simulate(model, &source))[0];
}

static phylonn_table *compare_tree(const phylonn_tree *tree, phylonn_compare_options options)
{
    phylonn_table *rows;
    assert_ok(phylonn_compare(ctx, &tree, 1, &options, &rows));
    return keep_table(rows);
}

TEST(a_full_clade_is_diversity_dependent_and_constant_rates_do_not_fit_it)
{
    phylonn_table *rows =
        compare_tree(simulated("ddd", "lambda=2,mu=0.05,K=100"), compare_options(NULL));
    double sum = 0;
    for (int64_t row = 0; row < 4; row++) sum += number_at(rows, row, "probability");
    assert_near(sum, 1, 1e-12);
    int64_t ddd = row_where(rows, 0, "model", "ddd");
    assert_true(number_at(rows, ddd, "probability") > 0.9);
    assert_true(number_at(rows, ddd, "adequacy_timing") > 0.05);
    assert_true(isnan(number_at(rows, ddd, "aic")));
    assert_string_equal(text_at(rows, 0, "status"), "inadequate");
    assert_contains(text_at(rows, 0, "note"), "the timing of the splits does not fit this model: ");
    assert_null(strstr(text_at(rows, 0, "note"), "cannot tell the models"));
}

TEST(exact_probabilities_come_with_the_fits_of_estimate)
{
    const phylonn_tree *tree = reference_tree("ddd_0022.nwk");
    phylonn_compare_options options = compare_options(NULL);
    phylonn_compare_options three = compare_options("bd,tdbd,ddd");
    options.recent = three.recent = "none";
    options.exact = 1;
    options.replicates = 0;
    phylonn_table *rows = compare_tree(tree, options), *quick = compare_tree(tree, three);
    for (int64_t row = 0; row < 4; row++) {
        phylonn_estimate_options fit = estimate_options(text_at(rows, row, "model"));
        fit.method = "mle";
        fit.no_intervals = 1;
        assert_near(number_at(rows, row, "aic"), number_at(estimate_tree(tree, &fit), 0, "aic"),
                    1e-9);
        assert_string_equal(text_at(rows, row, "status"), "unchecked");
        if (row < 3)
            assert_near(number_at(rows, row, "probability"), number_at(quick, row, "probability"),
                        0.05);
    }
    assert_true(isnan(number_at(rows, 3, "probability")));
    assert_contains(text_at(rows, 0, "note"), "cannot tell the models");
}

TEST(a_tree_that_the_classifier_declines_gets_exact_probabilities)
{
    phylonn_table *rows = compare_tree(parse("(((A:4,B:4):1,C:5):3,D:8);"), compare_options(NULL));
    assert_string_equal(text_at(rows, 0, "method"), "exact");
    assert_contains(text_at(rows, 0, "note"), "too small");
    assert_near(number_at(rows, 0, "probability") + number_at(rows, 1, "probability") +
                    number_at(rows, 2, "probability"),
                1, 1e-12);
    rows = compare_tree(parse("((A:1,B:2):1,C:2);"), compare_options(NULL));
    assert_string_equal(text_at(rows, 3, "status"), "failed");
    assert_true(isnan(number_at(rows, 0, "probability")));
}

/* Two bursts with a long pause between them. */
TEST(none_of_the_models_may_fit)
{
    double ages[79];
    for (int i = 0; i < 79; i++) ages[i] = i < 19 ? 10 - 0.05 * i : 3 - 0.01 * i;
    phylonn_tree *tree;
    assert_ok(phylonn_tree_from_times(ctx, COUNT_OF(ages), ages, &tree));
    phylonn_table *rows = compare_tree(keep_tree(tree), compare_options("bd,tdbd,ddd"));
    assert_contains(text_at(rows, 0, "verdict"), "bd, tdbd and ddd do not fit this tree");
    assert_true(isnan(number_at(rows, 0, "adequacy_shape")));
    assert_contains(text_at(rows, 0, "note"), "the shape of the tree was not checked");
}

/* A balanced clade of 2^depth tips, whose splits are `step` apart. */
static const char *balanced(const char *name, int depth, double step, double age)
{
    const char *clades[64];
    for (int i = 0; i < 1 << depth; i++) clades[i] = format_text("%s%02d", name, i);
    for (int count = 1 << (depth - 1); count > 0; count /= 2)
        for (int64_t i = 0; i < count; i++)
            clades[i] =
                format_text("(%s:%.14g,%s:%.14g)", clades[2 * i], step, clades[2 * i + 1], step);
    return format_text("%s:%.14g", clades[0], age - depth * step);
}

TEST(a_fast_subclade_is_named_whatever_the_order_of_the_file)
{
    const char *fast = balanced("fast", 5, 0.125, 4), *slow = balanced("slow", 4, 1, 4.5);
    const char *texts[] = {
        format_text("(((%s,X:4):0.5,%s):1,%s);", fast, slow, balanced("y", 4, 1.25, 5.5)),
        format_text("(%s,(%s,(X:4,%s):0.5):1);", balanced("y", 4, 1.25, 5.5), slow, fast)};
    phylonn_table *rows = compare_tree(parse(texts[0]), compare_options("bd"));
    assert_true(number_at(rows, 0, "adequacy_shape") < 0.01);
    assert_near(number_at(rows, 0, "shift_tips"), 32, 0);
    assert_true(number_at(rows, 0, "shift_ratio") > 2);
    assert_contains(text_at(rows, 0, "shift_clade"), "fast00");
    assert_contains(text_at(rows, 0, "shift_clade"), "fast16");
    assert_string_equal(table_as(compare_tree(parse(texts[1]), compare_options("bd")), PHYLONN_CSV),
                        table_as(rows, PHYLONN_CSV));
}

TEST(tied_splits_are_no_sign_of_a_shift)
{
    const char *text = format_text("(%s,%s);", balanced("a", 6, 1, 7), balanced("b", 6, 1, 7));
    assert_true(number_at(compare_tree(parse(text), compare_options("bd")), 0, "adequacy_shape") >
                0.5);
}

TEST(ties_are_broken_alike_in_any_unit_of_time)
{
    double found[2];
    for (int i = 0; i < 2; i++) {
        double unit = i ? 1e6 / 3 : 0.7;
        const char *text = format_text("(%s,%s);", balanced("a", 4, unit, 6 * unit),
                                       balanced("b", 3, unit, 6 * unit));
        found[i] = number_at(compare_tree(parse(text), compare_options("bd")), 0, "adequacy_shape");
    }
    assert_near(found[0], found[1], 0);
}

TEST(counts_that_the_classifier_declines_still_weigh_in_a_range)
{
    phylonn_compare_options options = compare_options("bd,tdbd");
    options.species = 21;
    options.species_most = 400;
    options.replicates = 0;
    phylonn_table *quick = compare_tree(reference_tree("bd_0021.nwk"), options);
    assert_contains(text_at(quick, 0, "note"), "their probabilities were computed exactly");
    options.exact = 1;
    assert_near(number_at(quick, 0, "probability"),
                number_at(compare_tree(reference_tree("bd_0021.nwk"), options), 0, "probability"),
                0.01);
}

/* The clade of A, B and C was due 1/3 + 2/4 of the last two splits, and took both. */
TEST(the_scan_gives_a_known_value)
{
    const phylonn_tree *tree = parse("((((A:1,B:1):1,C:2):1,D:3):1,Out:4);");
    chronogram dated = {0};
    shape_scratch scratch = {0};
    shape_check found;
    const tree_requirements required = {.min_tips = 3};
    assert_ok(chronogram_fill(ctx, tree, required, &dated));
    assert_ok(scan_shape(ctx, tree, &dated, &scratch, &found));
    chronogram_release(&dated);
    shape_scratch_release(&scratch);
    assert_near(found.statistic, 2 * log(2 / (1.0 / 3 + 0.5)), 1e-12);
    assert_string_equal(phylonn_tree_label(tree, found.named_tips[0]), "C");
    assert_string_equal(phylonn_tree_label(tree, found.named_tips[1]), "A");
    /* A third of the ranked trees are such a ladder. The table's p-values are 12% apart. */
    assert_near(number_at(compare_tree(tree, compare_options("bd")), 0, "adequacy_shape"), 1.0 / 3,
                0.04);
}

TEST(rows_do_not_depend_on_threads_on_other_trees_or_on_the_unit_of_time)
{
    const phylonn_tree *trees[] = {simulated("bd", "lambda=0.3,mu=0.1"),
                                   parse("(((A:4,B:4):1,(C:1,D:1):4):3,(E:6,F:6):2);"),
                                   parse("(((A:32,B:32):8,(C:8,D:8):32):24,(E:48,F:48):16);")};
    phylonn_table *all, *alone = compare_tree(trees[1], compare_options(NULL));
    assert_ok(phylonn_context_set_threads(ctx, 3));
    assert_ok(phylonn_compare(ctx, trees, 3, NULL, &all));
    keep_table(all);
    const char *columns[] = {"probability", "adequacy_timing", "adequacy_shape"};
    for (int64_t row = 4; row < 12; row++)
        for (int i = 0; i < COUNT_OF(columns); i++)
            assert_near(number_at(all, row, columns[i]), number_at(alone, row % 4, columns[i]), 0);
}

TEST(the_classifier_is_no_estimator_and_the_mixture_no_model)
{
    phylonn_table *rows;
    phylonn_estimator *network;
    const phylonn_tree *tree = parse("(((A:4,B:4):1,C:5):3,D:8);");
    phylonn_estimate_options options = estimate_options("mixed");
    assert_fails(phylonn_estimate(ctx, &tree, 1, &options, &rows), PHYLONN_ERR_ARGUMENT,
                 "use it through compare");
    phylonn_train_options training = tiny_training();
    training.head = "classes";
    assert_fails(phylonn_train(ctx, model_named("bd", NULL), &training, &network),
                 PHYLONN_ERR_ARGUMENT, "the head classes needs the model mixed");
    phylonn_compare_options few = compare_options(NULL);
    few.replicates = 5;
    assert_fails(phylonn_compare(ctx, &tree, 1, &few, &rows), PHYLONN_ERR_ARGUMENT, "replicates");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_full_clade_is_diversity_dependent_and_constant_rates_do_not_fit_it),
        CASE(exact_probabilities_come_with_the_fits_of_estimate),
        CASE(a_tree_that_the_classifier_declines_gets_exact_probabilities),
        CASE(none_of_the_models_may_fit),
        CASE(a_fast_subclade_is_named_whatever_the_order_of_the_file),
        CASE(tied_splits_are_no_sign_of_a_shift),
        CASE(ties_are_broken_alike_in_any_unit_of_time),
        CASE(counts_that_the_classifier_declines_still_weigh_in_a_range),
        CASE(the_scan_gives_a_known_value),
        CASE(rows_do_not_depend_on_threads_on_other_trees_or_on_the_unit_of_time),
        CASE(the_classifier_is_no_estimator_and_the_mixture_no_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
