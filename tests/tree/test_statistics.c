/* Tests the statistics of a tree, and the table that holds them. */
#include "support/support.h"
#include "table/table.h"
#include "tree/statistics/statistics.h"

static const phylonn_table *stats_of(const phylonn_tree *tree, const char *only, const char *skip)
{
    phylonn_stats_options options;
    phylonn_stats_options_init(&options, sizeof options);
    options.only = only;
    options.skip = skip;
    phylonn_table *rows;
    assert_ok(phylonn_stats(ctx, &tree, 1, &options, &rows));
    return keep_table(rows);
}

TEST(all_54_meet_the_reference_values_on_every_instruction_set)
{
    const phylonn_table *want = read_table(TEST_DATA "/statistics/expected.csv");
    const char *tolerances = read_text(TEST_DATA "/statistics/tolerance.csv");
    for (const kernel_table *const *table = runnable_kernels(); *table; table++) {
        ctx->kernels = *table;
        table_collector got = {.ctx = ctx};
        assert_ok(phylonn_stats_stream(ctx, open_file(TEST_DATA "/statistics/trees.nwk.gz"), NULL,
                                       table_collect, &got));
        assert_int_equal(phylonn_table_rows(keep_table(got.all)), 26);
        for (int64_t column = 1; column <= 54; column++) {
            const char *name = phylonn_table_name(got.all, column + 1),
                       *line = format_text("\n%s,", name);
            assert_true(same_word(name, phylonn_table_name(want, column)));
            assert_contains(tolerances, line);
            double tolerance = strtod(strstr(tolerances, line) + strlen(line), NULL);
            for (int64_t row = 0; row < 26; row++) {
                double ours = number_at(got.all, row, name), theirs = number_at(want, row, name);
                if (isnan(theirs) ? !isnan(ours)
                                  : !(fabs(ours - theirs) <= tolerance * fabs(theirs) + 1e-12))
                    FAIL("%s: %s of tree %d is %.15g, not %.15g", (*table)->name, name,
                         (int)row + 1, ours, theirs);
            }
        }
    }
}

static const char *missing_in(const phylonn_table *rows)
{
    const char *names = "";
    for (int64_t column = 2; column < 56; column++)
        if (isnan(phylonn_table_real(rows, 0, column)))
            names = format_text("%s%s ", names, phylonn_table_name(rows, column));
    return names;
}

TEST(tiny_and_degenerate_trees_have_their_defined_values)
{
    const phylonn_table *three = stats_of(parse("((A:1,B:1):2,C:3);"), NULL, NULL);
    assert_string_equal(missing_in(three), "beta i_stat var_branch_length_int ");
    assert_near(number_at(three, 0, "laplace_spectrum_p"), 1.7491, 1e-4);
    assert_near(number_at(three, 0, "eigen_centralityW"), 0.687259, 1e-6);
    assert_string_equal(
        missing_in(stats_of(parse("(A:1,B:1);"), NULL, NULL)),
        "gamma beta pigot_rho i_stat ew_colless mean_branch_length_int var_branch_length_int ");
    assert_near(number_at(stats_of(parse("(((A:5,B:5):0,C:5):1,((D:5,E:5):0,F:5):1);"), NULL, NULL),
                          0, "eigen_centralityW"),
                0.5, 1e-9);
    assert_near(number_at(stats_of(parse("((A:0,B:0):3,(C:0,D:0):3);"), NULL, NULL), 0,
                          "laplace_spectrum_p"),
                2.09, 0.01);
}

static void assert_same_statistics(const char *first, const char *second)
{
    const phylonn_table *a = stats_of(parse(first), NULL, NULL),
                        *b = stats_of(parse(second), NULL, NULL);
    for (int64_t column = 2; column < 56; column++)
        assert_near(phylonn_table_real(a, 0, column), phylonn_table_real(b, 0, column), 0);
}

TEST(a_polytomy_is_the_same_ladder_in_any_child_order)
{
    const char *polytomy = "((A:1,B:1):3,C:4,((D:2,E:2):1,F:3):1,(G:3,H:3):1,I:4):2;";
    assert_same_statistics(polytomy, "(I:4,(G:3,H:3):1,(F:3,(D:2,E:2):1):1,C:4,(A:1,B:1):3):2;");
    assert_same_statistics(
        polytomy,
        "(((C:1):3,(I:4,((A:1,B:1):3,((G:3,H:3):1,((D:2,E:2):1,F:3):1):0):0):0):0.5):1.5;");
    assert_contains(text_at(stats_of(parse(polytomy), NULL, NULL), 0, "note"),
                    "resolved as a ladder");
}

TEST(statistics_can_be_chosen_and_an_unusable_tree_keeps_its_row)
{
    assert_string_equal(
        table_as(stats_of(parse("((A:1,B:1):2,C:3);"), "colless, Sackin,beta", "beta"),
                 PHYLONN_CSV),
        "file,tree,sackin,colless,status,note,name\nNA,1,5,1,ok,,NA\n");
    assert_contains(table_as(stats_of(parse("((A,B),C);"), "gamma", NULL), PHYLONN_CSV),
                    "NA,1,NA,unusable,\"the tree has no branch lengths");
    phylonn_stats_options options;
    phylonn_stats_options_init(&options, sizeof options);
    options.skip = "sakin";
    const phylonn_tree *tree = parse("(A:1,B:1);");
    phylonn_table *rows;
    assert_fails(phylonn_stats(ctx, &tree, 1, &options, &rows), PHYLONN_ERR_ARGUMENT,
                 "unknown statistic 'sakin'");
}

TEST(a_huge_ladder_gets_all_but_its_spectrum)
{
    enum { TIPS = 200000 };
    double *ages = test_memory(TIPS - 1, sizeof *ages);
    for (int i = 0; i < TIPS - 1; i++) ages[i] = i + 1;
    phylonn_tree *ladder;
    assert_ok(phylonn_tree_from_times(ctx, TIPS - 1, ages, &ladder));
    const phylonn_table *rows = stats_of(keep_tree(ladder), NULL, NULL);
    assert_string_equal(text_at(rows, 0, "status"), "out_of_range");
    assert_string_equal(
        missing_in(rows),
        "laplace_spectrum_a laplace_spectrum_p laplace_spectrum_e laplace_spectrum_g ");
    assert_near(number_at(rows, 0, "max_ladder"), TIPS - 2, 0);
    assert_contains(table_as(rows, PHYLONN_CSV), ",1333313333400000,"); /* tot_coph is n choose 3 */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(all_54_meet_the_reference_values_on_every_instruction_set),
        CASE(tiny_and_degenerate_trees_have_their_defined_values),
        CASE(a_polytomy_is_the_same_ladder_in_any_child_order),
        CASE(statistics_can_be_chosen_and_an_unusable_tree_keeps_its_row),
        CASE(a_huge_ladder_gets_all_but_its_spectrum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
