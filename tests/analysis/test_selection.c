/* Burn-in, thinning, pruning, and answers pooled over trees and counts of species. */
#include "support/support.h"

#define SEVEN "((((A:4,B:4):1,(C:1,'D, d':1):4):3,(E_e:6,F:6):2):10,Out:18);"

static phylonn_select_options selecting(double burnin, int64_t thin, const char *drop,
                                        const char *clade)
{
    return (phylonn_select_options){.size = sizeof(phylonn_select_options),
                                    .burnin = burnin,
                                    .thin = thin,
                                    .drop = drop,
                                    .clade = clade};
}

static phylonn_reader *open_selected(const char *text, phylonn_select_options options)
{
    phylonn_reader *reader = open_file(write_text("sample.nwk", text));
    assert_ok(phylonn_reader_select(ctx, reader, &options));
    return reader;
}

static const char *pruned(const char *text, const char *drop, const char *clade)
{
    phylonn_tree *tree;
    assert_ok(phylonn_reader_next(ctx, open_selected(text, selecting(-1, 1, drop, clade)), &tree));
    return newick_of(keep_tree(tree));
}

TEST(tips_are_dropped_and_clades_extracted_by_name)
{
    assert_string_equal(pruned(SEVEN, "Out", NULL),
                        "(((A:4,B:4):1,(C:1,'D, d':1):4):3,(E_e:6,F:6):2):10;\n");
    assert_string_equal(pruned(SEVEN, " B ,\r\n'D, d',E e,B", NULL),
                        "(((A:5,C:5):3,F:8):10,Out:18);\n");
    assert_string_equal(pruned(SEVEN, NULL, "C,A"), "((A:4,B:4):1,(C:1,'D, d':1):4):3;\n");
    assert_string_equal(pruned(SEVEN, "A,B", "A,C"), "(C:1,'D, d':1):4;\n");
    assert_string_equal(pruned("(A:1,B:1,C:1,D:1);", "B", NULL), "(A:1,C:1,D:1);\n");
}

TEST(a_tree_in_memory_is_pruned_on_a_copy)
{
    const phylonn_tree *whole = parse(SEVEN);
    phylonn_reader *reader;
    phylonn_tree *tree;
    phylonn_select_options options = selecting(-1, 1, NULL, "A,B");
    assert_ok(phylonn_reader_open_trees(ctx, &whole, 1, &reader));
    assert_ok(phylonn_reader_select(ctx, reader, &options));
    assert_ok(phylonn_reader_next(ctx, reader, &tree));
    assert_fails(phylonn_reader_select(ctx, reader, &options), PHYLONN_ERR_ARGUMENT, "before");
    phylonn_reader_free(reader);
    assert_string_equal(newick_of(keep_tree(tree)), "(A:4,B:4):1;\n");
    assert_string_equal(newick_of(whole), SEVEN "\n");
}

TEST(a_wrong_name_refuses_the_tree_and_says_which)
{
    phylonn_table *rows =
        estimate_stream(open_selected(SEVEN, selecting(-1, 1, "A,out", NULL)), NULL);
    assert_string_equal(text_at(rows, 0, "status"), "failed");
    assert_contains(text_at(rows, 0, "note"), "no tip is named 'out'");
    rows = estimate_stream(open_selected("(A:1,B:1);", selecting(-1, 1, "A", NULL)), NULL);
    assert_contains(text_at(rows, 0, "note"), "fewer than two tips");
    const phylonn_select_options wrong[] = {
        selecting(1.5, 1, NULL, NULL), selecting(-2, 1, NULL, NULL), selecting(0, 0, NULL, NULL),
        selecting(0, 1, ",", NULL), selecting(0, 1, NULL, "A,A")};
    for (int64_t i = 0; i < COUNT_OF(wrong); i++)
        assert_fails(phylonn_reader_select(ctx, open_file("sample.nwk"), &wrong[i]),
                     PHYLONN_ERR_ARGUMENT, "");
}

/* The same tree, stretched by each factor. */
static const char *stretched(const double *factors, int64_t count)
{
    const char *text = "";
    for (const double *f = factors; f < factors + count; f++)
        text = format_text("%s(((A:%g,B:%g):%g,(C:%g,D:%g):%g):%g,(E:%g,F:%g):%g);\n", text, 4 * *f,
                           4 * *f, *f, *f, *f, 4 * *f, 3 * *f, 6 * *f, 6 * *f, 2 * *f);
    return text;
}

static const double ten[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};

TEST(burnin_and_thinning_keep_each_trees_position)
{
    phylonn_estimate_options options = estimate_options("bd");
    for (int is_share = 0; is_share < 2; is_share++) {
        phylonn_table *rows = estimate_stream(
            open_selected(stretched(ten, 10), selecting(is_share ? 0.3 : 3, 3, NULL, NULL)),
            &options);
        assert_int_equal(phylonn_table_rows(rows), 3 * 4);
        for (int64_t i = 0; i < 3; i++) {
            assert_near(number_at(rows, 4 * i, "tree"), (double)(4 + 3 * i), 0);
            assert_near(number_at(rows, 4 * i, "crown_age"), (double)(8 * (4 + 3 * i)), 1e-9);
        }
    }
    phylonn_table *rows =
        estimate_stream(open_selected(stretched(ten, 10), selecting(10, 1, NULL, NULL)), &options);
    assert_contains(text_at(rows, 0, "note"), "leaves none of the 10");
}

static phylonn_table *pooled(const char *text, double burnin, const char *method)
{
    phylonn_estimate_options options = estimate_options("bd");
    options.pool = 1;
    options.method = method;
    return estimate_stream(open_selected(text, selecting(burnin, 1, NULL, NULL)), &options);
}

/* With ages a thousandfold apart, the mixture's 95% limits are each tree's own 90% limits. */
TEST(a_pooled_interval_is_that_of_the_mixture)
{
    for (int is_exact = 0; is_exact < 2; is_exact++) {
        phylonn_estimate_options options = estimate_options("bd");
        options.level = 0.9;
        options.method = is_exact ? "exact" : "nn";
        phylonn_table *alone = estimate_tree(parse(stretched(ten, 1)), &options);
        phylonn_table *rows = pooled(stretched((const double[]){1, 1000}, 2), 0, options.method);
        assert_int_equal(phylonn_table_rows(rows), 4);
        assert_int_equal(phylonn_table_integer(rows, 0, 1), PHYLONN_MISSING_INTEGER);
        assert_near(number_at(rows, 0, "upper") / number_at(alone, 0, "upper"), 1, 0.02);
        assert_near(1000 * number_at(rows, 0, "lower") / number_at(alone, 0, "lower"), 1, 0.02);
    }
}

TEST(pooling_drops_a_tenth_as_burnin_unless_told_otherwise)
{
    const double chain[] = {0.001, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    phylonn_table *alone = estimate_tree(parse(stretched(ten, 1)), NULL);
    phylonn_table *usual = pooled(stretched(chain, 10), -1, NULL);
    assert_contains(text_at(usual, 0, "note"), "pooled over 9 trees");
    assert_near(number_at(usual, 0, "upper") / number_at(alone, 0, "upper"), 1, 0.02);
    assert_true(number_at(pooled(stretched(chain, 10), 0, NULL), 0, "upper") >
                100 * number_at(alone, 0, "upper"));
}

TEST(thinning_does_not_bring_back_the_usual_burnin)
{
    phylonn_estimate_options options = estimate_options("bd");
    options.pool = 1;
    const char *chain = stretched(ten, 10);
    phylonn_table *rows =
        estimate_stream(open_selected(chain, selecting(-1, 4, NULL, NULL)), &options);
    assert_contains(text_at(rows, 0, "note"),
                    "pooled over 2 trees, whose crown ages run from 40.8 to");
    rows = estimate_stream(open_selected(chain, selecting(-1, 10, NULL, NULL)), &options);
    assert_contains(text_at(rows, 0, "note"), "thinning leaves none of the 10");
}

TEST(a_sample_must_be_of_one_clade_but_may_end_in_a_broken_tree)
{
    const char *sample = stretched(ten, 10);
    phylonn_table *rows = pooled(format_text("%s" SEVEN, sample), 0, NULL);
    assert_string_equal(text_at(rows, 0, "status"), "failed");
    assert_contains(text_at(rows, 0, "note"), "trees 1 and 11 have different tips");
    rows = pooled(format_text("%s(((A:4,B", sample), 0, NULL);
    assert_contains(text_at(rows, 0, "note"), "pooled over 10 trees");
    assert_contains(text_at(rows, 0, "note"), "; 1 could not be used");
    rows = pooled("((A:1,B:2):1,C:2);((A:1,B:2):1,C:2);", 0, NULL);
    assert_string_equal(text_at(rows, 0, "status"), "failed");
    assert_contains(text_at(rows, 0, "note"), "not ultrametric");
}

TEST(a_long_sample_is_thinned_evenly)
{
    text_buffer *text;
    phylonn_output *output = open_memory(&text);
    const char *trees[] = {stretched(ten, 1), stretched(ten + 9, 1)};
    for (int i = 0; i < 3000; i++)
        assert_ok(phylonn_output_write(ctx, output, trees[i >= 1500], strlen(trees[i >= 1500])));
    phylonn_table *rows = pooled(text->data, 0, NULL);
    phylonn_table *pair = pooled(format_text("%s%s", trees[0], trees[1]), 0, NULL);
    assert_contains(text_at(rows, 0, "note"), "pooled over 1500 trees");
    assert_near(number_at(rows, 0, "upper") / number_at(pair, 0, "upper"), 1, 0.02);
}

TEST(a_range_of_species_spans_the_answers_at_its_ends)
{
    phylonn_simulate_options source = simulate_options("lambda=0.5,mu=0", 1);
    const phylonn_tree *tree = phylonn_dataset_trees(simulate("bd", &source))[0];
    phylonn_estimate_options options = estimate_options("bd");
    double estimates[2], widths[2];
    for (int i = 0; i < 2; i++) {
        options.species = phylonn_tree_tips(tree) * (1 + 4 * i);
        phylonn_table *rows = estimate_tree(tree, &options);
        estimates[i] = number_at(rows, 0, "estimate");
        widths[i] = number_at(rows, 0, "upper") / number_at(rows, 0, "lower");
    }
    options.species_most = options.species;
    options.species = 1;
    phylonn_table *rows = estimate_tree(tree, &options);
    assert_true(number_at(rows, 0, "estimate") > 1.1 * estimates[0]);
    assert_true(number_at(rows, 0, "estimate") < estimates[1] / 1.1);
    assert_true(number_at(rows, 0, "upper") / number_at(rows, 0, "lower") >
                fmax(widths[0], widths[1]));
    options.method = "mle";
    assert_fails(phylonn_estimate(ctx, &tree, 1, &options, &rows), PHYLONN_ERR_ARGUMENT,
                 "needs a posterior");
}

TEST(a_pooled_answer_does_not_depend_on_the_threads)
{
    assert_ok(phylonn_context_set_threads(ctx, 1));
    const char *one = table_as(pooled(stretched(ten, 10), -1, NULL), PHYLONN_CSV);
    assert_ok(phylonn_context_set_threads(ctx, 3));
    assert_string_equal(table_as(pooled(stretched(ten, 10), -1, NULL), PHYLONN_CSV), one);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(tips_are_dropped_and_clades_extracted_by_name),
        CASE(a_tree_in_memory_is_pruned_on_a_copy),
        CASE(a_wrong_name_refuses_the_tree_and_says_which),
        CASE(burnin_and_thinning_keep_each_trees_position),
        CASE(a_pooled_interval_is_that_of_the_mixture),
        CASE(pooling_drops_a_tenth_as_burnin_unless_told_otherwise),
        CASE(thinning_does_not_bring_back_the_usual_burnin),
        CASE(a_sample_must_be_of_one_clade_but_may_end_in_a_broken_tree),
        CASE(a_long_sample_is_thinned_evenly),
        CASE(a_range_of_species_spans_the_answers_at_its_ends),
        CASE(a_pooled_answer_does_not_depend_on_the_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
