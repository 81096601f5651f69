/* Dataset files: what they keep, how trees are selected, and training from them. */
#include "core/input.h"
#include "support/support.h"
#include "table/table.h"

#include <sys/stat.h>

enum { TREES = 400 };

static phylonn_dataset_options everything(void)
{
    phylonn_dataset_options options;
    phylonn_dataset_options_init(&options, sizeof options);
    return options;
}

static phylonn_output *create(const char *path)
{
    phylonn_output *output;
    assert_ok(phylonn_output_open(ctx, path, &output));
    return output;
}

static void finish(phylonn_output *output)
{
    assert_ok(phylonn_output_commit(ctx, output));
    phylonn_output_free(output);
}

static const char *simulated(const char *path, int64_t count, int64_t statistics)
{
    phylonn_simulate_options trees = simulate_options(NULL, count);
    trees.prior = "paper";
    trees.ranges = "lambda=0.1:0.4";
    phylonn_dataset_options options = everything();
    options.statistics = statistics;
    phylonn_output *output = create(path);
    assert_ok(phylonn_dataset_simulate(ctx, model_named("bd", NULL), &trees, &options, output));
    finish(output);
    return path;
}

/* Gives the truth, and leaves the trees in "exported.nwk". */
static const phylonn_table *exported(const char *path)
{
    table_collector truth = {.ctx = ctx};
    phylonn_output *output = create("exported.nwk");
    assert_ok(phylonn_dataset_export(ctx, path, output, table_collect, &truth));
    finish(output);
    return keep_table(truth.all);
}

/* Of "all". Gives the truth of what is kept, and of the rest. */
static void select_trees(phylonn_dataset_options options, const phylonn_table *parts[2])
{
    phylonn_output *chosen = create("kept");
    options.rest = create("rest");
    assert_ok(phylonn_dataset_select(ctx, "all", &options, chosen));
    finish(chosen);
    finish(options.rest);
    parts[0] = exported("kept");
    parts[1] = exported("rest");
    assert_int_equal(phylonn_table_rows(parts[0]) + phylonn_table_rows(parts[1]), TREES);
}

TEST(trees_and_truth_come_back_from_a_file_in_their_own_unit)
{
    const char *kinds[] = {"extant", "complete"};
    const char *trees[] = {"((A:30,(B:10,C:10):20):10,(D:25,E:25):15);",
                           "((A:5,(B:10,C:10):20):10,(D:25,E:20):15);"};
    const char *want[] = {"((t1:25,t2:25):15,(t3:30,(t4:10,t5:10):20):10);\n",
                          "((t1:25,t2:20):15,(t3:5,(t4:10,t5:10):20):10);\n"};
    for (int i = 0; i < 2; i++) {
        phylonn_truth_options columns;
        phylonn_truth_options_init(&columns, sizeof columns);
        columns.rates = "Birth";
        columns.tree = kinds[i];
        phylonn_output *output = create("own");
        assert_ok(
            phylonn_dataset_import(ctx, open_file(write_text("own.nwk", trees[i])),
                                   read_table(write_text("own.csv", "Birth,odd.one\n0.125,-3\n")),
                                   &columns, NULL, output));
        finish(output);
        assert_contains(table_as(exported("own"), PHYLONN_CSV), "Birth,odd.one\n1,custom,5,");
        assert_contains(table_as(exported("own"), PHYLONN_CSV), ",0.125,-3\n");
        assert_string_equal(read_text("exported.nwk"), want[i]);
    }
}

TEST(filters_keep_exactly_the_trees_within_them)
{
    simulated("all", TREES, 0);
    phylonn_dataset_options options = everything();
    options.min_tips = 5;
    options.max_tips = 30;
    options.where = "lambda=0.15:0.35,turnover=0:0.7";
    const phylonn_table *parts[2];
    select_trees(options, parts);
    for (int i = 0; i < 2; i++) {
        assert_true(phylonn_table_rows(parts[i]) > 50);
        for (int64_t row = 0; row < phylonn_table_rows(parts[i]); row++) {
            double tips = number_at(parts[i], row, "tips"),
                   lambda = number_at(parts[i], row, "lambda");
            bool passes = tips >= 5 && tips <= 30 && lambda >= 0.15 && lambda <= 0.35 &&
                          number_at(parts[i], row, "mu") <= 0.7 * lambda;
            assert_int_equal(passes, i == 0);
        }
    }
    phylonn_train_options training = tiny_ensemble("gnn");
    training.prior = training.ranges = NULL;
    phylonn_estimator *network;
    phylonn_estimate_options use = estimate_options(NULL);
    assert_ok(phylonn_train_dataset(ctx, "kept", &training, &network));
    use.network = keep_estimator(network);
    assert_contains(text_at(estimate_tree(parse("((A:1,B:1):1,(C:1,D:1):1);"), &use), 0, "note"),
                    "5 or more");
}

TEST(a_split_is_exact_and_a_balance_caps_each_size_class)
{
    simulated("all", TREES, 0);
    phylonn_dataset_options options = everything();
    const phylonn_table *parts[2];
    options.split = 0.9;
    select_trees(options, parts);
    assert_int_equal(phylonn_table_rows(parts[0]), 360);
    options = everything();
    options.balance = 25;
    options.class_tips = 10;
    select_trees(options, parts);
    int counts[2][150] = {0};
    for (int i = 0; i < 2; i++)
        for (int64_t row = 0; row < phylonn_table_rows(parts[i]); row++)
            counts[i][((int)number_at(parts[i], row, "tips") - 1) / 10]++;
    for (int size = 0; size < 150; size++)
        assert_int_equal(counts[0][size], MIN(25, counts[0][size] + counts[1][size]));
}

static const text_buffer *trained_from(const char *path)
{
    phylonn_train_options options = tiny_ensemble("stack");
    options.prior = options.ranges = NULL;
    phylonn_estimator *network;
    assert_ok(phylonn_train_dataset(ctx, path, &options, &network));
    return saved_bytes(keep_estimator(network));
}

TEST(the_rest_may_not_overwrite_the_dataset)
{
    simulated("all", 10, 0);
    assert_int_equal(mkdir("other", 0777), 0);
    const char *names[] = {"kept", "./kept", "other/../kept", "other/kept"};
    for (int i = 0; i < 4; i++) {
        phylonn_dataset_options options = everything();
        phylonn_output *chosen = create("kept");
        options.rest = create(names[i]);
        assert_fails(phylonn_dataset_select(ctx, "all", &options, chosen),
                     i < 3 ? PHYLONN_ERR_ARGUMENT : PHYLONN_OK, i < 3 ? "overwrite" : "");
        phylonn_output_free(options.rest);
        phylonn_output_free(chosen);
    }
}

TEST(training_is_the_same_from_a_plain_or_a_gzipped_file_and_computes_absent_statistics)
{
    const text_buffer *cached = trained_from(simulated("plain", TREES, 1));
    assert_same_bytes(cached, trained_from(simulated("packed.gz", TREES, 1)));
    const text_buffer *files[] = {cached, trained_from(simulated("bare", TREES, 0))};
    double losses[2];
    for (int i = 0; i < 2; i++)
        losses[i] = strtod(strstr(files[i]->data + 8, "\"validation_loss\"") + 19, NULL);
    assert_true(losses[0] > 0);
    assert_near(losses[1] / losses[0], 1, 0.01);
}

TEST(a_cut_altered_or_lengthened_file_is_refused_by_name)
{
    text_buffer bytes = {0};
    phylonn_table *about;
    assert_ok(input_read_all(ctx, simulated("whole", 2, 0), false, 1 << 20, &bytes));
    for (size_t at = 0; at < (size_t)bytes.length; at += 7) {
        assert_fails(phylonn_dataset_describe(ctx, write_bytes("bad", bytes.data, at), &about),
                     PHYLONN_ERR_FORMAT, "bad: ");
        bytes.data[at] ^= 0x10;
        assert_fails(phylonn_dataset_describe(
                         ctx, write_bytes("bad", bytes.data, (size_t)bytes.length), &about),
                     PHYLONN_ERR_FORMAT, "bad: ");
        bytes.data[at] ^= 0x10;
    }
    text_add(ctx, &bytes, "x");
    assert_fails(
        phylonn_dataset_describe(ctx, write_bytes("bad", bytes.data, (size_t)bytes.length), &about),
        PHYLONN_ERR_FORMAT, "bad: ");
    text_release(&bytes);
}

TEST(a_file_of_format_1_opens_whole)
{
    const phylonn_table *truth = exported(TEST_DATA "/format-1.dataset.gz");
    const phylonn_table *rows = check_file("exported.nwk");
    assert_int_equal(phylonn_table_rows(truth), 120);
    for (int64_t row = 0; row < 120; row++) {
        assert_string_equal(text_at(rows, row, "status"), "ok");
        assert_near(number_at(rows, row, "tips"), number_at(truth, row, "tips"), 0);
        assert_near(number_at(truth, row, "lambda"), 0.175, 0.075);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(trees_and_truth_come_back_from_a_file_in_their_own_unit),
        CASE(filters_keep_exactly_the_trees_within_them),
        CASE(a_split_is_exact_and_a_balance_caps_each_size_class),
        CASE(the_rest_may_not_overwrite_the_dataset),
        CASE(training_is_the_same_from_a_plain_or_a_gzipped_file_and_computes_absent_statistics),
        CASE(a_cut_altered_or_lengthened_file_is_refused_by_name),
        CASE(a_file_of_format_1_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
