/* The library as a guest in another program: short of memory, cancelled, or in another locale. */
#include "faulty_host.h"

#include <locale.h>
#include <sys/wait.h>
#include <unistd.h>

static int discard(UNUSED void *user, UNUSED const void *bytes, UNUSED size_t count)
{
    return 0;
}

static phylonn_status evaluate_files(phylonn_context *own)
{
    phylonn_reader *reader = NULL;
    phylonn_table *truth = NULL, *scores = NULL;
    phylonn_output *output = NULL;
    phylonn_status status = phylonn_reader_open(own, (const char *[]){"trees.nex.gz"}, 1, &reader);
    if (status == PHYLONN_OK) status = phylonn_table_read(own, "truth.csv", &truth);
    if (status == PHYLONN_OK) status = phylonn_evaluate(own, reader, truth, NULL, &scores);
    if (status == PHYLONN_OK) status = phylonn_output_open(own, "scores.json", &output);
    if (status == PHYLONN_OK)
        status = phylonn_output_write_table(own, output, scores, PHYLONN_JSON);
    if (status == PHYLONN_OK) status = phylonn_output_commit(own, output);
    phylonn_output_free(output);
    phylonn_table_free(scores);
    phylonn_table_free(truth);
    phylonn_reader_free(reader);
    return status;
}

static phylonn_status simulate_and_estimate(phylonn_context *own)
{
    phylonn_dataset *dataset = NULL;
    phylonn_table *rows = NULL;
    phylonn_simulate_options source = simulate_options(NULL, 20);
    phylonn_estimate_options options = estimate_options("pbd");
    phylonn_status status = phylonn_simulate(own, model_named("ddd", NULL), &source, &dataset);
    if (status == PHYLONN_OK)
        status = phylonn_estimate(own, phylonn_dataset_trees(dataset), 20, &options, &rows);
    phylonn_table_free(rows);
    rows = NULL;
    if (status == PHYLONN_OK)
        status = phylonn_stats(own, phylonn_dataset_trees(dataset), 1, NULL, &rows);
    phylonn_table_free(rows);
    phylonn_dataset_free(dataset);
    return status;
}

static phylonn_status train_and_save(phylonn_context *own)
{
    phylonn_estimator *network = NULL;
    phylonn_output *output = NULL;
    phylonn_train_options options = tiny_training();
    options.count = 200;
    options.ranges = "lambda=0.1:0.2";
    phylonn_status status = phylonn_train(own, model_named("bd", NULL), &options, &network);
    if (status == PHYLONN_OK) status = phylonn_output_open_callback(own, discard, NULL, &output);
    if (status == PHYLONN_OK) status = phylonn_estimator_save(own, network, output);
    phylonn_output_free(output);
    phylonn_estimator_free(network);
    return status;
}

static phylonn_status store_trees(phylonn_context *own)
{
    phylonn_output *output = NULL;
    phylonn_reader *reader = NULL;
    phylonn_table *table = NULL;
    phylonn_dataset_options options;
    phylonn_dataset_options_init(&options, sizeof options);
    options.balance = 10;
    phylonn_status status = phylonn_reader_open(own, (const char *[]){"own.nwk"}, 1, &reader);
    if (status == PHYLONN_OK) status = phylonn_table_read(own, "own.csv", &table);
    if (status == PHYLONN_OK) status = phylonn_output_open(own, "own.dataset", &output);
    if (status == PHYLONN_OK)
        status = phylonn_dataset_import(own, reader, table, NULL, &options, output);
    if (status == PHYLONN_OK) status = phylonn_output_commit(own, output);
    phylonn_output_free(output);
    phylonn_table_free(table);
    output = NULL;
    table = NULL;
    if (status == PHYLONN_OK) status = phylonn_dataset_describe(own, "own.dataset", &table);
    if (status == PHYLONN_OK) status = phylonn_output_open_callback(own, discard, NULL, &output);
    if (status == PHYLONN_OK)
        status = phylonn_dataset_export(own, "own.dataset", output, NULL, NULL);
    phylonn_output_free(output);
    phylonn_table_free(table);
    phylonn_reader_free(reader);
    return status;
}

static phylonn_status train_an_ensemble(phylonn_context *own)
{
    phylonn_estimator *network = NULL;
    phylonn_table *rows = NULL;
    phylonn_train_options options = tiny_ensemble("boost-ss-bt");
    options.ranges = "lambda=0.1:0.11";
    options.count = 100;
    options.epochs = 1;
    options.checkpoint = "run.checkpoint";
    unlink(options.checkpoint);
    phylonn_status status = phylonn_train(own, model_named("bd", NULL), &options, &network);
    phylonn_estimate_options use = estimate_options(NULL);
    use.network = network;
    const phylonn_tree *tree = parse("(((A:4,B:4):1,C:5):3,(D:6,E:6):2);");
    if (status == PHYLONN_OK) status = phylonn_estimate(own, &tree, 1, &use, &rows);
    phylonn_table_free(rows);
    phylonn_estimator_free(network);
    return status;
}

static phylonn_status discard_rows(UNUSED void *user, UNUSED const phylonn_table *rows)
{
    return PHYLONN_OK;
}

static phylonn_status use_likelihoods(phylonn_context *own)
{
    const phylonn_tree *tree = parse("(((A:4,B:4):1,C:5):3,D:8);");
    phylonn_loglik_options points;
    phylonn_loglik_options_init(&points, sizeof points);
    points.model = "ddd";
    points.at = "lambda=1,mu=0.1,K=9;lambda=1e4,mu=1,K=4.001";
    phylonn_table *rows = NULL;
    phylonn_status status = phylonn_loglik(own, &tree, 1, &points, &rows);
    for (int i = 0; status == PHYLONN_OK && i < 2; i++) {
        phylonn_estimate_options options = estimate_options("ddd");
        options.method = i ? "mle" : "exact";
        options.fix = "mu=0.01";
        options.samples = !i;
        options.samples_sink = i ? NULL : discard_rows;
        phylonn_table_free(rows);
        status = phylonn_estimate(own, &tree, 1, &options, &rows);
    }
    phylonn_table_free(rows);
    return status;
}

static phylonn_status open_sample(phylonn_context *own, phylonn_reader **reader)
{
    const phylonn_select_options selection = {sizeof selection, 0.25, 1, "Out", NULL, NULL};
    RETURN_IF_FAILED(
        phylonn_reader_open(own, (const char *[]){"sample.nwk", "own.nwk"}, 2, reader));
    return phylonn_reader_select(own, *reader, &selection);
}

static phylonn_status write_report(phylonn_context *own)
{
    phylonn_reader *reader = NULL;
    phylonn_output *page = NULL;
    phylonn_compare_options options = compare_options("bd,pbd");
    options.replicates = 19;
    phylonn_status status = open_sample(own, &reader);
    if (status == PHYLONN_OK) status = phylonn_output_open_callback(own, discard, NULL, &page);
    if (status == PHYLONN_OK)
        status =
            phylonn_report(own, reader, &options, page, discard_rows, NULL, discard_rows, NULL);
    phylonn_output_free(page);
    phylonn_reader_free(reader);
    return status;
}

static phylonn_status pool_and_resample(phylonn_context *own)
{
    phylonn_reader *reader = NULL;
    phylonn_table *rows = NULL;
    const phylonn_tree *tree = parse("(((A:4,B:4):1,C:5):3,(D:6,E:6):2);");
    phylonn_estimate_options estimate = estimate_options("bd");
    estimate.pool = 1;
    phylonn_status status = open_sample(own, &reader);
    if (status == PHYLONN_OK)
        status = phylonn_estimate_stream(own, reader, &estimate, discard_rows, NULL);
    phylonn_reader_free(reader);
    estimate.pool = 0;
    estimate.figures_sink = discard_rows;
    const phylonn_bootstrap_options options = {sizeof options, &estimate,    2,   1,
                                               NULL,           discard_rows, NULL};
    if (status == PHYLONN_OK) status = phylonn_bootstrap(own, &tree, 1, &options, &rows);
    phylonn_table_free(rows);
    return status;
}

static phylonn_status (*const jobs[])(phylonn_context *) = {
    evaluate_files,    simulate_and_estimate, train_and_save, store_trees,
    train_an_ensemble, use_likelihoods,       write_report,   pool_and_resample};

static void write_inputs(void)
{
    write_text("trees.nex.gz",
               "#NEXUS begin trees; translate 1 A, 2 B; tree a = (((1:4,2:4):1,C:5):3,(D:6,E:6):2);"
               "tree b = ((1:4,2:1):1,C:5); tree c = ((1:4; end;");
    write_text("own.nwk", "((A:1,B:1):1,C:2);(A:1,B:1);((A:2,B:2):1,C:3);");
    const char *tree = "((((A:4,B:4):1,C:5):3,(D:6,E:6):2):1,Out:9);";
    write_text("sample.nwk", format_text("%s%s%s%s", tree, tree, tree, tree));
    write_text("own.csv", "lambda\n1\n2\n3\n");
    write_text("truth.csv", "tree,species,lambda,mu\n1,6,0.2,0.1\n2,5,0.2,0.1\n3,5,0.2,0.1\n");
}

static phylonn_status run_in(faulty_host *h, int64_t job, int64_t threads)
{
    phylonn_context *own;
    RETURN_IF_FAILED(
        phylonn_context_create(&(phylonn_allocator){host_allocate, host_release, h}, &own));
    phylonn_context_set_threads(own, threads);
    phylonn_context_set_progress(own, host_poll, h);
    phylonn_status status = jobs[job](own);
    phylonn_context_free(own);
    assert_int_equal(h->live_blocks, 0);
    return status;
}

TEST(any_failed_allocation_is_reported_and_leaks_nothing)
{
    write_inputs();
    for (int64_t job = 0; job < COUNT_OF(jobs); job++) {
        faulty_host whole = {0};
        assert_ok(run_in(&whole, job, 1));
        for (int64_t n = 1; n <= whole.allocations; n++)
            if (run_in(&(faulty_host){.failing_allocation = n}, job, 1) != PHYLONN_ERR_MEMORY)
                FAIL("job %d hid the failure of allocation %d", (int)job, (int)n);
    }
}

TEST(a_call_can_be_cancelled_at_any_stage_and_leaks_nothing)
{
    write_inputs();
    for (int64_t job = 0; job < COUNT_OF(jobs); job++) {
        for (int64_t n = 1;; n += 1 + n / 16) {
            faulty_host h = {.cancelling_poll = n};
            phylonn_status status = run_in(&h, job, 1 + n % 3);
            assert_fails(status, h.polls >= n ? PHYLONN_ERR_CANCELLED : PHYLONN_OK, "");
            if (status == PHYLONN_OK) break;
        }
    }
}

TEST(a_forked_child_can_go_on_using_the_context)
{
    assert_ok(simulate_and_estimate(ctx));
    pid_t child = fork();
    if (child == 0) _exit((int)simulate_and_estimate(ctx));
    int code = -1;
    assert_int_equal(waitpid(child, &code, 0), child);
    assert_int_equal(code, 0);
}

TEST(null_arguments_are_errors)
{
    phylonn_table *table;
    phylonn_tree *tree;
    assert_int_equal(phylonn_devices(NULL, &table), PHYLONN_ERR_ARGUMENT);
    assert_fails(phylonn_tree_parse(ctx, NULL, &tree), PHYLONN_ERR_ARGUMENT, "phylonn_tree_parse");
    assert_fails(phylonn_estimate(ctx, (const phylonn_tree *[]){NULL}, 1, NULL, &table),
                 PHYLONN_ERR_ARGUMENT, "tree 1 is NULL");
    assert_null(table);
}

/* The build makes this locale, whose decimal mark is a comma. */
TEST(the_hosts_locale_changes_nothing_and_is_left_alone)
{
    const char *text = "(((A:4.25,B:4.25):0.7500000000000001,C:5):3,(D:6,E:6):2.00001):1e-30;\n";
    const char *before = table_as(estimate_tree(parse(text), NULL), PHYLONN_CSV);
    phylonn_train_options options = tiny_training();
    phylonn_estimator *network;
    assert_non_null(setlocale(LC_ALL, "de_DE.UTF-8"));
    assert_string_equal(table_as(estimate_tree(parse(text), NULL), PHYLONN_CSV), before);
    assert_string_equal(newick_of(parse(text)), text);
    assert_ok(phylonn_train(ctx, model_named("bd", NULL), &options, &network));
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_non_null(setlocale(LC_ALL, "C"));
    const text_buffer *bytes = saved_bytes(keep_estimator(network));
    assert_ok(phylonn_estimator_load_memory(ctx, bytes->data, (size_t)bytes->length, &network));
    assert_contains(saved_bytes(keep_estimator(network))->data + 8, "\"learning_rate\":\"0.002\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(any_failed_allocation_is_reported_and_leaks_nothing),
        CASE(a_call_can_be_cancelled_at_any_stage_and_leaks_nothing),
        CASE(a_forked_child_can_go_on_using_the_context),
        CASE(null_arguments_are_errors),
        CASE(the_hosts_locale_changes_nothing_and_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
