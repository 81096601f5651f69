/* Tables out and in, and files that appear whole or not at all. */
#include "diversification/species.h"
#include "support/support.h"
#include "table/table.h"

#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

static phylonn_table *awkward_table(void)
{
    const table_column columns[] = {
        {"name", PHYLONN_TEXT}, {"n", PHYLONN_INTEGER}, {"x", PHYLONN_REAL}};
    const char *names[] = {"a,\"b\"", "=SUM(A1)", "tab\there\x1b[2J", "caf\xC3\xA9 \xE9", NULL};
    const double reals[] = {1.0 / 3, -INFINITY, 1e-20, -2.5, NAN};
    phylonn_table *table;
    assert_ok(table_create(ctx, columns, 3, &table));
    for (int i = 0; i < 5; i++) {
        table_add_text(ctx, table, names[i]);
        table_add_integer(ctx, table, i < 4 ? i : PHYLONN_MISSING_INTEGER);
        table_add_real(ctx, table, reals[i]);
    }
    return keep_table(table);
}

TEST(users_text_stays_text_in_every_format)
{
    assert_string_equal(table_as(awkward_table(), PHYLONN_CSV),
                        "name,n,x\n\"a,\"\"b\"\"\",0,0.333333333333\n'=SUM(A1),1,-Inf\n"
                        "tab here [2J,2,1e-20\ncaf\xC3\xA9 \xEF\xBF\xBD,3,-2.5\nNA,NA,NA\n");
    assert_contains(table_as(awkward_table(), PHYLONN_TSV), "\ntab here [2J\t2\t1e-20\n");
    const char *json = table_as(awkward_table(), PHYLONN_JSON);
    assert_contains(json, "[\n{\"name\":\"a,\\\"b\\\"\",\"n\":0,\"x\":0.333333333333},\n");
    assert_contains(json, "\"tab\\u0009here\\u001b[2J\"");
    assert_contains(json, "{\"name\":null,\"n\":null,\"x\":null}\n]\n");
}

TEST(cells_outside_the_table_are_missing)
{
    const phylonn_table *table = awkward_table();
    assert_null(phylonn_table_text(table, 5, 0));
    assert_null(phylonn_table_text(table, 0, 1));
    assert_null(phylonn_table_name(table, -1));
    assert_true(isnan(phylonn_table_real(table, -1, 2)));
    assert_true(phylonn_table_integer(table, 0, 3) == PHYLONN_MISSING_INTEGER);
    assert_near(phylonn_table_real(table, 3, 1), 3, 0);
}

TEST(a_file_is_replaced_only_at_commit_and_keeps_its_mode_and_links)
{
    write_text("result", "old");
    assert_int_equal(chmod("result", 0600) | symlink("result", "link"), 0);
    phylonn_output *output;
    assert_ok(phylonn_output_open(ctx, "link", &output));
    assert_ok(phylonn_output_write(ctx, output, "new", 3));
    phylonn_output_free(output);
    assert_string_equal(read_text("result"), "old");
    write_text("link", "new");
    assert_string_equal(read_text("result"), "new");
    struct stat file;
    assert_int_equal(stat("result", &file), 0);
    assert_int_equal(file.st_mode & 0777, 0600);
    glob_t found;
    assert_int_equal(glob("*.tmp", 0, NULL, &found), GLOB_NOMATCH);
}

TEST(a_full_disk_or_a_missing_folder_is_an_error)
{
    phylonn_output *output;
    assert_fails(phylonn_output_open(ctx, "absent/x", &output), PHYLONN_ERR_IO, "absent/x");
    assert_ok(phylonn_output_open(ctx, "/dev/full", &output));
    assert_ok(phylonn_output_write(ctx, output, "x", 1));
    assert_fails(phylonn_output_commit(ctx, output), PHYLONN_ERR_IO, "No space");
    phylonn_output_free(output);
}

/* The count that the table in `path` gives tree 2 of "data/b.nwk", of 10 tips. */
static phylonn_status look_up(const char *path, int64_t *species)
{
    phylonn_table *table;
    RETURN_IF_FAILED(phylonn_table_read(ctx, path, &table));
    species_source source;
    text_buffer note = {0};
    phylonn_status status = species_source_open(ctx, 0, 0, keep_table(table), false, &source);
    if (status == PHYLONN_OK)
        status = species_of_tree(ctx, &source, (tree_identity){"data/b.nwk", 2, "big cats"}, 10,
                                 species, &note);
    species_source_release(&source);
    text_release(&note);
    return status;
}

TEST(a_species_table_reads_the_same_however_it_was_saved)
{
    const char *forms[] = {
        "file,species\na.nwk,5\nb.nwk,1234\n",
        "\uFEFFFile;Known Species\r\na.nwk;5\r\n;\r\nB.NWK;1234,0\r\n",
        "Counts of species, by file\n\nfile\tfamily\tspecies\nb.nwk\tA, B\t1,234\nTotal\t\t1239",
        "Species per tree file\nfile species\n  b.nwk   1234\n",
        "\"\",\"file\",\"species\"\r\"1\",\"C:\\Data\\b.nwk.gz\",\"1,234\"\r",
        "Species\nfile species\nb.nwk 1234\n",
        "Species; tree; by hand\n#id,file,species\n# a remark\n#1,b.nwk,1234\n",
        "file,species\n./other/b.nwk,5\n/home/data/b.nwk,1234\n",
        "tree,species\n1,5\n2, 1 234\nTotal,1239\n",
        "file,tree,species\nb.nwk,1,5\nb.nwk,2,1.234e3\na.nwk,2,7\n",
        "file,species,note\nother/b.nwk,5,\ndata/b.nwk,1234,\"two\nlines\"\n",
        "name,species\ndogs,5\nbig_cats,1234\n",
        "name,species\na.nwk,5\nb.nwk,1234\n",
        "Name;Species\na;5\nb;1234\n",
        "file,name,species\nb.nwk,dogs,5\nb.nwk,big cats,1234\na.nwk,big cats,7\n",
        "file,name,name,species\nb.nwk,Felidae,cats,1234\n",
        "tree,name,species\n1,Canidae,5\n2,Felidae,1234\n",
        "\"file\" \"species\"\n\"1\" \"a b.nwk\" 5\n\"2\" \"b.nwk\" 1234\n",
        "file species note\n1 a.nwk 5 NA\n2 b.nwk 1234 NA\n",
        "file,species\n1,b.nwk,1234\n",
        "\"tree\",\"species\"\n\"1\",2,1234\n",
        "tree\tspecies\tnote\n1\t1\t5\tnew\n2\t2\t1234\t\n",
        "\"species\"\n\"dogs\" 5\n\"big cats\" 1234\n",
        "\"\";\"species\"\n\"dogs\";5\n\"b.nwk\";1234\n",
        "\"note\" \"file\" \"species\"\n\"1\" \"the \\\"big\\\" cats\" \"b.nwk\" 1234\n",
        "\"folder\",\"file\",\"species\"\n\"C:\\Data\\\",\"b.nwk\",1234\n",
        "species\tage\t\ndogs\t5\t1\t\nbig cats\t1234\t2\t\n",
        "tree,species,\n1,5,checked\n2,1234,new\n",
        "sep=;\nfile;species;known_species;;\nb.nwk;Homo sapiens;1.234;;\nb.nwk;Pan;1.234;;\n",
    };
    int64_t species = 0;
    for (int64_t i = 0; i < COUNT_OF(forms); i++) {
        assert_ok(look_up(write_text(i % 2 ? "t.csv.gz" : "t.csv", forms[i]), &species));
        assert_int_equal(species, 1234);
    }
    const uint16_t wide[] = u"\uFEFFfile\tspecies\r\nb.nwk\t77\r\n";
    assert_ok(look_up(write_bytes("t.txt", wide, sizeof wide - 2), &species));
    assert_int_equal(species, 77);
}

TEST(a_doubtful_species_table_is_refused_with_its_cause)
{
    const char *cases[][2] = {
        {"b.nwk,40\n", "no header"},
        {"file,count\nb.nwk,40\n", "no `species` or `known_species` column"},
        {"family,species\nb.nwk,40\n", "no `name`, `file` or `tree` column"},
        {"\"species\"\n\"1\" 5\n\"2\" 40\n", "no `name`, `file` or `tree` column"},
        {"name,species\ndogs,40\n", "no row named 'big cats'"},
        {"name,species\nbig cats,40\nbig_cats,41\n", "an earlier row"},
        {"tree,name,species\n1,big cats,40\n2,dogs,50\n", "line 3: this row calls tree 2 'dogs'"},
        {"tree,species\n1,1,234\n2,2,345\n", "3 values under 2 column names"},
        {"file,species\n\"b.nwk\",1,234\n", "3 values under 2 column names"},
        {"file species\n1 a.nwk 5\nb.nwk 40\n", "3 values under 2 column names"},
        {"file\tspecies\nb.nwk\t40\tchecked\n", "3 values under 2 column names"},
        {"file,species,Species\nb.nwk,40,41\n", "two columns"},
        {"file,species\na.nwk,40\n", "no row whose file is 'data/b.nwk'"},
        {"file,species\nb.nwk,40\nb.nwk,41\n", "line 3: an earlier row"},
        {"file,species\n\nb.nwk,many\n", "line 3: species 'many' is not a whole number"},
        {"file,species\nb.nwk,#N/A\n", "line 2: this row has no species count"},
        {"file,species\nother/b.nwk,40\n", "no row whose file is 'data/b.nwk'"},
        {"file,tree,species\nb.nwk,,40\nb.nwk,2nd,50\n", "position in its file"},
        {"file,species\nb.nwk,100.125\n", "decimals or a thousands separator"},
        {"file,species\nb.nwk,40.5\n", "not a whole number"},
        {"file;species\nb.nwk;42.000\n", "decimals or a thousands separator"},
        {"file,species\nb.nwk,1,234\n", "3 values under 2 column names"},
        {"file,species\n\"b.nwk,40\n", "never closed"},
        {"tree,species\nwhales,40\n", "position in its file"},
        {"file,species\nb.nwk,4\n", "only 4 species"},
    };
    for (int64_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t species;
        assert_fails(look_up(write_text("t.csv", cases[i][0]), &species), PHYLONN_ERR_FORMAT,
                     cases[i][1]);
    }
}

static int count_call(void *calls, UNUSED const phylonn_progress *progress)
{
    ++*(int *)calls;
    return 0;
}

TEST(a_host_can_build_gather_and_copy_columns_and_be_polled_less_often)
{
    const char *names[] = {"tree", "species", "note"}, *notes[] = {"a", NULL}, *texts[4];
    const phylonn_type types[] = {PHYLONN_INTEGER, PHYLONN_REAL, PHYLONN_TEXT};
    const void *values[] = {(const int64_t[]){2, 1}, (const double[]){9, 12}, notes};
    phylonn_table *table, *other, *all = NULL;
    assert_ok(phylonn_table_from_columns(ctx, 2, 3, names, types, values, &table));
    assert_ok(phylonn_table_from_columns(ctx, 2, 2, names, types, values, &other));
    assert_ok(phylonn_table_append(ctx, &all, keep_table(table)));
    assert_ok(phylonn_table_append(ctx, &all, table));
    assert_fails(phylonn_table_append(ctx, &all, keep_table(other)), PHYLONN_ERR_ARGUMENT,
                 "same columns");
    double numbers[4];
    phylonn_table_copy_column(keep_table(all), 1, numbers);
    phylonn_table_copy_column(all, 2, texts);
    assert_true(numbers[3] == 12);
    assert_string_equal(texts[2], "a");
    assert_null(texts[3]);

    int calls = 0;
    phylonn_context_set_progress(ctx, count_call, &calls);
    phylonn_context_set_progress_interval(ctx, 1e18);
    for (int i = 0; i < 9; i++) {
        ctx->progress.epoch = i / 3;
        assert_ok(ctx_poll(ctx));
    }
    assert_int_equal(calls, 2); /* for the new epochs alone */
}

static phylonn_status make_two_trees(phylonn_context *own, UNUSED void *user, int64_t index,
                                     phylonn_tree **out)
{
    return index < 2 ? phylonn_tree_from_times(own, 2 + index, (const double[]){3, 2, 1}, out)
                     : PHYLONN_ERR_IO;
}

TEST(a_host_can_make_trees_on_demand_and_its_failure_ends_the_call)
{
    phylonn_reader *reader;
    table_collector rows = {.ctx = ctx};
    assert_ok(phylonn_reader_open_callback(ctx, make_two_trees, NULL, 2, &reader));
    assert_ok(phylonn_check_stream(ctx, reader, NULL, table_collect, &rows));
    phylonn_reader_free(reader);
    assert_near(number_at(keep_table(rows.all), 1, "tree"), 2, 0);
    assert_near(number_at(rows.all, 1, "tips"), 4, 0);
    assert_ok(phylonn_reader_open_callback(ctx, make_two_trees, NULL, 3, &reader));
    assert_fails(phylonn_check_stream(ctx, reader, NULL, table_collect, &rows), PHYLONN_ERR_IO,
                 "tree 3");
    phylonn_reader_free(reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(users_text_stays_text_in_every_format),
        CASE(cells_outside_the_table_are_missing),
        CASE(a_file_is_replaced_only_at_commit_and_keeps_its_mode_and_links),
        CASE(a_host_can_build_gather_and_copy_columns_and_be_polled_less_often),
        CASE(a_host_can_make_trees_on_demand_and_its_failure_ends_the_call),
        CASE(a_full_disk_or_a_missing_folder_is_an_error),
        CASE(a_species_table_reads_the_same_however_it_was_saved),
        CASE(a_doubtful_species_table_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
