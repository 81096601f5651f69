/* Tests a tree's node columns, and the builder that carries them. */
#include "support/support.h"
#include "tree/builder.h"
#include "tree/columns.h"
#include "tree/formats/newick.h"
#include "tree/rooting.h"

#define STATES "((A[&s=a]:1,B[&s=b]:1)[&s=ab]:1,(C[&s=c]:1,D[&s=d]:0.5)[&s=cd]:1)[&s=root];"

/* Returns a column's values in preorder, each followed by '|'. A missing one is '-'. */
static const char *values_of(const phylonn_tree *tree, const char *name)
{
    text_buffer buffer = {0};
    const char *all = "";
    for (int64_t node = 0; node < tree->node_count; node++) {
        const char *value = tree_get_value(ctx, tree, node, name, &buffer);
        all = format_text("%s%s|", all, value ? value : "-");
    }
    assert_ok(text_status(ctx, &buffer));
    text_release(&buffer);
    return all;
}

static const char *annotated_newick(const phylonn_tree *tree)
{
    text_buffer text = {0};
    assert_ok(newick_format(ctx, tree, NEWICK_EXACT | NEWICK_COLUMNS, &text));
    const char *line = format_text("%.*s", (int)text.length - 1, text.data);
    text_release(&text);
    return line;
}

static const char *after_selecting(const char *drop, const char *clade, bool drop_extinct)
{
    phylonn_select_options options;
    phylonn_select_options_init(&options, sizeof options);
    options.drop = drop;
    options.clade = clade;
    options.drop_extinct = drop_extinct;
    const phylonn_tree *given = parse(STATES);
    phylonn_reader *from_memory;
    assert_ok(phylonn_reader_open_trees(ctx, &given, 1, &from_memory));
    phylonn_reader *readers[] = {open_file(write_text("t.nwk", STATES)), from_memory};
    const char *results[2];
    for (int i = 0; i < 2; i++) {
        phylonn_tree *tree;
        assert_ok(phylonn_reader_select(ctx, readers[i], &options));
        assert_ok(phylonn_reader_next(ctx, readers[i], &tree));
        results[i] = annotated_newick(keep_tree(tree));
    }
    phylonn_reader_free(from_memory);
    assert_string_equal(results[0], results[1]);
    return results[0];
}

TEST(an_annotation_is_read_wherever_it_stands)
{
    const char *forms[] = {
        "(A[&x=1]:1,B:2)[&x=2];",
        "(A:[&x=1]1,B:2):[&x=2]0;",
        "(A:1[&x=1],B:2):0[&x=2];",
        "('A' [&y=0] [note] [& x = 1 , xx=3]:1,B:2)[&x=2]root;",
        "(A[&x=0]:1[&x=1],B[&X=5]:2)root[&x='2'];",
        "(A:1[&B x 1],B:2[&B = 3])[&x=2];",
        "#NEXUS begin trees; translate 1 A, 2 B; tree t [&x=9] = [&R] (1[&x=1]:1,2:2)[&x=2]; end;",
        "(A[&x=1]:0.\n5,B:2)[&x=2];",
    };
    for (int64_t i = 0; i < COUNT_OF(forms); i++) {
        const phylonn_tree *tree = parse(forms[i]);
        assert_string_equal(values_of(tree, "x"), "2|1|-|");
        assert_string_equal(phylonn_tree_label(tree, 1), "A");
        assert_string_equal(values_of(tree, "absent"), "-|-|-|");
    }
}

TEST(values_are_text_numbers_or_sets)
{
    const phylonn_tree *tree =
        parse("(A[&height_95%_HPD={3.2,5.3},place=\"New York, NY\",rate=1.5E-3]:1,"
              "B[&prob(percent)=\"100\",place=it's wet,rate=fast,!color=#ff0000]:1,"
              "C[&place={\"a}\",{1,2}},rate=\"2\"]:1);");
    assert_string_equal(values_of(tree, "height_95%_HPD"), "-|{3.2,5.3}|-|-|");
    assert_string_equal(values_of(tree, "place"), "-|New York, NY|it's wet|{\"a}\",{1,2}}|");
    assert_string_equal(values_of(tree, "prob(percent)"), "-|-|100|-|");
    assert_string_equal(values_of(tree, "!color"), "-|-|#ff0000|-|");
    assert_string_equal(values_of(tree, "rate"), "-|1.5E-3|fast|2|");
}

TEST(a_malformed_annotation_stays_a_comment)
{
    const char *comments[] = {"[&]",         "[&x]",       "[&x=]",        "[&=1]",
                              "[&x=1,]",     "[&x=1,y]",   "[&x={1,2]",    "[&x=\"a]",
                              "[&x=\"a\"b]", "[&x=1[a]]",  "[&x=a\nb]",    "[x=1]",
                              "[&&NHX:x=1]", "[&x={\"a}]", "[&E x 1: (2)]"};
    for (int64_t i = 0; i < COUNT_OF(comments); i++) {
        const phylonn_tree *tree = parse(format_text("(A%s[&y=\"2\"]:1,B:1);", comments[i]));
        assert_string_equal(annotated_newick(tree), "(A[&y=\"2\"]:1,B:1);");
    }
}

TEST(columns_are_written_only_on_request_and_read_back)
{
    assert_string_equal(newick_of(parse(STATES)), "((A:1,B:1):1,(C:1,D:0.5):1);\n");
    assert_string_equal(annotated_newick(parse(STATES)), STATES);
    assert_string_equal(annotated_newick(parse("(A[&a=1]:[&b={1,2}]1[&B c 3],B:1);")),
                        "(A[&a=1,b={1,2},c=3]:1,B:1);");

    assert_string_equal(annotated_newick(parse("([&a=1]:1, [&a=2]B:1);")), "([&a=1]:1,B[&a=2]:1);");

    const char *values[] = {"wet", "", " a, b ", "say \"no\"", "'a'", "{1,2}", "{1", "a=b", "(;:"};
    phylonn_tree *tree = parse("(A[&other=1]:1,B:1);");
    for (int64_t i = 0; i < COUNT_OF(values); i++) {
        assert_ok(tree_set_value(ctx, tree, 1, "x", values[i]));
        const phylonn_tree *back = parse(annotated_newick(tree));
        assert_string_equal(values_of(back, "x"), format_text("-|%s|-|", values[i]));
        assert_string_equal(values_of(back, "other"), "-|1|-|");
    }
}

TEST(a_value_can_be_set_replaced_and_removed)
{
    phylonn_tree *tree = parse("(A[&x=1,y=2]:1,B[&x=3]:1);");
    assert_ok(tree_set_number(ctx, tree, 0, "x", 0.1 + 0.2));
    assert_ok(tree_set_value(ctx, tree, 1, "x", "{4,5}"));
    assert_ok(tree_set_number(ctx, tree, 2, "x", NAN));
    assert_fails(tree_set_value(ctx, tree, 1, "x", "a]"), PHYLONN_ERR_ARGUMENT, "cannot hold");
    assert_fails(tree_set_value(ctx, tree, 1, "a b", "1"), PHYLONN_ERR_ARGUMENT, "cannot hold");
    assert_fails(tree_set_value(ctx, tree, 1, "", "1"), PHYLONN_ERR_ARGUMENT, "cannot hold");
    assert_string_equal(annotated_newick(tree), "(A[&y=2,x={4,5}]:1,B:1)[&x=0.30000000000000004];");
}

TEST(values_stay_with_their_nodes)
{
    phylonn_tree *copy;
    assert_ok(phylonn_tree_copy(ctx, parse(STATES), &copy));
    assert_string_equal(annotated_newick(keep_tree(copy)), STATES);
    assert_string_equal(after_selecting("A", NULL, false),
                        "(B[&s=b]:2,(C[&s=c]:1,D[&s=d]:0.5)[&s=cd]:1)[&s=root];");
    assert_string_equal(after_selecting(NULL, "A,B", false), "(A[&s=a]:1,B[&s=b]:1)[&s=ab]:1;");
    assert_string_equal(after_selecting(NULL, NULL, true),
                        "((A[&s=a]:1,B[&s=b]:1)[&s=ab]:1,C[&s=c]:2)[&s=root];");
    assert_ok(root_beside(ctx, parse(STATES), 2, copy));
    assert_string_equal(annotated_newick(copy),
                        "(A[&s=a]:0,((C[&s=c]:1,D[&s=d]:0.5)[&s=cd]:2,B[&s=b]:1)[&s=ab]:1);");
}

TEST(the_builder_takes_nodes_in_any_order)
{
    const int32_t parents[] = {4, 2, -1, 4, 2, -1};
    phylonn_tree tree = {0};
    assert_ok(tree_begin(ctx, &tree, COUNT_OF(parents)));
    for (int i = 0; i < COUNT_OF(parents); i++) {
        tree.nodes[i].parent = parents[i];
        tree.nodes[i].length = 10 + i;
        tree_set_label(ctx, &tree, i, &"ABCDEF"[i], 1);
        assert_ok(tree_set_number(ctx, &tree, i, "i", i));
    }
    assert_ok(tree_finish(ctx, &tree, 2));
    assert_int_equal(tree.tips, 3);
    assert_string_equal(annotated_newick(&tree),
                        "(B[&i=1]:11,(A[&i=0]:10,D[&i=3]:13)E[&i=4]:14)C[&i=2]:12;");
    tree_release(&tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(an_annotation_is_read_wherever_it_stands),
        CASE(values_are_text_numbers_or_sets),
        CASE(a_malformed_annotation_stays_a_comment),
        CASE(columns_are_written_only_on_request_and_read_back),
        CASE(a_value_can_be_set_replaced_and_removed),
        CASE(values_stay_with_their_nodes),
        CASE(the_builder_takes_nodes_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
