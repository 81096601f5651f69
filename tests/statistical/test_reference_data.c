/* Checks against trees that are not ours to distribute. Without their folder, all are skipped. */
#include "diversification/methods/network/estimator.h"
#include "oracles/oracles.h"
#include "support/faulty_host.h"

static const char *shared;

static const char *shared_file(const char *folder, const char *name)
{
    return format_text("%s/%s/%s", shared, folder, name);
}

static const phylonn_tree *next_tree(phylonn_reader *reader)
{
    phylonn_tree *tree;
    assert_ok(phylonn_reader_next(ctx, reader, &tree));
    return keep_tree(tree);
}

TEST(check_reproduces_the_figures_of_files_from_dating_programs)
{
    const phylonn_table *want = read_table(shared_file("trees/wild", "expected.tsv"));
    assert_int_equal(phylonn_table_rows(want), 26);
    for (int64_t i = 0; i < 26; i++) {
        const phylonn_table *got = check_file(shared_file("trees/wild", text_at(want, i, "file")));
        const char *kind = text_at(want, i, "kind"), *note = text_at(got, 0, "note");
        assert_near((double)phylonn_table_rows(got), number_at(want, i, "trees"), 0);
        for (int64_t row = 0; row < phylonn_table_rows(got); row++)
            assert_true(number_at(got, row, "tips") > 0);
        assert_near(number_at(got, 0, "tips"), number_at(want, i, "tips"), 0);
        const char *status = strcmp(kind, "dated") == 0 ? "ok" : "repaired";
        if (strstr("nolengths phylogram fossil", kind)) status = "unusable";
        assert_string_equal(text_at(got, 0, "status"), status);
        if (strcmp(kind, "nolengths") == 0) {
            assert_contains(note, "no branch lengths");
            assert_true(isnan(number_at(got, 0, "crown_age")));
            assert_true(isnan(number_at(got, 0, "total_length")));
            continue;
        }
        if (strcmp(status, "unusable") == 0)
            assert_contains(note, number_at(got, 0, "tips") < 3 ? "2 tips" : kind);
        /* The table has the lengths as written, and this file's first tree has a clock rate. */
        const double rate =
            strcmp(text_at(want, i, "file"), "mrbayes_posterior_tipdated.t") == 0 ? 2.5e-3 : 1;
        assert_near(rate * number_at(got, 0, "crown_age") / number_at(want, i, "crown_age"), 1,
                    1e-9);
        assert_near(rate * number_at(got, 0, "total_length") / number_at(want, i, "total_length"),
                    1, 1e-9);
    }
}

static phylonn_reader *open_families(const phylonn_table *index)
{
    const char **paths = test_memory(218, sizeof *paths);
    for (int64_t i = 0; i < 218; i++)
        paths[i] = shared_file("trees/condamine", text_at(index, i, "file"));
    return open_files(paths, 218);
}

static void check_families(const char *model, int parameters, const char *recent)
{
    phylonn_estimate_options options = estimate_options(model);
    options.recent = recent;
    options.species_table = read_table(shared_file("trees/condamine", "index.tsv"));
    const phylonn_table *fast = estimate_stream(open_families(options.species_table), &options);
    options.method = "exact";
    options.level = 0.5;
    options.samples = 500;
    const phylonn_table *exact = estimate_stream(open_families(options.species_table), &options);
    int accepted = 0, within = 0;
    for (int64_t each = phylonn_table_rows(fast) / 218, first = 0; first < 218 * each;
         first += each) {
        bool is_within = true;
        for (int64_t row = first; row < first + parameters; row++) {
            double median = number_at(fast, row, "estimate");
            assert_true(isfinite(median));
            is_within &=
                median > number_at(exact, row, "lower") && median < number_at(exact, row, "upper");
        }
        if (strcmp(text_at(fast, first, "method"), "nn") != 0) continue;
        accepted++;
        within += is_within;
    }
    print_message(
        "%s, %s: the network accepts %d of 218; on %d its medians are within the exact quartiles\n",
        model, recent, accepted, within);
    assert_in_range(accepted, 208, 218);
    assert_true(within >= 0.95 * accepted);
}

TEST(real_families_all_get_numbers_and_the_networks_are_near_the_exact_ones)
{
    check_families("bd", 2, "auto");
    check_families("bd", 2, "none");
    check_families("tdbd", 3, "auto");
    check_families("tdbd", 3, "none");
    check_families("ddd", 3, "none");
}

TEST(trees_with_an_outgroup_or_too_many_species_get_the_exact_posterior)
{
    const char *paths[] = {shared_file("trees/condamine", "Bird_Picidae.nwk"),
                           shared_file("trees/wild", "treepl_salamanders.tre")};
    phylonn_estimate_options options = estimate_options("bd,ddd");
    options.recent = "none";
    const phylonn_table *rows = estimate_stream(open_files(paths, 2), &options);
    for (int64_t row = 0; row < 20; row++) {
        assert_string_equal(text_at(rows, row, "method"), "exact");
        assert_true(number_at(rows, row, "estimate") > 0);
    }
    assert_near(number_at(rows, 13, "estimate"), 0.12, 0.01);

    options = estimate_options("bd,ddd");
    options.sampling = 0.25;
    rows = estimate_stream(open_file(shared_file("trees/wild", "large_fishes_7824.tre")), &options);
    assert_string_equal(text_at(rows, 0, "status"), "inadequate");
    assert_true(number_at(rows, 0, "estimate") > 0);
    assert_contains(text_at(rows, 4, "note"), "would take about");
}

TEST(no_maximum_on_a_real_family_is_below_the_published_one)
{
    const phylonn_table *sheet =
        read_table(shared_file("reference/evonn", "condamine_estimates.csv"));
    phylonn_estimate_options options = estimate_options("bd,ddd");
    options.method = "mle";
    options.no_intervals = true;
    const phylonn_table *rows = estimate_stream(
        open_families(read_table(shared_file("trees/condamine", "index.tsv"))), &options);
    int compared = 0, higher = 0;
    for (int64_t i = 0; i < phylonn_table_rows(sheet); i++) {
        if (strcmp(text_at(sheet, i, "model"), "PBD") == 0) continue;
        const char *name =
            format_text("%s_%s.nwk", text_at(sheet, i, "group"), text_at(sheet, i, "family"));
        int64_t row = row_where(rows, 0, "file", shared_file("trees/condamine", name));
        row += strcmp(text_at(sheet, i, "model"), "DDD") == 0 ? 4 : 0;
        double gain =
            number_at(rows, row, "loglik") - number_at(sheet, i, "mle_loglik") +
            (number_at(rows, row, "tips") - 2) * log(number_at(rows, row, "crown_age") / 10);
        if (!(gain > -0.01)) FAIL("%s: lower by %g", name, -gain);
        assert_string_not_equal(text_at(rows, row, "status"), "unconverged");
        compared++;
        higher += gain > 0.01;
    }
    print_message("%d maxima are higher than the published ones by over 0.01\n", higher);
    assert_int_equal(compared, 2 * 218);
}

/* A set of trees with known parameters, and our estimates for it. */
typedef struct test_set {
    const char *trees;
    const phylonn_table *truth, *rows;
    int64_t count, rows_per_tree;
} test_set;

static test_set open_set_for(const char *architecture_name, const char *name, const char *model,
                             const char *prior)
{
    test_set set = {.trees = shared_file("reference/accuracy", format_text("%s.nwk.gz", name)),
                    .truth =
                        read_table(shared_file("reference/accuracy", format_text("%s.tsv", name)))};
    phylonn_estimate_options options = estimate_options(model);
    options.prior = prior;
    options.architecture = architecture_name;
    options.recent = "none";
    options.method = "nn";
    if (phylonn_table_find(set.truth, "species") >= 0) options.species_table = set.truth;
    set.rows = estimate_stream(open_file(set.trees), &options);
    set.count = phylonn_table_rows(set.truth);
    set.rows_per_tree = phylonn_table_rows(set.rows) / set.count;
    return set;
}

static test_set open_set(const char *name, const char *model, const char *prior)
{
    return open_set_for(NULL, name, model, prior);
}

/* Our error over a rival's, on the trees that we answer. */
static double error_ratio(const test_set *set, int64_t index, const double *rival, bool of_logs,
                          const char *label)
{
    const char *name = text_at(set->rows, index, "parameter");
    double errors[2] = {0}, used = 0, eligible = 0;
    for (int64_t i = 0; i < set->count; i++) {
        int64_t row = i * set->rows_per_tree + index;
        double truth = number_at(set->truth, i, name),
               values[] = {number_at(set->rows, row, "estimate"), rival[i]};
        eligible += !strstr(text_at(set->rows, row, "note"), "too small");
        if (isnan(values[0])) continue;
        used++;
        for (int k = 0; k < 2; k++)
            errors[k] += fabs(of_logs ? log(values[k] / truth) : values[k] - truth);
    }
    print_message("%-7s %s %.4g, %s %.4g: ratio %.3f on %.0f of %d trees\n", name,
                  of_logs ? "log error" : "error", errors[0] / used, label, errors[1] / used,
                  errors[0] / errors[1], used, (int)set->count);
    assert_true(used >= 0.98 * eligible);
    return errors[0] / errors[1];
}

static double ratio_to_column(const test_set *set, int64_t index, const char *rival, bool of_logs)
{
    const char *column = format_text("%s_%s", rival, text_at(set->rows, index, "parameter"));
    double *values = test_memory(set->count, sizeof *values);
    for (int64_t i = 0; i < set->count; i++) values[i] = number_at(set->truth, i, column);
    return error_ratio(set, index, values, of_logs, rival);
}

TEST(ddd_errors_beat_evonn_and_match_the_prototype)
{
    test_set sets[] = {open_set("ddd_paper", "ddd", "paper"), open_set("ddd_wide", "ddd", "wide")};
    double mean = 0;
    for (int i = 0; i < 6; i++) {
        if (i < 3) assert_true(ratio_to_column(&sets[0], i, "evonn", false) < 1);
        double ratio = ratio_to_column(&sets[i / 3], i % 3, "prototype", i >= 3);
        assert_true(ratio <= 1.07);
        mean += ratio / 6;
    }
    print_message("mean ratio to the prototype %.3f\n", mean);
    assert_true(mean <= 1.02);
}

TEST(bd_errors_match_the_exact_posterior)
{
    test_set set = open_set("bd_wide", "bd", "wide");
    double *medians = test_memory(2 * set.count, sizeof *medians);
    phylonn_reader *reader = open_file(set.trees);
    for (int64_t i = 0; i < set.count; i++) {
        double quartiles[2][3];
        bd_grid_posterior(next_tree(reader), (int64_t)number_at(set.truth, i, "species"),
                          quartiles);
        medians[i] = quartiles[0][1];
        medians[set.count + i] = quartiles[1][1];
    }
    for (int i = 0; i < 4; i++)
        assert_near(error_ratio(&set, i % 2, medians + i % 2 * set.count, i < 2, "grid"), 1, 0.03);
}

TEST(pbd_errors_beat_a_linear_regression_on_the_same_features)
{
    const char *sets[][2] = {{"pbd_paper", "paper"}, {"pbd_species", "wide"}};
    for (int c = 0; c < 2; c++) {
        test_set set = open_set(sets[c][0], "pbd", sets[c][1]);
        const regression *fit = fit_pbd_regression(sets[c][1]);
        double *predicted = test_memory(2 * set.count, sizeof *predicted);
        phylonn_reader *reader = open_file(set.trees);
        for (int64_t i = 0; i < set.count; i++) {
            double rates[2];
            predict_pbd(fit, next_tree(reader), rates);
            predicted[i] = rates[0];
            predicted[set.count + i] = rates[1];
        }
        assert_true(error_ratio(&set, 0, predicted, false, "regression") < 1);
        assert_true(error_ratio(&set, 2, predicted + set.count, false, "regression") < 1);
    }
}

static const char *evonn_file(const char *model, const char *part)
{
    return shared_file("reference/evonn", format_text("%s_%s.safetensors", model, part));
}

static phylonn_estimator *import_evonn(const char *model)
{
    phylonn_estimator *network;
    assert_ok(phylonn_import_evonn(ctx, evonn_file(model, "gnn"), evonn_file(model, "lstm"), model,
                                   &network));
    const text_buffer *bytes = saved_bytes(keep_estimator(network));
    assert_ok(phylonn_estimator_load_memory(ctx, bytes->data, (size_t)bytes->length, &network));
    return keep_estimator(network);
}

static void check_published_outputs(const char *model, const char *stage)
{
    phylonn_estimator *network = import_evonn(model);
    parameter_set *lstm_weights = &network->members[1].parameters;
    if (strcmp(stage, "gnn") == 0)
        memset(lstm_weights->values, 0, (size_t)lstm_weights->size * sizeof(float));
    phylonn_estimate_options options = estimate_options(NULL);
    options.network = network;
    const phylonn_table *want = read_table(shared_file("reference/evonn", "expected.tsv"));
    const phylonn_table *rows =
        estimate_stream(open_file(shared_file("reference/evonn", "trees.nwk")), &options);
    double worst[2] = {0};
    for (int64_t tree = 0, each = phylonn_table_rows(rows) / 20; tree < 20; tree++) {
        for (int64_t row = tree * each; row < tree * each + each / 2; row++) {
            const char *name = text_at(rows, row, "parameter");
            double expected = number_at(want, tree, format_text("%s_%s_%s", model, stage, name));
            bool is_k = strcmp(name, "K") == 0;
            assert_near(number_at(rows, row, "estimate"), expected, is_k ? 0.1 : 1e-4);
            worst[is_k] = fmax(worst[is_k], fabs(number_at(rows, row, "estimate") - expected));
            if (strcmp(text_at(rows, row, "status"), "inadequate") != 0 && !is_k)
                assert_string_equal(text_at(rows, row, "status"), expected > 0 ? "ok" : "boundary");
            assert_true(isnan(number_at(rows, row, "lower")));
            assert_true(isnan(number_at(rows, row, "upper")));
        }
    }
    print_message("%s %s: off by at most %.1g in a rate and %.1g in K\n", model, stage, worst[0],
                  worst[1]);
}

TEST(imported_weights_give_the_published_outputs_on_every_instruction_set)
{
    for (const kernel_table *const *table = runnable_kernels() + 1; (ctx->kernels = *table);
         table++)
        for (int i = 0; i < 4; i++)
            check_published_outputs(i % 2 ? "ddd" : "bd", i / 2 ? "boost" : "gnn");
}

TEST(imported_weights_use_the_trees_unit_and_order_and_take_any_size)
{
    phylonn_estimate_options options = estimate_options(NULL);
    options.network = import_evonn("ddd");
    const phylonn_table *rows[] = {
        estimate_tree(parse("(((A:4,B:4):1,C:5):3,D:8);"), &options),
        estimate_tree(parse("(((A:20,B:20):5,C:25):15,D:40);"), &options),
        estimate_tree(parse("(D:8,(C:5,(A:4,B:4):1):3);"), &options)};
    assert_near(number_at(rows[0], 0, "estimate") / number_at(rows[1], 0, "estimate"), 5, 1e-5);
    assert_near(number_at(rows[0], 2, "estimate"), number_at(rows[1], 2, "estimate"), 1e-3);
    assert_true(fabs(number_at(rows[0], 0, "estimate") - number_at(rows[2], 0, "estimate")) > 1e-4);
    phylonn_simulate_options large = simulate_options("lambda=4,mu=0.1,K=3000", 1);
    const phylonn_table *noted = estimate_stream(open_dataset(simulate("ddd", &large)), &options);
    assert_true(number_at(noted, 0, "tips") > 2500);
    assert_true(isfinite(number_at(noted, 0, "estimate")));
    assert_contains(text_at(noted, 0, "note"), "over 1,000 tips");

    phylonn_estimator *network;
    const char *first = evonn_file("bd", "gnn"), *second = evonn_file("bd", "lstm");
    assert_fails(phylonn_import_evonn(ctx, second, first, "bd", &network), PHYLONN_ERR_FORMAT,
                 "name the GNN's file, then");
    assert_fails(phylonn_import_evonn(ctx, first, second, "ddd", &network), PHYLONN_ERR_FORMAT,
                 "2 parameters, but ddd has 3");
}

TEST(the_compact_boost_bt_is_within_a_tenth_of_evonn)
{
    test_set set = open_set_for("boost-bt", "ddd_paper", "ddd", NULL);
    for (int i = 0; i < 3; i++) assert_true(ratio_to_column(&set, i, "evonn", false) <= 1.1);
}

static phylonn_status import_job(phylonn_context *own)
{
    phylonn_estimator *network;
    const phylonn_status status = phylonn_import_evonn(own, evonn_file("bd", "gnn"),
                                                       evonn_file("bd", "lstm"), "bd", &network);
    phylonn_estimator_free(network);
    return status;
}

TEST(the_import_survives_lack_of_memory)
{
    assert_true(assert_survives(import_job, HOST_SHORTAGE) > 2);
}

int main(int argc, char **argv)
{
    shared = reference_folder(argc, argv);
    const struct CMUnitTest tests[] = {
        CASE(the_import_survives_lack_of_memory),
        CASE(check_reproduces_the_figures_of_files_from_dating_programs),
        CASE(real_families_all_get_numbers_and_the_networks_are_near_the_exact_ones),
        CASE(trees_with_an_outgroup_or_too_many_species_get_the_exact_posterior),
        CASE(no_maximum_on_a_real_family_is_below_the_published_one),
        CASE(ddd_errors_beat_evonn_and_match_the_prototype),
        CASE(bd_errors_match_the_exact_posterior),
        CASE(pbd_errors_beat_a_linear_regression_on_the_same_features),
        CASE(imported_weights_give_the_published_outputs_on_every_instruction_set),
        CASE(imported_weights_use_the_trees_unit_and_order_and_take_any_size),
        CASE(the_compact_boost_bt_is_within_a_tenth_of_evonn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
