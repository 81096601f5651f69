/* Rooting trees, and dating them. */
#include "dating/clock.h"
#include "support/faulty_host.h"
#include "support/random_trees.h"
#include "tree/rooting.h"

static phylonn_date_options of_age(double age, const char *outgroup)
{
    phylonn_date_options options;
    phylonn_date_options_init(&options, sizeof options);
    options.age = age;
    options.outgroup = outgroup;
    return options;
}

/* NULL if it is refused. */
static phylonn_tree *date_one(const phylonn_tree *tree, phylonn_date_options options,
                              phylonn_table **row)
{
    phylonn_tree *dated;
    assert_ok(phylonn_date(ctx, &tree, 1, &options, &dated, row));
    assert_string_equal(text_at(keep_table(*row), 0, "status"), dated ? "ok" : "failed");
    return dated ? keep_tree(dated) : NULL;
}

static void assert_same_splits(const phylonn_tree *got, const phylonn_tree *want, double tolerance)
{
    phylonn_table *row;
    assert_ok(phylonn_treedist(ctx, &want, 1, &got, 1, &row));
    assert_near(number_at(keep_table(row), 0, "kf"), 0, tolerance);
}

static void assert_ultrametric(const phylonn_tree *tree, double age)
{
    phylonn_table *row;
    assert_ok(phylonn_check(ctx, &tree, 1, NULL, &row));
    assert_near(number_at(keep_table(row), 0, "crown_age"), age, 1e-12 * age);
    assert_string_not_equal(text_at(row, 0, "status"), "unusable");
    assert_null(strstr(text_at(row, 0, "note"), "aligned"));
    assert_null(strstr(text_at(row, 0, "note"), "negative"));
}

/* Two ultrametric trees of one age that have the same splits and lengths have the same root. */
static void assert_dates(const char *given, phylonn_date_options options, const char *want)
{
    phylonn_table *row;
    const phylonn_tree *dated = date_one(parse(given), options, &row);
    assert_ultrametric(dated, options.age);
    assert_same_splits(dated, parse(want), 1e-9);
}

TEST(a_clock_is_recovered_from_any_root)
{
    const phylonn_simulate_options settings = simulate_options("lambda=0.4,mu=0.1", 10);
    phylonn_reader *reader = open_dataset(simulate("bd", &settings));
    phylonn_tree *truth, turned = {0};
    for (int i = 0; i < 10; i++) {
        assert_ok(phylonn_reader_next(ctx, reader, &truth));
        for (int64_t node = 1; node < truth->node_count; node += 7) {
            assert_ok(root_beside(ctx, truth, node, &turned));
            for (int64_t k = 0; k < turned.node_count; k++) turned.nodes[k].length *= 0.03;
            phylonn_table *row;
            const phylonn_tree *dated = date_one(&turned, of_age(10, NULL), &row);
            assert_same_splits(dated, truth, 1e-9);
            assert_near(number_at(row, 0, "rate"), 0.03, 1e-12);
            assert_near(number_at(row, 0, "spread"), 0, 1e-12);
        }
        phylonn_tree_free(truth);
    }
    tree_release(&turned);
}

TEST(the_midpoint_is_on_the_branch_of_the_new_root)
{
    uint64_t seed = 4;
    phylonn_tree out = {0};
    for (int i = 0; i < 100; i++) {
        const phylonn_tree *tree = random_tree(2 + i % 30, 0.2, i % 4 == 0, &seed);
        assert_ok(root_near_midpoint(ctx, tree, &out));
        assert_same_splits(&out, tree, 1e-12);
        assert_int_equal(out.nodes[0].children, 2);
        double depths[64] = {0}, sides[2] = {0}, branch = 0;
        for (int64_t k = out.node_count - 1; k > 0; k--) {
            const tree_node *node = &out.nodes[k];
            depths[node->parent] = fmax(depths[node->parent], depths[k] + node->length);
            if (node->parent > 0) continue;
            sides[k > 1] = depths[k];
            branch += node->length;
        }
        assert_true(fabs(sides[0] - sides[1]) <= branch + 1e-12);
    }
    tree_release(&out);
}

static double misfit(const phylonn_tree *given, const double *heights, double offset)
{
    double sum = 0;
    for (int64_t i = 1; i < given->node_count; i++) {
        const tree_node *node = &given->nodes[i];
        const double span = heights[node->parent] - heights[i];
        if (span < -1e-12) return INFINITY;
        sum += (span - node->length) * (span - node->length) / (node->length + offset);
    }
    return sum;
}

/* Every move that keeps the order of the nodes is a sum of moves of sets of them, up or down. */
static void assert_no_move_gains(const phylonn_tree *given, const double *heights, double offset)
{
    const double least = misfit(given, heights, offset);
    assert_true(isfinite(least));
    for (int64_t move = 2; move < 2 << (given->node_count - given->tips); move++) {
        double moved[32];
        for (int64_t i = 0, bit = 1; i < given->node_count; i++) {
            const bool is_moved = given->nodes[i].children && (move >> bit++ & 1);
            moved[i] = heights[i] + (!is_moved ? 0 : move & 1 ? 1e-7 : -1e-7);
        }
        assert_true(misfit(given, moved, offset) >= least - 1e-13);
    }
}

TEST(the_fit_is_the_least_squares_under_the_order_of_the_nodes)
{
    uint64_t seed = 1;
    int64_t pinned = 0;
    for (int i = 0; i < 300; i++) {
        phylonn_tree *given = random_tree(3 + i % 8, 0.2, i % 5 == 0, &seed), *dated;
        for (int64_t k = 2; k < given->node_count; k++)
            if (next_share(&seed) < 0.1) given->nodes[k].length = 0;
        assert_ok(phylonn_tree_copy(ctx, given, &dated));
        const clock_settings settings = {.offset = i % 2 ? 0.001 : 0.3, .rounds = 1};
        clock_fit fit;
        assert_ok(clock_date(ctx, &settings, 1, keep_tree(dated), &fit));
        double heights[32] = {fit.height};
        for (int64_t k = 1; k < dated->node_count; k++) {
            heights[k] = heights[dated->nodes[k].parent] - fit.height * dated->nodes[k].length;
            pinned += dated->nodes[k].length == 0;
            if (!dated->nodes[k].children) assert_near(heights[k], 0, 1e-12);
        }
        assert_no_move_gains(given, heights, settings.offset);
    }
    assert_true(pinned > 100);
}

TEST(the_second_round_weighs_branches_by_their_fitted_lengths)
{
    /* Weights of 1/2 and 1/4 put the first fit at 5/3. Equal ones then put it at 2. */
    phylonn_date_options options = of_age(4, NULL);
    options.rooted = 1;
    options.offset = 1;
    phylonn_table *row;
    assert_string_equal(newick_of(date_one(parse("(A:1,B:3);"), options, &row)), "(A:4,B:4);\n");
    assert_near(number_at(row, 0, "rate"), 0.5, 1e-12);
    assert_near(number_at(row, 0, "spread"), 0.5, 1e-12);
}

TEST(an_outgroup_places_the_root_and_is_dropped_or_kept)
{
    const char *const forms[] = {"((A:1,B:1):1,C:2,(O_1:1,O2:1):5);",
                                 "(O_1:1,O2:1,((A:1,B:1):1,C:2):5);",
                                 "((((A:0.5,(B:1,(C:2,('O 1':1,O2:1):5):1):0.5):3):1):2);",
                                 "(O_1:0.5,(O2:1,(((A:1,B:1):0.5):0.5,C:2):5):0.5);"};
    for (int64_t i = 0; i < COUNT_OF(forms); i++) {
        phylonn_date_options options = of_age(8, "O 1,O2");
        assert_dates(forms[i], options, "((A:4,B:4):4,C:8);");
        options.keep_outgroup = 1;
        assert_dates(forms[i], options, "(((A:2,B:2):2,C:4):4,(O_1:2,O2:2):6);");
    }
    assert_dates("(A:1,O:7,B:1,P:9,C:1);", of_age(2, "O,P"), "(A:2,B:2,C:2);");
    assert_dates("((A:1,B:1):1,C:2,O:0);", of_age(2, "O"), "((A:1,B:1):1,C:2);");
}

TEST(supports_stay_with_their_splits)
{
    phylonn_tree out = {0};
    const phylonn_tree *tree =
        parse("((((A:1,B:2)0.9:3,C:4)Apes:5,D:6)75/80:7,(E:8,F:9)'my c':1)r;");
    assert_ok(root_beside(ctx, tree, 4, &out));
    assert_string_equal(newick_of(&out), "(A:0,((((E:8,F:9)'my c':8,D:6):5,C:4)0.9:3,B:2):1);\n");
    assert_ok(root_beside(ctx, parse("(((A:1,B:1)0.9:1,C:1)0.8:1,D:1,E:1);"), 3, &out));
    assert_string_equal(newick_of(&out), "(A:0,(((D:1,E:1)0.8:1,C:1)0.9:1,B:1):1);\n");
    tree_release(&out);
    phylonn_table *row;
    assert_contains(newick_of(date_one(parse("(O:9,C:2,(A:1,B:1)0.7:1);"), of_age(2, "O"), &row)),
                    "(A:1,B:1)0.7:1");
}

TEST(zero_and_negative_lengths_are_dated)
{
    assert_dates("(((A:0,B:0):1,C:1):0,D:1,E:1);", of_age(3, NULL), "((A:0,B:0):3,C:3,D:3,E:3);");
    phylonn_table *row;
    const phylonn_tree *dated =
        date_one(parse("((A:-0.01,B:0.3):-0.2,C:0.1,(D:2,E:0):0.5);"), of_age(5, NULL), &row);
    assert_ultrametric(dated, 5);
    assert_string_equal(text_at(row, 0, "note"), "2 negative branch lengths were set to zero");
}

TEST(the_unit_of_the_lengths_changes_only_the_rate)
{
    uint64_t seed = 2;
    phylonn_tree *tree = random_tree(60, 0.1, false, &seed);
    phylonn_table *before, *after;
    const phylonn_tree *want = date_one(tree, of_age(1, NULL), &before);
    for (int64_t i = 0; i < tree->node_count; i++) tree->nodes[i].length *= 1e-30;
    assert_same_splits(date_one(tree, of_age(1, NULL), &after), want, 1e-9);
    assert_near(1e30 * number_at(after, 0, "rate"), number_at(before, 0, "rate"), 1e-9);
}

TEST(large_and_deep_trees_far_from_a_clock_are_dated)
{
    uint64_t seed = 3;
    for (int i = 0; i < 4; i++) {
        phylonn_tree *tree = random_tree(50000, 0.05, i % 2, &seed);
        if (i > 1) tree->nodes[tree->node_count / 2].length = 1e7;
        phylonn_date_options options = of_age(100, NULL);
        options.rooted = i > 1;
        phylonn_table *row;
        const phylonn_tree *dated = date_one(tree, options, &row);
        assert_string_equal(text_at(row, 0, "note"), "");
        assert_ultrametric(dated, 100);
    }
}

TEST(lengths_of_any_magnitudes_are_dated)
{
    uint64_t seed = 5;
    for (int i = 0; i < 60; i++) {
        phylonn_tree *tree = random_tree(200, 0.1, i % 3 == 0, &seed);
        for (int64_t k = 1; k < tree->node_count; k++)
            tree->nodes[k].length = pow(10, -(i % 2 ? 14 : 300) * next_share(&seed));
        phylonn_date_options options = of_age(1, NULL);
        options.offset = i % 4 < 2 ? 0 : 1e-12;
        phylonn_table *row;
        assert_ultrametric(date_one(tree, options, &row), 1);
    }
}

TEST(a_tree_that_cannot_be_dated_is_a_row_that_says_why)
{
    static const char *const examples[][3] = {
        {"((A,B),C);", NULL, "no length"},
        {"(A:0,B:0,C:-1);", NULL, "every branch has zero length"},
        {"(A:1e200,B:1,C:1);", NULL, "limit"},
        {"(A:1);", NULL, "only one tip"},
        {"(A:1,B:1,C:1);", "Z", "no tip is named 'Z'"},
        {"(A:1,B:1,C:1);", "A,B", "fewer than two"},
        {"(A:1,B:1,C:1);", "A,B,C", "every tip"},
        {"((A:1,O:1):1,(B:1,P:1):1,C:1);", "O,P", "the outgroup is not a clade"}};
    for (int64_t i = 0; i < COUNT_OF(examples); i++) {
        phylonn_table *row;
        assert_null(date_one(parse(examples[i][0]), of_age(1, examples[i][1]), &row));
        assert_contains(text_at(row, 0, "note"), examples[i][2]);
    }
}

TEST(wrong_options_are_refused)
{
    const phylonn_tree *tree = parse("(A:1,B:1,C:1);");
    phylonn_tree *dated;
    phylonn_table *row;
    assert_fails(phylonn_date(ctx, &tree, 1, NULL, &dated, &row), PHYLONN_ERR_ARGUMENT,
                 "crown age");
    phylonn_date_options options[] = {of_age(NAN, NULL), of_age(1, " "), of_age(1, "A"),
                                      of_age(1, NULL), of_age(1, NULL)};
    options[2].rooted = options[3].keep_outgroup = 1;
    options[4].offset = -1;
    const char *const words[] = {"age", "names no tip", "either", "no outgroup", "offset"};
    for (int64_t i = 0; i < COUNT_OF(options); i++)
        assert_fails(phylonn_date(ctx, &tree, 1, &options[i], &dated, &row), PHYLONN_ERR_ARGUMENT,
                     words[i]);
}

static const phylonn_tree *faulty_trees[3];

static phylonn_status date_both_ways(phylonn_context *own)
{
    for (int way = 0; way < 2; way++) {
        const phylonn_date_options options = of_age(1, way ? "E" : NULL);
        phylonn_tree *dated[3];
        phylonn_table *rows;
        const phylonn_status status = phylonn_date(own, faulty_trees, 3, &options, dated, &rows);
        assert_true((status == PHYLONN_OK) == (dated[0] != NULL));
        for (int i = 0; i < 3; i++) phylonn_tree_free(dated[i]);
        phylonn_table_free(rows);
        RETURN_IF_FAILED(status);
    }
    return PHYLONN_OK;
}

TEST(dating_survives_lack_of_memory_and_cancellation)
{
    faulty_trees[0] = faulty_trees[2] = parse("((A:3,B:3)1:-0.2,C:0.1,(D:2,E:0):0.5);");
    faulty_trees[1] = parse("(A,B,C);");
    assert_survives_faults(date_both_ways);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_clock_is_recovered_from_any_root),
        CASE(the_midpoint_is_on_the_branch_of_the_new_root),
        CASE(the_fit_is_the_least_squares_under_the_order_of_the_nodes),
        CASE(the_second_round_weighs_branches_by_their_fitted_lengths),
        CASE(an_outgroup_places_the_root_and_is_dropped_or_kept),
        CASE(supports_stay_with_their_splits),
        CASE(zero_and_negative_lengths_are_dated),
        CASE(the_unit_of_the_lengths_changes_only_the_rate),
        CASE(large_and_deep_trees_far_from_a_clock_are_dated),
        CASE(lengths_of_any_magnitudes_are_dated),
        CASE(a_tree_that_cannot_be_dated_is_a_row_that_says_why),
        CASE(wrong_options_are_refused),
        CASE(dating_survives_lack_of_memory_and_cancellation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
