/* No call of the library writes over one of its inputs. */
#include "support/support.h"

#include <unistd.h>

static const char trees[] = "(((A:4,B:4):1,(C:1,D:1):4):3,(E:6,(F:2,G:2):4):2);\n";
static const char counts[] = "tree,species\n1,9\n";

static phylonn_status ignore_rows(UNUSED void *user, UNUSED const phylonn_table *rows)
{
    return PHYLONN_OK;
}

static phylonn_status date_into(phylonn_reader *reader, const char *path)
{
    phylonn_date_options options;
    phylonn_date_options_init(&options, sizeof options);
    options.age = 3;
    phylonn_output *output;
    phylonn_status status = phylonn_output_open(ctx, path, &output);
    if (status == PHYLONN_OK)
        status = phylonn_date_stream(ctx, reader, &options, output, ignore_rows, NULL);
    if (status == PHYLONN_OK) status = phylonn_output_commit(ctx, output);
    phylonn_output_free(output);
    return status;
}

static phylonn_status write_table_to(const phylonn_table *table, const char *path)
{
    phylonn_output *output;
    phylonn_status status = phylonn_output_open(ctx, path, &output);
    if (status == PHYLONN_OK) status = phylonn_output_write_table(ctx, output, table, PHYLONN_TSV);
    if (status == PHYLONN_OK) status = phylonn_output_commit(ctx, output);
    phylonn_output_free(output);
    return status;
}

TEST(a_call_does_not_replace_the_file_that_it_reads_under_any_name)
{
    write_text("trees.nwk", trees);
    assert_int_equal(symlink("trees.nwk", "link.nwk"), 0);
    assert_fails(date_into(open_file("trees.nwk"), "trees.nwk"), PHYLONN_ERR_ARGUMENT, "an input");
    assert_fails(date_into(open_file("trees.nwk"), "link.nwk"), PHYLONN_ERR_ARGUMENT, "an input");
    assert_string_equal(read_text("trees.nwk"), trees);
}

TEST(a_file_that_an_earlier_call_read_may_be_replaced_by_its_own_kind)
{
    write_text("trees.nwk", trees);
    write_text("other.nwk", trees);
    assert_fails(date_into(open_file("trees.nwk"), "trees.nwk"), PHYLONN_ERR_ARGUMENT, "an input");
    assert_ok(date_into(open_file("other.nwk"), "trees.nwk"));
    assert_near(number_at(check_file("trees.nwk"), 0, "crown_age"), 3, 1e-9);
    assert_fails(write_table_to(check_file("other.nwk"), "trees.nwk"), PHYLONN_ERR_ARGUMENT,
                 "holds trees");
    assert_fails(phylonn_output_check(ctx, "trees.nwk", PHYLONN_CONTENTS_SEQUENCES),
                 PHYLONN_ERR_ARGUMENT, "holds trees");
    assert_ok(phylonn_output_check(ctx, "trees.nwk", PHYLONN_CONTENTS_TREES));
    assert_ok(phylonn_output_check(ctx, "absent", PHYLONN_CONTENTS_OTHER));
}

TEST(the_inputs_of_a_job_are_protected_until_the_next_job_begins)
{
    write_text("counts.csv", counts);
    phylonn_context_protect_inputs(ctx);
    const phylonn_table *table = read_table("counts.csv");
    assert_fails(write_table_to(table, "counts.csv"), PHYLONN_ERR_ARGUMENT, "an input");
    assert_string_equal(read_text("counts.csv"), counts);
    phylonn_context_protect_inputs(ctx);
    assert_ok(write_table_to(table, "counts.csv"));
    assert_string_equal(read_text("counts.csv"), "tree\tspecies\n1\t9\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_call_does_not_replace_the_file_that_it_reads_under_any_name),
        CASE(a_file_that_an_earlier_call_read_may_be_replaced_by_its_own_kind),
        CASE(the_inputs_of_a_job_are_protected_until_the_next_job_begins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
