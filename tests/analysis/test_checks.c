/* The checks within `estimate`, and the statuses and verdicts that follow from them. The
 * statistical tests have their error rates. */
#include "diversification/checks/nulls.h"
#include "diversification/checks/shape.h"
#include "nn/weight_file.h"
#include "support/support.h"

static const phylonn_dataset *simulated(const char *model, const char *at, int64_t count)
{
    const phylonn_simulate_options source = simulate_options(at, count);
    return simulate(model, &source);
}

static const phylonn_tree *full_clade(void)
{
    return phylonn_dataset_trees(simulated("ddd", "lambda=2,mu=0.05,K=100", 1))[0];
}

static const phylonn_tree *of_ages(double *ages, int64_t count)
{
    phylonn_tree *tree;
    assert_ok(phylonn_tree_from_times(ctx, count, ages, &tree));
    return keep_tree(tree);
}

/* Returns a tree of 80 tips whose ages are the quantiles of pure birth at a falling rate. `gap` is
 * then added to each age. */
static const phylonn_tree *typical_tree(double alpha, double gap)
{
    double ages[79] = {10 + gap};
    for (int i = 1; i < COUNT_OF(ages); i++) {
        const double share = log(80.0 / (i + 1.5)) / log(40);
        ages[i] = gap + (alpha == 0 ? 10 * share : log1p(share * expm1(10 * alpha)) / alpha);
    }
    return of_ages(ages, COUNT_OF(ages));
}

static phylonn_table *compare_trees(const phylonn_tree *const *trees, int64_t count,
                                    phylonn_compare_options options)
{
    phylonn_table *rows;
    assert_ok(phylonn_compare(ctx, trees, count, &options, &rows));
    return keep_table(rows);
}

static void assert_same_checks(const phylonn_table *estimates, const phylonn_table *comparison)
{
    for (int64_t row = 0; row < phylonn_table_rows(estimates); row++) {
        const int64_t other = row_where(comparison, 0, "model", text_at(estimates, row, "model"));
        assert_near(number_at(estimates, row, "adequacy_timing"),
                    number_at(comparison, other, "adequacy_timing"), 0);
        assert_near(number_at(estimates, row, "adequacy_shape"),
                    number_at(comparison, other, "adequacy_shape"), 0);
    }
}

TEST(the_nulls_were_made_with_the_networks_that_are_bundled)
{
    const bundled_file *nulls = bundled_find("checks", NULL, NULL);
    safetensors_file file;
    assert_ok(safetensors_open(ctx, nulls->bytes, nulls->count, &file));
    const double recorded = metadata_number(file.metadata, "networks");
    safetensors_close(&file);
    assert_near(recorded, (double)checksum_of_checking_networks(), 0);
}

TEST(a_tree_that_fits_keeps_its_statuses_and_the_two_default_models)
{
    const phylonn_table *rows = estimate_tree(typical_tree(0, 0), NULL);
    assert_int_equal(phylonn_table_rows(rows), 10);
    assert_string_equal(text_at(rows, 0, "status"), "ok");
    assert_string_equal(text_at(rows, row_where(rows, 0, "parameter", "K"), "status"), "unbounded");
    assert_contains(text_at(rows, 0, "verdict"), "The model bd (constant-rate birth-death) fits");
    assert_contains(text_at(rows, 0, "verdict"), "no clear limit to diversity. Report lambda");
    assert_null(phylonn_table_text(rows, 1, phylonn_table_find(rows, "verdict")));
}

TEST(a_rejected_model_keeps_its_numbers_under_every_method_and_a_real_limit_is_ok)
{
    const char *methods[] = {"auto", "exact", "mle"};
    for (int i = 0; i < COUNT_OF(methods); i++) {
        phylonn_estimate_options options = estimate_options("bd");
        options.method = methods[i];
        const phylonn_table *rows = estimate_tree(full_clade(), &options);
        for (int64_t row = 0; row < 4; row++) {
            assert_string_equal(text_at(rows, row, "status"), "inadequate");
            assert_contains(text_at(rows, row, "note"),
                            "the timing of the splits does not fit this model: ");
        }
        assert_true(number_at(rows, 0, "estimate") > 0);
        assert_contains(text_at(rows, 0, "verdict"), "bd does not fit this tree, so do not report");
        assert_contains(text_at(rows, 0, "verdict"), "The model ddd");
    }
    const phylonn_table *rows = estimate_tree(full_clade(), NULL);
    assert_string_equal(text_at(rows, row_where(rows, 0, "parameter", "K"), "status"), "ok");
}

TEST(a_slowdown_adds_tdbd_first_and_is_no_limit)
{
    const phylonn_tree *tree = typical_tree(0.25, 0);
    const phylonn_table *rows = estimate_tree(tree, NULL);
    assert_string_equal(text_at(rows, 0, "model"), "tdbd");
    assert_int_equal(phylonn_table_rows(rows), 15);
    assert_string_equal(text_at(rows, row_where(rows, 0, "parameter", "K"), "status"), "unbounded");
    phylonn_estimate_options options = estimate_options("bd,ddd");
    options.recent = "none";
    rows = estimate_tree(tree, &options);
    assert_int_equal(phylonn_table_rows(rows), 10);
    const int64_t capacity = row_where(rows, 0, "parameter", "K");
    assert_string_equal(text_at(rows, capacity, "note"),
                        "the tree cannot tell a limit to diversity from a slowdown in speciation "
                        "that has no limit");
    assert_string_equal(text_at(rows, capacity + 3, "status"), "weak");
}

TEST(a_gap_fits_by_default_rejects_the_plain_model_and_confounds_pbd)
{
    const phylonn_tree *tree = typical_tree(0, 0.4);
    phylonn_estimate_options options = estimate_options("bd");
    const phylonn_table *rows = estimate_tree(tree, &options);
    assert_string_equal(text_at(rows, 0, "status"), "ok");
    assert_true(number_at(rows, 0, "recent_probability") > 0.9);
    options.recent = "none";
    rows = estimate_tree(tree, &options);
    assert_contains(text_at(rows, 0, "note"), "too few recent splits");
    assert_contains(text_at(rows, 0, "verdict"),
                    "too many recent splits. Use the default settings");

    phylonn_simulate_options source =
        simulate_options("lambda1=0.6,lambda2=0.5,lambda3=0.6,mu1=0.1,mu2=0.1", 30);
    const phylonn_table *all =
        compare_trees(phylonn_dataset_trees(simulate("pbd", &source)), 30, compare_options(NULL));
    const int64_t row = row_where(all, 0, "status", "confounded");
    assert_string_equal(text_at(all, row, "model"), "pbd");
    assert_contains(text_at(all, row - 3, "verdict"), "Recent splits seem to be missing. Species");
}

TEST(estimate_and_compare_agree_on_a_tree_on_a_sample_and_outside_the_classifiers_range)
{
    const phylonn_tree *tree = full_clade();
    assert_same_checks(estimate_tree(tree, NULL), compare_trees(&tree, 1, compare_options(NULL)));

    phylonn_estimate_options options = estimate_options("bd,tdbd");
    phylonn_compare_options comparing = compare_options("bd,tdbd");
    options.species = comparing.species = 1200;
    const phylonn_table *sparse = estimate_tree(tree, &options);
    assert_true(isnan(number_at(sparse, 0, "probability")));
    assert_same_checks(sparse, compare_trees(&tree, 1, comparing));

    options.species = comparing.species = 120;
    options.species_most = comparing.species_most = 160;
    const phylonn_table *pooled = estimate_tree(tree, &options);
    assert_string_equal(text_at(pooled, 0, "status"), "inadequate");
    assert_same_checks(pooled, compare_trees(&tree, 1, comparing));
}

TEST(a_fixed_value_that_does_not_fit_is_rejected_though_its_model_fits)
{
    phylonn_estimate_options options = estimate_options("tdbd");
    options.recent = "none";
    assert_string_equal(text_at(estimate_tree(typical_tree(0.25, 0), &options), 0, "status"), "ok");
    options.fix = "alpha=0";
    const phylonn_table *rows = estimate_tree(typical_tree(0.25, 0), &options);
    assert_string_equal(text_at(rows, 0, "status"), "inadequate");
    assert_string_equal(text_at(rows, 1, "status"), "fixed");
}

TEST(an_exact_comparison_gives_all_its_models_one_setting)
{
    const phylonn_tree *tree = reference_tree("bd_0021.nwk");
    phylonn_compare_options options = compare_options("bd,tdbd");
    options.exact = 1;
    assert_string_equal(text_at(compare_trees(&tree, 1, options), 0, "recent"), "auto");
    options.model = "bd,ddd";
    assert_string_equal(text_at(compare_trees(&tree, 1, options), 0, "recent"), "none");
    options.recent = "auto";
    phylonn_table *rows;
    assert_fails(phylonn_compare(ctx, &tree, 1, &options, &rows), PHYLONN_ERR_ARGUMENT,
                 "set the option recent to none");
}

TEST(the_fewest_replicates_can_still_reject)
{
    const phylonn_tree *tree = full_clade();
    phylonn_compare_options options = compare_options("bd");
    options.species = 1200;
    options.replicates = 19;
    options.recent = "none";
    assert_string_equal(text_at(compare_trees(&tree, 1, options), 0, "status"), "inadequate");
}

TEST(no_row_of_an_unresolved_tree_is_ok)
{
    const phylonn_table *rows = estimate_tree(parse("(a:1,b:1,c:1,d:1,e:1,f:1,g:1,h:1);"), NULL);
    for (int64_t row = 0; row < phylonn_table_rows(rows); row++)
        assert_string_not_equal(text_at(rows, row, "status"), "ok");
}

TEST(the_checks_of_a_tree_do_not_depend_on_its_batch)
{
    const phylonn_tree *trees[] = {typical_tree(0, 0), typical_tree(0.25, 0), full_clade()};
    phylonn_table *all;
    assert_ok(phylonn_estimate(ctx, trees, 3, NULL, &all));
    keep_table(all);
    for (int64_t i = 0, row = 0; i < 3; i++) {
        const phylonn_table *alone = estimate_tree(trees[i], NULL);
        assert_string_equal(text_at(all, row, "verdict"), text_at(alone, 0, "verdict"));
        for (int64_t own = 0; own < phylonn_table_rows(alone); own++, row++)
            assert_near(number_at(all, row, "adequacy_timing"),
                        number_at(alone, own, "adequacy_timing"), 0);
    }
}

TEST(a_tiny_tree_is_not_checked_and_its_plain_posterior_is_at_best_weak)
{
    const phylonn_table *rows = estimate_tree(parse("(((A:4,B:4):1,C:5):3,D:8);"), NULL);
    assert_true(isnan(number_at(rows, 0, "adequacy_timing")));
    assert_contains(text_at(rows, 0, "verdict"), "not checked, because the tree is too small");
    phylonn_estimate_options options = estimate_options("ddd");
    options.species = 220;
    rows = estimate_tree(reference_tree("bd_0021.nwk"), &options);
    assert_string_equal(text_at(rows, 0, "method"), "exact");
    assert_string_equal(text_at(rows, 0, "recent"), "none");
    for (int64_t row = 0; row < 6; row++)
        assert_string_not_equal(text_at(rows, row, "status"), "ok");
}

/* Writes a tree, in which each inner branch that is shorter than `least` is collapsed. The stack
 * has the nodes that are still to write, each with the age at which its branch starts. A node of
 * NULL closes a clade, and comes with the length of that clade's branch. */
static void write_collapsed(const binary_node *nodes, double least, text_buffer *text)
{
    const binary_node *stack[1024] = {nodes};
    double tops[1024] = {nodes->age};
    for (int depth = 1; depth > 0;) {
        const binary_node *next = stack[--depth];
        const double top = tops[depth];
        if (!next) {
            text->length--;
            text_printf(ctx, text, "):%.9f,", top);
        } else if (next->second < 0) {
            text_printf(ctx, text, ":%.9f,", top);
        } else {
            const bool is_kept = next == nodes || next->length >= least;
            if (is_kept) {
                text_add(ctx, text, "(");
                stack[depth] = NULL;
                tops[depth++] = top - next->age;
            }
            stack[depth] = next + 1;
            stack[depth + 1] = &nodes[next->second];
            tops[depth] = tops[depth + 1] = is_kept ? next->age : top;
            depth += 2;
        }
    }
}

static const phylonn_tree *with_polytomies(const phylonn_tree *tree, double least)
{
    chronogram dated = {0};
    binary_tree binary = {0};
    text_buffer text = {0};
    assert_ok(
        chronogram_fill(ctx, tree, (tree_requirements){.tolerance = 1e-3, .min_tips = 2}, &dated));
    assert_ok(binary_tree_fill(ctx, tree, &dated, &binary));
    write_collapsed(binary.nodes, least, &text);
    text.data[text.length - 1] = ';';
    const phylonn_tree *collapsed = parse(text.data);
    text_release(&text);
    binary_tree_release(&binary);
    chronogram_release(&dated);
    return collapsed;
}

/* About a quarter of the inner branches are collapsed. */
TEST(polytomies_are_checked_and_are_seldom_taken_for_a_shift)
{
    enum { TREES = 200 };
    const phylonn_tree *const *trees =
        phylonn_dataset_trees(simulated("bd", "lambda=0.4,mu=0", TREES));
    const phylonn_estimate_options options = estimate_options("bd");
    int checked = 0, rejected = 0;
    for (int i = 0; i < TREES; i++) {
        const phylonn_table *rows = estimate_tree(with_polytomies(trees[i], 0.35), &options);
        checked +=
            !isnan(number_at(rows, 0, "adequacy_shape") + number_at(rows, 0, "adequacy_timing"));
        rejected += number_at(rows, 0, "adequacy_shape") <= REJECTED_AT;
    }
    print_message("%d of %d rejected\n", rejected, checked);
    assert_true(checked > TREES - 5);
    assert_true(rejected <= TREES / 20);
}

TEST(the_table_of_shapes_rejects_at_its_level_between_its_rows_and_past_them)
{
    const check_nulls *nulls;
    assert_ok(nulls_cached(ctx, &nulls));
    shape_scratch scratch = {0};
    random_stream random = random_open(99, RANDOM_RANKED_TREES, 0);
    const int64_t sizes[] = {30, 150, 14000}, draws[] = {20000, 20000, 600};
    for (int s = 0; s < COUNT_OF(sizes); s++) {
        double rejected = 0, statistic;
        for (int64_t i = 0; i < draws[s]; i++) {
            assert_ok(draw_shape_statistic(ctx, sizes[s], &random, &scratch, &statistic));
            rejected += shape_p_value(nulls, sizes[s], statistic) <= REJECTED_AT;
        }
        const double count = (double)draws[s];
        assert_near(rejected / count, REJECTED_AT, 0.002 + 3 * sqrt(REJECTED_AT / count));
    }
    shape_scratch_release(&scratch);
}

TEST(rounding_gets_no_remark_and_only_a_long_branch_suggests_an_outgroup)
{
    const char *clade = newick_of(reference_tree("bd_0108.nwk"));
    const phylonn_estimate_options options = estimate_options("bd");
    const double age = number_at(estimate_tree(parse(clade), &options), 0, "crown_age");
    const int length = (int)(strrchr(clade, ')') - clade) + 1;
    for (int is_far = 0; is_far < 2; is_far++) {
        const double branch = is_far ? age : 0.02 * age;
        const char *text = format_text("(%.*s:%.9f,out:%.9f);", length, clade, branch,
                                       (age + branch) * (1 + 1e-5));
        const char *note = text_at(estimate_tree(parse(text), &options), 0, "note");
        assert_int_equal(strstr(note, "outgroup") != NULL, is_far);
        assert_null(strstr(note, "aligned"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_nulls_were_made_with_the_networks_that_are_bundled),
        CASE(a_tree_that_fits_keeps_its_statuses_and_the_two_default_models),
        CASE(a_rejected_model_keeps_its_numbers_under_every_method_and_a_real_limit_is_ok),
        CASE(a_slowdown_adds_tdbd_first_and_is_no_limit),
        CASE(a_gap_fits_by_default_rejects_the_plain_model_and_confounds_pbd),
        CASE(estimate_and_compare_agree_on_a_tree_on_a_sample_and_outside_the_classifiers_range),
        CASE(a_fixed_value_that_does_not_fit_is_rejected_though_its_model_fits),
        CASE(an_exact_comparison_gives_all_its_models_one_setting),
        CASE(the_fewest_replicates_can_still_reject),
        CASE(no_row_of_an_unresolved_tree_is_ok),
        CASE(the_checks_of_a_tree_do_not_depend_on_its_batch),
        CASE(a_tiny_tree_is_not_checked_and_its_plain_posterior_is_at_best_weak),
        CASE(polytomies_are_checked_and_are_seldom_taken_for_a_shift),
        CASE(the_table_of_shapes_rejects_at_its_level_between_its_rows_and_past_them),
        CASE(rounding_gets_no_remark_and_only_a_long_branch_suggests_an_outgroup),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
