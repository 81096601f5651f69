/* Reading, writing and building trees. */
#include "support/support.h"

#include <sys/stat.h>
#include <unistd.h>

#define PLAIN "((A:1,B:1):0.5,C:1.5);"

static phylonn_tree *next_tree(phylonn_reader *reader)
{
    phylonn_tree *tree;
    assert_ok(phylonn_reader_next(ctx, reader, &tree));
    return tree ? keep_tree(tree) : NULL;
}

TEST(a_tree_reads_the_same_however_it_was_saved)
{
    const char *forms[] = {
        "((A:1,B:1):0.5,C:1.5)",
        "\xEF\xBB\xBF\r\n(\r\n(A : 1E+000,\r\n B:1.)\r\n:.5,\tC:+1.5\r\n);\r\n\r\n",
        "Whales (Steeman et al., 2009)\n# (old, tree);\n1\n" PLAIN "\nsaved on Monday\n",
        "[a comment; with (a,tree); [nested] it's "
        "long][&R]((A[&x={1,2}]:[y]1,'B':1)[z]:0.5,\"C\":1.5):NaN;",
        "Iteration\tPosterior\tpsi\tlast\n0\t-1.5\t" PLAIN "\t7\n",
        "best = " PLAIN,
        "name,tree\nfirst,\"" PLAIN "\"\n",
        "#nexus\rbegin trees;\rtree * 'a=b' [&lnP=-1] = [&R] " PLAIN "\rend;\r",
        "A title\n#NEXUS\nBEGIN DATA; MATRIX A's AC(GT) ; END; BEGIN TREES; TRANSLATE 2 B, x 'A', "
        "1 C ;"
        "UTREE 1=((x:1,2:1):0.5,1:1.5); END; begin figtree; set tree=\"(a;b)\"; end;",
        "#NEXUS begin taxa; taxlabels C 'A' B; end; begin trees; tree t=((2:1,3:1):0.5,1:1.5); "
        "end;",
    };
    for (int64_t i = 0; i < COUNT_OF(forms); i++) {
        phylonn_reader *reader = open_file(write_text(i % 2 ? "t.gz" : "t", forms[i]));
        assert_string_equal(newick_of(next_tree(reader)), PLAIN "\n");
        assert_null(next_tree(reader));
        assert_string_equal(newick_of(parse(forms[i])), PLAIN "\n");
    }
    const uint16_t wide[] = u"\uFEFF" PLAIN;
    assert_string_equal(newick_of(next_tree(open_file(write_bytes("t", wide, sizeof wide - 2)))),
                        PLAIN "\n");
}

TEST(no_tree_is_lost_and_none_invented)
{
#define BARE "((A:1,B:1):0.5,C:1.5)"
    const char *pairs[] = {
        "t1 " BARE "root;\nt2 " BARE "'a b' ;\n",
        "t1 " BARE "\nt2 " BARE "\n",
        BARE "\r\n" BARE "\nroot;\n",
        "\uFEFF" BARE "r;\n\uFEFF" BARE "r;\n",
        "Whales (Steeman et al., 2009);\n1) Whales; dated\nWhales\t(Syst Biol 58:573, 2009)\n" PLAIN
            PLAIN,
        "#NEXUS from TreeBASE\n# by hand\nbegin trees;\n# best\ntree a = " PLAIN
        "\nstray\ntree1 = " PLAIN "\nend;",
        "#NEXUS\nbegin trees\ntranslate 1 A, 2 B\ntree a = " PLAIN "\ntree b = " PLAIN,
        "#NEXUS\nbegin trees; tree a = " PLAIN
        " end;\nbegin figtree; set a=\"(b,c)\";\nend\n" PLAIN,
        "#NEXUS\nbegin taxa; end;\n\uFEFF#NEXUS\nbegin trees; title x; tree a = " PLAIN " " PLAIN
        " end;",
    };
    for (int64_t i = 0; i < COUNT_OF(pairs); i++) {
        const phylonn_table *rows = check_file(write_text("t", pairs[i]));
        if (phylonn_table_rows(rows) != 2) FAIL("not two trees in: %s", pairs[i]);
        for (int row = 0; row < 2; row++) assert_near(number_at(rows, row, "total_length"), 4, 0);
    }
}

TEST(a_tree_keeps_its_name_from_nexus)
{
    const char *names[] = {"cats", "it's a=b", "STATE_0", "gen.1000", "my tree", NULL, NULL};
    phylonn_reader *reader = open_file(
        write_text("t", "#NEXUS\nbegin trees;\ntree cats=" PLAIN "\nTREE * 'it''s a=b' = " PLAIN
                        "\ntree STATE_0 [&lnP=-1.5] = [&R] " PLAIN "\nutree *gen.1000 = [&U] " PLAIN
                        "\ntree my tree = " PLAIN "\ntree = " PLAIN "\nend;\n" PLAIN));
    for (int64_t i = 0; i < COUNT_OF(names); i++) {
        const char *name = phylonn_tree_name(next_tree(reader));
        if (names[i])
            assert_string_equal(name, names[i]);
        else
            assert_null(name);
    }
}

TEST(a_name_survives_copying_pruning_and_dating)
{
    phylonn_tree *copy, *dated;
    const phylonn_tree *tree = parse("#NEXUS begin trees; tree cats = " PLAIN);
    assert_ok(phylonn_tree_copy(ctx, tree, &copy));
    assert_ok(phylonn_tree_set_name(ctx, keep_tree(copy), phylonn_tree_name(copy) + 1));
    assert_string_equal(phylonn_tree_name(copy), "ats");
    assert_ok(phylonn_tree_set_name(ctx, copy, NULL));
    assert_null(phylonn_tree_name(copy));

    phylonn_reader *reader;
    phylonn_select_options selection;
    phylonn_select_options_init(&selection, sizeof selection);
    selection.drop = "A";
    assert_ok(phylonn_reader_open_trees(ctx, &tree, 1, &reader));
    assert_ok(phylonn_reader_select(ctx, reader, &selection));
    assert_string_equal(phylonn_tree_name(next_tree(reader)), "cats");
    phylonn_reader_free(reader);

    phylonn_date_options dating;
    phylonn_date_options_init(&dating, sizeof dating);
    dating.age = 1;
    phylonn_table *rows;
    assert_ok(phylonn_date(ctx, &tree, 1, &dating, &dated, &rows));
    phylonn_table_free(rows);
    assert_string_equal(phylonn_tree_name(keep_tree(dated)), "cats");
}

TEST(labels_and_lengths_survive_writing)
{
    const char *text = "(('it''s (a): [b];':0.1,caf\xC3\xA9_x:0.30000000000000004)0.97:1e-30,"
                       "'witches''-broom':2,'Homo sapiens',:3)root:5;\n";
    assert_string_equal(newick_of(parse(text)), text);
    const phylonn_tree *bare = parse("(witches'-broom:1,Homo sapiens :1,O'Hara:1);");
    assert_string_equal(phylonn_tree_label(bare, 1), "witches'-broom");
    assert_string_equal(phylonn_tree_label(bare, 2), "Homo sapiens");
    assert_int_equal(phylonn_tree_tips(bare), 3);
}

TEST(a_syntax_error_gives_file_line_and_column_and_spares_other_trees)
{
    const char *cases[][2] = {
        {"((A:1,B:x):1,C:2);", "t, line 2, column 9: expected a branch length"},
        {"((A:1,B:1):1,\n  C:2;", "t, line 3, column 6: the tree ends before"},
        {"(A:1,B:1):1,C:2);", "t, line 2, column 12: the tree is already closed"},
        {"A:1,B:1);", "t, line 2, column 1: expected '('"},
        {"((A:1 B:1):1,C:2);", "t, line 2, column 7: expected ',' or ')'"},
        {"(('A:1,B:1):1,C:2);", "t, line 2, column 3: this quote"},
        {"((A:1e999,B:1):1,C:2);", "t, line 2, column 5: this branch length is too large"},
        {"(A:1,B:1) (A:1,B:1);", "t, line 2, column 11: expected ';'"},
        {"((A:1,B:1):1,C:", "t, line 2, column 16: the tree ends before"},
        {"7\t(A:1", "t, line 2, column 7: the tree ends before"},
    };
    for (int64_t i = 0; i < COUNT_OF(cases); i++) {
        phylonn_reader *reader =
            open_file(write_text("t", format_text(PLAIN "\r\n%s\n" PLAIN, cases[i][0])));
        phylonn_tree *tree;
        assert_non_null(next_tree(reader));
        assert_fails(phylonn_reader_next(ctx, reader, &tree), PHYLONN_ERR_FORMAT, cases[i][1]);
        assert_string_equal(newick_of(next_tree(reader)), PLAIN "\n");
    }
    assert_contains(text_at(check_file(write_text("t", PLAIN "\n[open " PLAIN)), 1, "note"),
                    "line 2, column 1: this comment is never closed");
}

TEST(a_file_that_holds_no_trees_says_why)
{
    assert_contains(text_at(check_file("absent"), 0, "note"), "absent: cannot read: No such file");
    assert_contains(text_at(check_file("."), 0, "note"), "Is a directory");
    assert_contains(text_at(check_file(write_text("t", "")), 0, "note"), "no tree was found");
    assert_contains(text_at(check_file(write_text("t", ">a\nACGT\n")), 0, "note"),
                    "no tree was found");
    assert_contains(text_at(check_file(write_bytes("t", "PK\3\4\0(", 6)), 0, "note"), "not text");
    struct stat file;
    assert_int_equal(stat(write_text("t.gz", PLAIN "\n" PLAIN "\n"), &file), 0);
    assert_int_equal(truncate("t.gz", file.st_size - 4), 0);
    const phylonn_table *rows = check_file("t.gz");
    assert_contains(text_at(rows, phylonn_table_rows(rows) - 1, "note"), "cut short");
}

TEST(trees_are_found_wherever_a_block_of_the_file_ends)
{
    enum { BLOCK = 1 << 16 };
    const char *tail = "tree a [x;] = (('A;''':1,B:1)[;]:0.5,C:1.5);\r\ntree b = (A:1,B:x);";
    char *text = test_memory(BLOCK + 200, 1);
    for (int shift = 0; shift <= (int)strlen(tail); shift++) {
        (void)snprintf(text, BLOCK + 200, "%-*s%s", BLOCK - shift, "#NEXUS begin trees;", tail);
        const phylonn_table *rows = check_file(write_text("t", text));
        assert_int_equal(phylonn_table_rows(rows), 2);
        assert_string_equal(text_at(rows, 0, "status"), "ok");
        assert_contains(text_at(rows, 1, "note"), "line 2, column 17");
    }
}

TEST(depth_costs_no_stack)
{
    enum { SPLITS = 500000 };
    double *ages = test_memory(SPLITS, sizeof *ages);
    for (int i = 0; i < SPLITS; i++) ages[i] = i + 1;
    phylonn_tree *ladder;
    assert_ok(phylonn_tree_from_times(ctx, SPLITS, ages, &ladder));
    const phylonn_table *rows = check_file(write_text("t", newick_of(keep_tree(ladder))));
    assert_near(number_at(rows, 0, "tips"), SPLITS + 1, 0);
    assert_near(number_at(rows, 0, "crown_age"), SPLITS, 0);
    assert_string_equal(text_at(rows, 0, "status"), "ok");
}

TEST(a_tree_is_built_from_parents_in_any_order)
{
    const int64_t parents[] = {4, 4, -1, 2, 2};
    const double lengths[] = {1, 1, NAN, 1.5, 0.5};
    const char *labels[] = {"A", "B", NULL, "C", NULL};
    phylonn_tree *tree;
    assert_ok(phylonn_tree_from_parents(ctx, 5, parents, lengths, labels, &tree));
    assert_string_equal(newick_of(keep_tree(tree)), "(C:1.5,(A:1,B:1):0.5);\n");
    assert_int_equal(phylonn_tree_parent(tree, 3), 2);
    assert_true(isnan(phylonn_tree_length(tree, 99)));
}

TEST(arrays_that_are_no_tree_are_refused)
{
    const struct {
        int64_t parents[3];
        const char *cause;
    } cases[] = {{{-1, 2, 1}, "cycle"},
                 {{-1, -1, 0}, "both roots"},
                 {{1, 2, 0}, "no node is the root"},
                 {{-1, 0, 3}, "no such node"}};
    phylonn_tree *tree;
    for (int64_t i = 0; i < COUNT_OF(cases); i++)
        assert_fails(phylonn_tree_from_parents(ctx, 3, cases[i].parents, NULL, NULL, &tree),
                     PHYLONN_ERR_ARGUMENT, cases[i].cause);
    assert_fails(phylonn_tree_from_times(ctx, 2, (const double[]){3, -1}, &tree),
                 PHYLONN_ERR_ARGUMENT, "time 2");
    assert_fails(phylonn_tree_from_times(ctx, INT64_MAX, (const double[]){3}, &tree),
                 PHYLONN_ERR_LIMIT, "from 1 to");
    assert_null(tree);
}

TEST(check_names_each_repair_and_each_refusal)
{
    const char *cases[][3] = {
        {PLAIN, "ok", ""},
        {"((A:1,B:0.9995):1,C:2);", "repaired", "tips were aligned"},
        {"(((A:1,B:1):0.5):0.5,C:2);", "repaired", "1 node with a single child"},
        {"(A:2,B:2,C:2,D:2);", "repaired", "1 polytomy"},
        {"((A:2.0001,B:2.0001):-0.0001,C:2);", "repaired", "1 negative branch"},
        {"((A:2.5,B:2.5):-0.5,C:2);", "unusable",
         "negative branch length (-0.5) makes a clade that holds A"},
        {"((A:1,B:0.25):1,C:2);", "unusable",
         "(B by 0.75, where the crown age is 2). They look like fossil"},
        {"((A:0.13,B:0.25):0.1,C:0.02);", "unusable", "undated phylogram"},
        {"((A:10.1,B:10.1):3.3,C:13.5);", "unusable", "rounded to 1 decimal"},
        {"((A,B),C);", "unusable", "no branch lengths"},
        {"((A:1,B):1,C:2);", "unusable", "the first of which leads to B"},
        {"((A:1,5,B:1,5):1,C:2,5);", "unusable", "decimal commas"},
        {"(A:1,B:1);", "unusable", "only 2 tips"},
        {"((A:0,B:0):0,C:0);", "unusable", "every branch length is zero"},
        {"((A:1e308,B:1e308):1e308,C:1e308);", "unusable", "another unit of time"},
    };
    for (int64_t i = 0; i < COUNT_OF(cases); i++) {
        const phylonn_table *rows = check_file(write_text("t", cases[i][0]));
        assert_contains(text_at(rows, 0, "note"), cases[i][2]);
        assert_string_equal(text_at(rows, 0, "status"), cases[i][1]);
    }
}

TEST(check_leaves_out_the_root_edge_and_follows_the_tolerance)
{
    const phylonn_tree *tree = parse("(((A:1,B:0.9):1,C:2):7):3;");
    phylonn_check_options options;
    phylonn_check_options_init(&options, sizeof options);
    options.tolerance = 0.06;
    phylonn_table *rows;
    assert_ok(phylonn_check(ctx, &tree, 1, &options, &rows));
    assert_string_equal(text_at(keep_table(rows), 0, "status"), "repaired");
    assert_near(number_at(rows, 0, "crown_age"), 2, 1e-15);
    assert_near(number_at(rows, 0, "total_length"), 4.9, 1e-15);
    assert_ok(phylonn_check(ctx, &tree, 0, NULL, &rows));
    assert_string_equal(table_as(keep_table(rows), PHYLONN_CSV),
                        "file,tree,tips,crown_age,total_length,status,note,name\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_tree_reads_the_same_however_it_was_saved),
        CASE(no_tree_is_lost_and_none_invented),
        CASE(a_tree_keeps_its_name_from_nexus),
        CASE(a_name_survives_copying_pruning_and_dating),
        CASE(labels_and_lengths_survive_writing),
        CASE(a_syntax_error_gives_file_line_and_column_and_spares_other_trees),
        CASE(a_file_that_holds_no_trees_says_why),
        CASE(trees_are_found_wherever_a_block_of_the_file_ends),
        CASE(depth_costs_no_stack),
        CASE(a_tree_is_built_from_parents_in_any_order),
        CASE(arrays_that_are_no_tree_are_refused),
        CASE(check_names_each_repair_and_each_refusal),
        CASE(check_leaves_out_the_root_edge_and_follows_the_tolerance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
