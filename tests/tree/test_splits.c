/* Distances between trees, and the summaries of a sample. */
#include "support/faulty_host.h"
#include "support/random_trees.h"
#include "tree/rooting.h"

static phylonn_table *distance(const phylonn_tree *reference, const phylonn_tree *tree)
{
    phylonn_table *row;
    assert_ok(phylonn_treedist(ctx, &reference, 1, &tree, 1, &row));
    return keep_table(row);
}

static phylonn_consensus_options consensus_options(void)
{
    phylonn_consensus_options options;
    phylonn_consensus_options_init(&options, sizeof options);
    return options;
}

static const char *consensus_of(const char *sample, phylonn_consensus_options options,
                                phylonn_table **splits)
{
    phylonn_tree *tree;
    assert_ok(phylonn_consensus_stream(ctx, open_file(write_text("sample", sample)), &options,
                                       &tree, splits));
    if (splits) keep_table(*splits);
    return newick_of(keep_tree(tree));
}

TEST(distances_have_their_check_values_whatever_the_root)
{
    const phylonn_tree *reference = parse("((A:1,B:2):0.5,C:1,(D:1,E:1):0.25);");
    const char *const forms[] = {"((A:1,C:1):0.3,B:2.5,(D:1,E:1):0.75);",
                                 "(B:2,((E:1,D:1):0.75,((C:1,A:1):0.1):0.2):0.5):7;",
                                 "(((A:1,C:1):0.3,B:2.5):0.25,(D:1,E:1)0.9:0.5);"};
    for (int64_t i = 0; i < COUNT_OF(forms); i++) {
        const phylonn_table *row = distance(reference, parse(forms[i]));
        assert_near(number_at(row, 0, "rf"), 2, 0);
        assert_near(number_at(row, 0, "nrf"), 0.5, 0);
        assert_near(number_at(row, 0, "weighted_rf"), 1.8, 1e-12);
        assert_near(number_at(row, 0, "kf"), 0.9165151, 1e-7);
    }
}

TEST(polytomies_and_absent_lengths_are_compared)
{
    const phylonn_tree *reference = parse("((A:1,B_b:2):0,C:1,(D:1,E:1):-0.25);");
    const phylonn_table *row = distance(reference, parse("(A:1,'B b':2,C:1,D:1,E:1);"));
    assert_near(number_at(row, 0, "rf"), 2, 0);
    assert_near(number_at(row, 0, "kf"), 0.25, 0);
    row = distance(reference, parse("((A,B_b),C,D,E);"));
    assert_near(number_at(row, 0, "nrf"), 0.25, 0);
    assert_true(isnan(number_at(row, 0, "kf")));
    assert_contains(text_at(row, 0, "note"), "no length");
    row = distance(parse("((a_b,C),'a b',D);"), parse("(('a b',C),a_b,D);"));
    assert_near(number_at(row, 0, "rf"), 2, 0);
}

TEST(trees_are_paired_and_other_tips_are_named)
{
    const phylonn_tree *references[] = {parse("((A,B),C,D);"), parse("((W,X),Y,Z);"),
                                        parse("(A,B,C);"), parse("(A,B,C);"), parse("(A,A,C);")};
    const phylonn_tree *trees[] = {parse("((A,C),B,D);"), parse("(W,X,(Y,Z));"), parse("(A,B,Q);"),
                                   parse("(A,B);"), parse("(A,A,C);")};
    phylonn_table *rows;
    assert_ok(phylonn_treedist(ctx, references, 5, trees, 5, &rows));
    assert_near(number_at(keep_table(rows), 0, "rf"), 2, 0);
    assert_near(number_at(rows, 1, "rf"), 0, 0);
    assert_contains(text_at(rows, 2, "note"), "unknown tip, 'Q'");
    assert_contains(text_at(rows, 3, "note"), "lacks the tip 'C'");
    assert_string_equal(text_at(rows, 4, "note"),
                        "the reference: the tree has two tips called 'A'");
    assert_string_equal(text_at(rows, 4, "status"), "failed");
    assert_fails(phylonn_treedist(ctx, references, 2, trees, 5, &rows), PHYLONN_ERR_ARGUMENT,
                 "2 references cannot be paired with 5 trees");
}

static const char *const four = "((A:1,B:1):1,C:1,(D:1,E:1):1);\n"
                                "(E:1,((C:1,(B:1,A:3):2):4,D:1):2);\n"
                                "((A:1,B:1):6,D:1,(C:1,E:1):1);\n"
                                "((A:1,B:1):3,C:1,D:1,E:1);\n";

TEST(the_majority_tree_has_supports_and_mean_lengths)
{
    phylonn_table *splits;
    phylonn_consensus_options options = consensus_options();
    assert_string_equal(consensus_of(four, options, &splits), "(A:1.5,B:1,(C:1,D:1,E:1.5)1:3);\n");
    assert_string_equal(table_as(splits, PHYLONN_TSV), "support\ttrees\tlength\ttips\tsplit\n"
                                                       "1\t4\t3\t2\tA,B\n"
                                                       "0.5\t2\t2.5\t2\tD,E\n"
                                                       "0.25\t1\t1\t2\tC,E\n");
    const char *three = "((A,B),C,(D,E));((A,B),C,(D,E));((A,B),D,(C,E));";
    assert_string_equal(consensus_of(three, options, NULL), "(A,B,(C,(D,E)0.667)1);\n");
    options.threshold = 1;
    options.min_support = 0.5;
    assert_string_equal(consensus_of(three, options, &splits), "(A,B,(C,D,E)1);\n");
    assert_int_equal(phylonn_table_rows(splits), 2);
    assert_string_equal(consensus_of("(C:1,(A:2,B:3):4);", options, NULL), "(A:2,B:3,C:5);\n");
}

TEST(rooted_trees_may_be_summarised_by_their_clades)
{
    phylonn_table *splits;
    phylonn_consensus_options options = consensus_options();
    options.rooted = 1;
    const char *sample = "(((A,B),C),D);(D,(C,(B,A)));((A,B),(C,D));";
    assert_string_equal(consensus_of(sample, options, &splits), "(D,(C,(A,B)1)0.667);\n");
    assert_string_equal(text_at(splits, 1, "split"), "A,B,C");
    options.onto = parse("((A,B),(C,D));");
    assert_string_equal(consensus_of(sample, options, NULL), "((A,B)1,(C,D)0.333);\n");
}

TEST(supports_are_put_on_a_given_tree)
{
    phylonn_consensus_options options = consensus_options();
    options.onto = parse("(C:9,(((A:1,B:1)x:2,E:1):3,D:1):4)root;");
    assert_string_equal(consensus_of(four, options, NULL),
                        "(C:9,(((A:1,B:1)1:2,E:1)0:3,D:1)1:4);\n");
    options.onto = parse("((D,E),(C,(A,B)));");
    assert_string_equal(consensus_of(four, options, NULL), "((D,E)0.5,(C,(A,B)1)0.5);\n");
}

enum { TIPS = 9, SAMPLE = 7 };

static unsigned without_first(unsigned set)
{
    return set & 1 ? set ^ ((1U << TIPS) - 1) : set;
}

/* Add 1 for each inner split, as the set of tips on the side without t0. */
static void count_plainly(const phylonn_tree *tree, int *counts)
{
    unsigned sets[2 * TIPS] = {0};
    bool has[1 << TIPS] = {false};
    for (int64_t i = tree->node_count - 1; i > 0; i--) {
        if (!tree->nodes[i].children) sets[i] = 1U << (phylonn_tree_label(tree, i)[1] - '0');
        sets[tree->nodes[i].parent] |= sets[i];
        const int size = __builtin_popcount(sets[i]);
        has[without_first(sets[i])] = size > 1 && size < TIPS - 1;
    }
    for (int set = 0; set < 1 << TIPS; set++) counts[set] += has[set];
}

static void assert_table_has(const phylonn_table *splits, const int *counts)
{
    int64_t distinct = 0;
    for (int set = 0; set < 1 << TIPS; set++) distinct += counts[set] > 0;
    assert_int_equal(phylonn_table_rows(splits), distinct);
    for (int64_t row = 0; row < distinct; row++) {
        unsigned set = 0;
        for (const char *at = text_at(splits, row, "split"); *at; at++)
            if (is_digit(*at)) set |= 1U << (*at - '0');
        assert_true(2 * __builtin_popcount(set) <= TIPS);
        assert_near(number_at(splits, row, "trees"), counts[without_first(set)], 0);
    }
}

/* The same shape, with two tips exchanged, and another root. */
static const phylonn_tree *neighbour_of(const phylonn_tree *tree, uint64_t *seed)
{
    phylonn_tree *out, turned = {0};
    assert_ok(root_beside(ctx, tree, 1 + (int64_t)(next_share(seed) * TIPS), &turned));
    int64_t first = (int64_t)(next_share(seed) * (double)turned.node_count), second = first / 2;
    while (turned.nodes[first].children) first++;
    while (turned.nodes[second].children) second++;
    const int32_t label = turned.nodes[first].label;
    turned.nodes[first].label = turned.nodes[second].label;
    turned.nodes[second].label = label;
    assert_ok(phylonn_tree_copy(ctx, &turned, &out));
    tree_release(&turned);
    return keep_tree(out);
}

TEST(random_samples_agree_with_a_plain_count)
{
    uint64_t seed = 1;
    phylonn_consensus_options options = consensus_options();
    options.min_support = 0;
    for (int repeat = 0; repeat < 60; repeat++) {
        const phylonn_tree *centre = random_tree(TIPS, 0.15, false, &seed), *sample[SAMPLE];
        int counts[1 << TIPS] = {0}, in_consensus[1 << TIPS] = {0}, pair[1 << TIPS] = {0}, rf = 0;
        for (int i = 0; i < SAMPLE; i++)
            count_plainly(sample[i] = neighbour_of(centre, &seed), counts);
        phylonn_tree *tree;
        phylonn_table *splits;
        assert_ok(phylonn_consensus(ctx, sample, SAMPLE, &options, &tree, &splits));
        assert_table_has(keep_table(splits), counts);
        count_plainly(keep_tree(tree), in_consensus);
        count_plainly(centre, pair);
        count_plainly(sample[0], pair);
        for (int set = 0; set < 1 << TIPS; set++) {
            assert_int_equal(in_consensus[set], 2 * counts[set] > SAMPLE);
            rf += pair[set] == 1;
        }
        assert_near(number_at(distance(centre, sample[0]), 0, "rf"), rf, 0);
    }
}

TEST(a_deep_tree_is_its_own_consensus_and_its_table_is_refused)
{
    uint64_t seed = 2;
    const phylonn_tree *ladder = random_tree(50000, 0, true, &seed);
    phylonn_tree *tree;
    phylonn_table *splits;
    assert_ok(phylonn_consensus(ctx, &ladder, 1, NULL, &tree, NULL));
    const phylonn_table *row = distance(ladder, keep_tree(tree));
    assert_near(number_at(row, 0, "rf"), 0, 0);
    assert_near(number_at(row, 0, "kf"), 0, 1e-12);
    assert_fails(phylonn_consensus(ctx, &ladder, 1, NULL, &tree, &splits), PHYLONN_ERR_LIMIT,
                 "table of splits");
}

TEST(a_faulty_sample_is_refused_with_its_place)
{
    static const char *const cases[][2] = {
        {"(A,B,C);\n(A,B,D);", "s, tree 2: its tips differ from those of the sample's first tree: "
                               "the tree has an unknown tip"},
        {"(A,B,C);\n(B,C);", "lacks the tip 'A'"},
        {"(A,B,C);\n(A);", "lacks the tip 'B'"},
        {"(A,B,A);", "s, tree 1: the tree has two tips called 'A'"},
        {"(A,B);", "fewer than 3"},
        {"(A,B,C);\n(A,B", "line 2"}};
    phylonn_tree *tree;
    for (int64_t i = 0; i < COUNT_OF(cases); i++)
        assert_fails(phylonn_consensus_stream(ctx, open_file(write_text("s", cases[i][0])), NULL,
                                              &tree, NULL),
                     PHYLONN_ERR_FORMAT, cases[i][1]);
    const phylonn_tree *star = parse("(A,B,C);");
    phylonn_consensus_options options = consensus_options();
    assert_fails(phylonn_consensus(ctx, &star, 0, NULL, &tree, NULL), PHYLONN_ERR_ARGUMENT,
                 "no tree");
    options.onto = parse("(A,B,Z);");
    assert_fails(phylonn_consensus(ctx, &star, 1, &options, &tree, NULL), PHYLONN_ERR_FORMAT,
                 "the tree of the option onto");
    options.threshold = 0.4;
    assert_fails(phylonn_consensus(ctx, &star, 1, &options, &tree, NULL), PHYLONN_ERR_ARGUMENT,
                 "threshold");
}

static const phylonn_tree *faulty_trees[3];

static phylonn_status drop_rows(UNUSED void *user, UNUSED const phylonn_table *rows)
{
    return PHYLONN_OK;
}

static phylonn_status compare_and_summarise(phylonn_context *own)
{
    phylonn_table *rows;
    phylonn_consensus_options options = consensus_options();
    for (int way = 0; way < 2; way++) {
        phylonn_tree *tree;
        options.onto = way ? faulty_trees[0] : NULL;
        RETURN_IF_FAILED(phylonn_consensus(own, faulty_trees, 3, &options, &tree, &rows));
        phylonn_tree_free(tree);
        phylonn_table_free(rows);
    }
    RETURN_IF_FAILED(phylonn_treedist(own, faulty_trees, 3, faulty_trees, 3, &rows));
    phylonn_table_free(rows);
    phylonn_reader *reader;
    RETURN_IF_FAILED(phylonn_reader_open_text(own, four, strlen(four), &reader));
    const phylonn_status status =
        phylonn_treedist_stream(own, faulty_trees, 1, reader, drop_rows, NULL);
    phylonn_reader_free(reader);
    return status;
}

TEST(comparing_survives_lack_of_memory_and_cancellation)
{
    faulty_trees[0] = faulty_trees[2] = parse("((A:1,B:1):1,C:1,(D:1,E:1):1);");
    faulty_trees[1] = parse("((A:1,C:1):1,D:1,(B:1,E:1):1);");
    assert_survives_faults(compare_and_summarise);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(distances_have_their_check_values_whatever_the_root),
        CASE(polytomies_and_absent_lengths_are_compared),
        CASE(trees_are_paired_and_other_tips_are_named),
        CASE(the_majority_tree_has_supports_and_mean_lengths),
        CASE(rooted_trees_may_be_summarised_by_their_clades),
        CASE(supports_are_put_on_a_given_tree),
        CASE(random_samples_agree_with_a_plain_count),
        CASE(a_deep_tree_is_its_own_consensus_and_its_table_is_refused),
        CASE(a_faulty_sample_is_refused_with_its_place),
        CASE(comparing_survives_lack_of_memory_and_cancellation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
