/* What `estimate` promises of any tree. */
#include "diversification/methods/statuses.h"
#include "math/quantiles.h"
#include "support/far_device.h"
#include "support/support.h"
#include "tree/tree.h"

static const char all_three[] = "bd,ddd,pbd";
static const char *const figures[] = {"estimate", "lower", "upper"};

enum { ROWS_PER_TREE = 4 + 6 + 6 };

static const phylonn_tree *one_tree(const char *model, const char *at)
{
    phylonn_simulate_options options = simulate_options(at, 1);
    return phylonn_dataset_trees(simulate(model, &options))[0];
}

static const phylonn_dataset *mixed_trees(int64_t count)
{
    phylonn_simulate_options options = simulate_options(NULL, count);
    return simulate("pbd", &options);
}

/* The tree with its children reversed, its labels gone, and its lengths scaled. */
static const phylonn_tree *rearranged(const phylonn_tree *tree, double scale)
{
    int64_t count = tree->node_count, *parents = test_memory(count, sizeof *parents);
    double *lengths = test_memory(count, sizeof *lengths);
    for (int64_t i = 0; i < count; i++) {
        parents[count - 1 - i] = i ? count - 1 - tree->nodes[i].parent : -1;
        lengths[count - 1 - i] = scale * tree->nodes[i].length;
    }
    phylonn_tree *copy;
    assert_ok(phylonn_tree_from_parents(ctx, count, parents, lengths, NULL, &copy));
    return keep_tree(copy);
}

static void assert_same_answers(const phylonn_table *got, const phylonn_table *want, int64_t first,
                                double scale, double tolerance)
{
    for (int64_t row = 0; row < phylonn_table_rows(got); row++) {
        const char *name = text_at(got, row, "parameter");
        double factor = strcmp(name, "duration") == 0 ? scale : 1 / scale;
        if (strcmp(name, "K") == 0 || strcmp(name, "turnover") == 0) factor = 1;
        assert_string_equal(text_at(got, row, "status"), text_at(want, first + row, "status"));
        for (int i = 0; i < 3 && strcmp(text_at(got, row, "status"), "out_of_range") != 0; i++) {
            double expected = factor * number_at(want, first + row, figures[i]);
            assert_near(number_at(got, row, figures[i]), expected, tolerance * expected);
        }
    }
}

TEST(child_order_tip_names_and_position_change_nothing)
{
    const phylonn_dataset *trees = mixed_trees(100);
    phylonn_estimate_options options = estimate_options(all_three);
    const phylonn_table *together = estimate_stream(open_dataset(trees), &options);
    for (int64_t i = 0; i < 100; i++)
        assert_same_answers(estimate_tree(rearranged(phylonn_dataset_trees(trees)[i], 1), &options),
                            together, i * ROWS_PER_TREE, 1, 0);
}

TEST(rates_scale_with_the_time_unit_and_hardly_feel_a_files_rounding)
{
    const phylonn_dataset *trees = mixed_trees(200);
    phylonn_estimate_options options = estimate_options(all_three);
    const phylonn_table *original = estimate_stream(open_dataset(trees), &options);
    for (int64_t i = 0; i < 200; i++) {
        double scale = i % 2 ? 3.7e6 : 1 / 7300.0;
        const phylonn_tree *scaled = rearranged(phylonn_dataset_trees(trees)[i], scale);
        assert_same_answers(estimate_tree(scaled, &options), original, i * ROWS_PER_TREE, scale,
                            1e-5);
        /* Rounding makes it another tree, whose features may differ in a float's last bit. */
        for (int64_t node = 1; node < scaled->node_count; node++)
            scaled->nodes[node].length =
                strtod(format_text("%.10g", scaled->nodes[node].length), NULL);
        assert_same_answers(estimate_tree(scaled, &options), original, i * ROWS_PER_TREE, scale,
                            2e-4);
    }
}

TEST(the_thread_count_changes_no_byte)
{
    const phylonn_dataset *trees = mixed_trees(300);
    assert_ok(phylonn_context_set_threads(ctx, 1));
    const char *alone = table_as(estimate_stream(open_dataset(trees), NULL), PHYLONN_CSV);
    assert_ok(phylonn_context_set_threads(ctx, 6));
    assert_string_equal(alone, table_as(estimate_stream(open_dataset(trees), NULL), PHYLONN_CSV));
}

TEST(every_back_end_gives_the_same_answer)
{
    const phylonn_dataset *trees = mixed_trees(20);
    phylonn_estimate_options options = estimate_options(all_three);
    assert_ok(phylonn_context_set_threads(ctx, 1));
    ctx->kernels = &far_kernels;
    const phylonn_table *far = estimate_stream(open_dataset(trees), &options);
    for (const kernel_table *const *table = runnable_kernels(); *table; table++) {
        assert_ok(phylonn_context_set_device(ctx, (*table)->name));
        assert_same_answers(estimate_stream(open_dataset(trees), &options), far, 0, 1, 1e-4);
    }
    assert_fails(phylonn_context_set_device(ctx, "abacus"), PHYLONN_ERR_ARGUMENT, "cuda-tf32");
}

TEST(times_polytomies_and_one_child_nodes_are_read_as_the_splits_they_stand_for)
{
    phylonn_estimate_options options = estimate_options(all_three);
    phylonn_tree *times;
    assert_ok(phylonn_tree_from_times(ctx, 6, (const double[]){1, 8, 4, 4, 2, 6}, &times));
    const phylonn_table *want = estimate_tree(keep_tree(times), &options);
    assert_string_not_equal(text_at(want, ROWS_PER_TREE - 1, "status"), "out_of_range");
    assert_same_answers(
        estimate_tree(parse("((A:4,B:4,(C:1,D:1):3):4,(E:6,(F:2,G:2):4):2);"), &options), want, 0,
        1, 0);
    assert_same_answers(
        estimate_tree(parse("((((A:4,(B:1):3):1,((C:1,D:1):2):2):3,(E:6,(F:2,G:2):4):2):9);"),
                      &options),
        estimate_tree(parse("(((A:4,B:4):1,(C:1,D:1):4):3,(E:6,(F:2,G:2):4):2);"), &options), 0, 1,
        0);
}

static const char *status_of(const phylonn_table *rows, const char *parameter)
{
    return text_at(rows, row_where(rows, 0, "parameter", parameter), "status");
}

TEST(statuses_tell_a_measurement_from_the_prior)
{
    phylonn_estimate_options options = estimate_options("ddd");
    const phylonn_table *saturated =
        estimate_tree(one_tree("ddd", "lambda=1.5,mu=0.15,K=300"), &options);
    for (int64_t row = 0; row < 6; row++)
        assert_string_equal(text_at(saturated, row, "status"), "ok");
    assert_near(number_at(saturated, 2, "estimate"), 300, 25);

    const phylonn_tree *small = parse("(((A:4,B:4):1,(C:1,D:1):4):3,(E:6,(F:2,G:2):4):2);");
    const phylonn_table *vague = estimate_tree(small, &options);
    assert_string_equal(status_of(vague, "K"), "unbounded");
    assert_string_equal(status_of(vague, "capacity_effect"), "weak");
    assert_string_equal(status_of(vague, "turnover"), "weak");
    assert_string_equal(status_of(vague, "mu"), "weak");
    options.model = "pbd";
    const phylonn_tree *young =
        parse("(((A:4,B:4):1,(C:0.02,D:0.02):4.98):3,(E:6,(F:0.1,G:0.1):5.9):2);");
    assert_string_equal(status_of(estimate_tree(young, &options), "lambda3"), "weak");

    options.model = "bd";
    const phylonn_table *stagnant = estimate_tree(one_tree("bd", "lambda=5,mu=4.95"), &options);
    assert_string_equal(status_of(stagnant, "turnover"), "boundary");
    assert_contains(text_at(stagnant, 3, "note"), "never lets extinction exceed speciation");
}

TEST(statuses_follow_their_thresholds_in_order)
{
    const struct {
        double lambda_upper, lambda_top, capacity_upper, turnover_upper, turnover_top;
        row_status lambda, mu, capacity;
    } examples[] = {
        {9.9, 0.09, 999, 0.49, 0.09, STATUS_OK, STATUS_OK, STATUS_OK},
        {10.1, 0.09, 1001, 0.51, 0.09, STATUS_WEAK, STATUS_WEAK, STATUS_WEAK},
        {10.1, 0.11, 5001, 0.51, 0.11, STATUS_BOUNDARY, STATUS_BOUNDARY, STATUS_UNBOUNDED},
    };
    for (int64_t i = 0; i < COUNT_OF(examples); i++) {
        posterior_summary summary = {
            .top_share = {examples[i].lambda_top, examples[i].turnover_top},
            .usual = {{1, examples[i].lambda_upper},
                      {0, 1},
                      {100, examples[i].capacity_upper},
                      {1, 2},
                      {0, examples[i].turnover_upper},
                      {1, 2}}};
        status_note notes[MAX_QUANTITIES];
        const phylonn_model *ddd = model_named("ddd", NULL);
        judge_posterior(ddd, &ddd->priors[PRIOR_WIDE], &summary, notes);
        assert_int_equal(notes[0].status, examples[i].lambda);
        assert_int_equal(notes[1].status, examples[i].mu);
        assert_int_equal(notes[2].status, examples[i].capacity);
        assert_int_equal(notes[4].status, examples[i].mu);
    }
}

TEST(a_rate_below_the_priors_range_is_no_measurement)
{
    phylonn_estimate_options options = estimate_options("bd");
    options.prior = "paper";
    const phylonn_table *rows = estimate_tree(parse("((A:8,B:8):2,C:10);"), &options);
    assert_string_equal(status_of(rows, "lambda"), "boundary");
    assert_contains(text_at(rows, 0, "note"), "the true value may be lower");
    assert_true(number_at(rows, 0, "lower") >= 0.1);
}

TEST(the_level_moves_the_interval_but_not_the_status)
{
    const phylonn_tree *tree = one_tree("bd", "lambda=0.3,mu=0.1");
    phylonn_estimate_options options = estimate_options(NULL);
    const phylonn_table *wide = estimate_tree(tree, &options);
    options.level = 0.5;
    const phylonn_table *narrow = estimate_tree(tree, &options);
    for (int64_t row = 0; row < 10; row++) {
        assert_true(number_at(wide, row, "lower") < number_at(narrow, row, "lower"));
        assert_true(number_at(narrow, row, "lower") < number_at(narrow, row, "estimate"));
        assert_true(number_at(narrow, row, "upper") < number_at(wide, row, "upper"));
        assert_string_equal(text_at(wide, row, "status"), text_at(narrow, row, "status"));
    }
}

/* `tree`, with one more tip that leaves it `stem` before its crown. */
static const phylonn_tree *with_outgroup(const phylonn_tree *tree, double stem)
{
    const char *text = newick_of(tree);
    return parse(
        format_text("(%.*s:%g,outgroup:%g);", (int)strlen(text) - 2, text, stem, 10 + stem));
}

TEST(assumptions_are_stated_once_when_they_apply)
{
    const phylonn_tree *tree = one_tree("ddd", "lambda=0.8,mu=0.1,K=90");
    phylonn_estimate_options options = estimate_options("ddd");
    const phylonn_table *rows = estimate_tree(tree, &options);
    assert_contains(text_at(rows, 0, "note"), "assumed to be complete");
    assert_null(strstr(text_at(rows, 1, "note"), "complete"));
    options.species = tree->tips + 5;
    assert_string_equal(text_at(estimate_tree(tree, &options), 0, "note"), "");
    assert_contains(text_at(estimate_tree(with_outgroup(tree, 5), &options), 0, "note"),
                    "outgroup");
    options.species = tree->tips - 1;
    rows = estimate_tree(tree, &options);
    assert_contains(text_at(rows, 0, "note"), "so the tree is assumed to be complete");
    assert_near(number_at(rows, 0, "species"), (double)tree->tips, 0);
    options.species = 0;
    options.sampling = 0.5;
    rows = estimate_tree(tree, &options);
    assert_contains(text_at(rows, 0, "note"), "assumed to be a random sample");
    assert_near(number_at(rows, 0, "species"), 2 * (double)tree->tips, 0);
    assert_contains(
        text_at(estimate_tree(parse("((A:4,B:4,(C:1,D:1):3):4,(E:6,F:6):2);"), &options), 0,
                "note"),
        "can look like a slowdown");
}

static void assert_refused(const phylonn_tree *tree, const phylonn_estimate_options *options,
                           const char *status, const char *cause)
{
    const phylonn_table *rows = estimate_tree(tree, options);
    assert_int_equal(phylonn_table_rows(rows), 10);
    for (int64_t row = 0; row < 10; row++) {
        assert_string_equal(text_at(rows, row, "status"), status);
        assert_contains(text_at(rows, row, "note"), cause);
        for (int i = 0; i < 3; i++) assert_true(isnan(number_at(rows, row, figures[i])));
    }
}

TEST(a_tree_outside_the_training_range_gets_no_numbers)
{
    const phylonn_tree *tree = one_tree("ddd", "lambda=1,mu=0.05,K=800");
    phylonn_estimate_options options = estimate_options(NULL);
    options.method = "nn";
    assert_refused(parse("((A:1,B:1):1,(C:1,D:1):1);"), &options, "out_of_range", "too small");
    assert_refused(parse("((A:1,B:2):1,(C:1,D:7):1);"), &options, "failed", "not ultrametric");
    assert_refused(with_outgroup(tree, 10), &options, "out_of_range", "unlike");
    assert_refused(
        parse("(A:1,B:1,C:1,D:1,E:1,F:1,G:1,H:1,I:1,J:1,K:1,L:1,M:1,N:1,O:1,P:1,Q:1,R:1,S:1,T:1,"
              "(U:1e-5,V:1e-5,W:1e-5,X:1e-5,Y:1e-5,Z:1e-5,a:1e-5,b:1e-5):1);"),
        &options, "out_of_range", "unlike");
    options.species = 10001;
    assert_refused(tree, &options, "out_of_range", "too large");
    options.species = 10 * tree->tips + 1;
    assert_refused(tree, &options, "out_of_range", "too sparsely sampled");
    options.species = tree->tips / 2;
    assert_refused(tree, &options, "failed", "species");
    options.species = tree->tips + 1;
    options.prior = "paper";
    assert_refused(tree, &options, "out_of_range", "only on complete trees");
}

TEST(the_duration_of_speciation_has_its_published_values)
{
    float numbers[6][4] = {{0}, {0.1F, 0.001F, 0.3F, 0.3F}, {0.5F, 1, 0, 0.6F},
                           {0}, {0.2F, 0.8F, 0.2F, 0},      {0}};
    model_named("pbd", NULL)
        ->type->derive_many((float *const[]){numbers[0], numbers[1], numbers[2], numbers[3],
                                             numbers[4], numbers[5]},
                            4);
    const double want[] = {3.5304216362726, 18.397423092037, 2, log(3) / 0.6};
    for (int i = 0; i < 4; i++) assert_near(numbers[5][i], want[i], 1e-6 * want[i]);
}

TEST(quantiles_of_weighted_draws_are_accurate_for_either_sign)
{
    enum { DRAWS = 4000 };
    const double levels[] = {0.025, 0.5, 0.975};
    float values[DRAWS], weights[DRAWS], scratch[DRAWS];
    for (int shift = 0; shift < 2; shift++) {
        for (int i = 0; i < DRAWS; i++) { /* a triangle: the quantile is the level's root */
            weights[i] = ((float)i + 0.5F) / DRAWS;
            values[i] = weights[i] - 0.5F * (float)shift;
        }
        double found[3];
        weighted_quantiles(values, weights, DRAWS, scratch, levels, 3, found);
        for (int i = 0; i < 3; i++) assert_near(found[i], sqrt(levels[i]) - 0.5 * shift, 5e-4);
    }
}

TEST(evaluate_agrees_with_the_rows_of_estimate)
{
    phylonn_simulate_options source = simulate_options(NULL, 200);
    const phylonn_dataset *trees = simulate("bd", &source);
    const phylonn_table *truth = phylonn_dataset_truth(trees);
    phylonn_estimate_options options = estimate_options("bd");
    options.species_table = truth;
    const phylonn_table *rows = estimate_stream(open_dataset(trees), &options);
    double count = 0, error = 0, bias = 0, covered = 0;
    for (int64_t i = 0; i < 200; i++) {
        double mu = number_at(truth, i, "mu"), estimate = number_at(rows, 4 * i + 1, "estimate");
        if (number_at(truth, i, "tips") >= 20 || isnan(estimate)) continue;
        count++;
        error += fabs(estimate - mu);
        bias += estimate - mu;
        covered +=
            number_at(rows, 4 * i + 1, "lower") <= mu && mu <= number_at(rows, 4 * i + 1, "upper");
    }
    phylonn_table *scores;
    assert_ok(phylonn_evaluate(ctx, open_dataset(trees), truth, NULL, &scores));
    int64_t row = row_where(keep_table(scores), row_where(scores, 0, "parameter", "mu"), "group",
                            "under 20 tips");
    assert_near(number_at(scores, row, "trees"), count, 0);
    assert_near(number_at(scores, row, "mae"), error / count, 1e-12);
    assert_near(number_at(scores, row, "bias"), bias / count, 1e-12);
    assert_near(number_at(scores, row, "coverage"), covered / count, 1e-12);
    assert_fails(phylonn_evaluate(ctx, open_dataset(trees),
                                  read_table(write_text("t", "tree,mu\n1,0.1\n")), NULL, &scores),
                 PHYLONN_ERR_FORMAT, "no row for tree 2");
}

static void an_empty_unit_is_no_unit(UNUSED void **state)
{
    const phylonn_tree *tree = one_tree("bd", "lambda=0.4,mu=0.1");
    phylonn_estimate_options options = estimate_options("bd");
    options.unit = "Myr";
    assert_string_equal(text_at(estimate_tree(tree, &options), 0, "unit"), "Myr");
    options.unit = "";
    const phylonn_table *rows = estimate_tree(tree, &options);
    assert_int_equal(phylonn_table_find(rows, "unit"), phylonn_table_columns(rows) - 1);
    assert_null(phylonn_table_text(rows, 0, phylonn_table_find(rows, "unit")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(child_order_tip_names_and_position_change_nothing),
        CASE(rates_scale_with_the_time_unit_and_hardly_feel_a_files_rounding),
        CASE(the_thread_count_changes_no_byte),
        CASE(every_back_end_gives_the_same_answer),
        CASE(times_polytomies_and_one_child_nodes_are_read_as_the_splits_they_stand_for),
        CASE(statuses_tell_a_measurement_from_the_prior),
        CASE(statuses_follow_their_thresholds_in_order),
        CASE(a_rate_below_the_priors_range_is_no_measurement),
        CASE(the_level_moves_the_interval_but_not_the_status),
        CASE(assumptions_are_stated_once_when_they_apply),
        CASE(a_tree_outside_the_training_range_gets_no_numbers),
        CASE(the_duration_of_speciation_has_its_published_values),
        CASE(quantiles_of_weighted_draws_are_accurate_for_either_sign),
        CASE(evaluate_agrees_with_the_rows_of_estimate),
        CASE(an_empty_unit_is_no_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
