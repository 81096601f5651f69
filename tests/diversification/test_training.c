/* Ensembles, heads, presets and checkpoints, through the public interface. */
#include "core/input.h"
#include "diversification/dataset/store.h"
#include "diversification/methods/network/estimator.h"
#include "support/support.h"

#include <unistd.h>

static const char ladder[] = "((((A:1,B:1):1,C:2):3,(D:4,E:4):1):3,((F:2,G:2):4,H:6):2);";

static const phylonn_table *answer(const phylonn_estimator *network, const phylonn_tree *tree)
{
    phylonn_estimate_options options = estimate_options(NULL);
    options.network = network;
    options.method = "nn";
    return estimate_tree(tree, &options);
}

static double lambda_of(const phylonn_estimator *network, const char *newick)
{
    return number_at(answer(network, parse(newick)), 0, "estimate");
}

TEST(a_bag_combines_the_networks_that_its_members_would_be_alone)
{
    const char *names[] = {"gnn", "dnn", "lstm", "bag-mean", "bag-median", "bag-min", "bag-max"};
    double got[COUNT_OF(names)];
    for (int64_t i = 0; i < COUNT_OF(names); i++) {
        phylonn_train_options options = tiny_ensemble(names[i]);
        got[i] = lambda_of(train("bd", &options), ladder);
    }
    double low = fmin(got[0], fmin(got[1], got[2])), high = fmax(got[0], fmax(got[1], got[2]));
    assert_true(high - low > 1e-4);
    assert_near(got[3], (got[0] + got[1] + got[2]) / 3, 1e-7);
    assert_near(got[4], got[0] + got[1] + got[2] - low - high, 1e-7);
    assert_near(got[5], low, 1e-7);
    assert_near(got[6], high, 1e-7);
}

TEST(a_boosts_last_validation_loss_is_that_of_its_summed_answer)
{
    phylonn_simulate_options source = simulate_options(NULL, 200);
    source.prior = "paper";
    source.ranges = "lambda=0.2:0.4";
    const phylonn_dataset *trees = simulate("bd", &source);
    phylonn_train_options options = tiny_ensemble("boost-bt-ss");
    options.prior = options.ranges = NULL;
    options.huber_delta = 1000;
    phylonn_truth_options columns;
    phylonn_truth_options_init(&columns, sizeof columns);
    columns.parameters = "mu";
    phylonn_estimator *network;
    assert_ok(phylonn_train_trees(ctx, open_dataset(trees), phylonn_dataset_truth(trees), &columns,
                                  &options, &network));
    double loss = 0;
    keep_estimator(network)->typical->limit = INFINITY;
    example_store order = {.places = test_memory(200, sizeof(example_place)), .count = 200};
    for (int64_t i = 0; i < 200; i++) order.places[i].offset = i;
    store_shuffle(&order, options.seed);
    for (int64_t place = 180; place < 200; place++) {
        int64_t i = order.places[place].offset;
        double error = number_at(answer(network, phylonn_dataset_trees(trees)[i]), 0, "estimate") /
                       number_at(phylonn_dataset_truth(trees), i, "mu");
        double truth = 10 * number_at(phylonn_dataset_truth(trees), i, "mu");
        error = network->head.prior.axes[0].scale == SCALE_LOG ? log(error) : (error - 1) * truth;
        loss += 0.5 * pow(error / network->targets.scale[0], 2) / 20;
    }
    assert_near(loss / metadata_number(network->metadata, "dnn.validation_loss"), 1, 1e-3);
}

TEST(an_answer_ignores_child_order_names_and_neighbours_and_follows_the_time_unit)
{
    phylonn_train_options options = tiny_ensemble("stack");
    options.head = "posterior";
    const phylonn_estimator *network = train("bd", &options);
    double lambda = lambda_of(network, ladder);
    assert_true(lambda > number_at(answer(network, parse(ladder)), 0, "lower"));
    assert_near(lambda_of(network, "((a:6,(b:2,c:2):4):2,((d:4,e:4):1,(f:2,(g:1,h:1):1):3):3);"),
                lambda, 0);
    assert_near(
        lambda_of(network, "((((A:3,B:3):3,C:6):9,(D:12,E:12):3):9,((F:6,G:6):12,H:18):6);") /
            lambda,
        1.0 / 3, 1e-6);
    phylonn_estimate_options use = estimate_options(NULL);
    options = tiny_ensemble("lstm");
    use.network = train("bd", &options);
    const char *many = format_text("((A:1,B:1):1,C:2);%s(((A:1,B:1):1,C:2):1,D:3);", ladder);
    assert_near(
        number_at(estimate_stream(open_file(write_text("many.nwk", many)), &use), 4, "estimate"),
        lambda_of(use.network, ladder), 0);
}

TEST(a_network_that_reads_shape_refuses_branching_times_alone)
{
    phylonn_tree *times;
    assert_ok(phylonn_tree_from_times(ctx, 7, (const double[]){8, 6, 5, 4, 2, 2, 1}, &times));
    phylonn_train_options options = tiny_ensemble("gnn");
    assert_contains(text_at(answer(train("bd", &options), keep_tree(times)), 0, "note"),
                    "needs the tree's shape");
    options.architecture = "lstm";
    const phylonn_estimator *network = train("bd", &options);
    assert_near(number_at(answer(network, times), 0, "estimate"), lambda_of(network, ladder), 0);
}

TEST(the_wide_prior_teaches_a_network_about_missing_species)
{
    phylonn_train_options options = tiny_ensemble("gnn");
    options.prior = "wide";
    phylonn_estimate_options use = estimate_options(NULL);
    use.network = train("bd", &options);
    use.species = 16;
    assert_true(fabs(number_at(estimate_tree(parse(ladder), &use), 0, "estimate") -
                     lambda_of(use.network, ladder)) > 1e-4);
}

TEST(the_gnn_learns_extinction_from_extinct_tips)
{
    phylonn_train_options options = tiny_ensemble("gnn");
    options.tree = "complete";
    options.ranges = "lambda=0.3:0.3,mu=0:0.25";
    options.width = 16;
    options.count = 2000;
    options.epochs = 5;
    phylonn_estimate_options use = estimate_options(NULL);
    use.network = train("bd", &options);
    double means[2] = {0};
    for (int i = 0; i < 2; i++) {
        phylonn_simulate_options source =
            simulate_options(i ? "lambda=0.3,mu=0.22" : "lambda=0.3,mu=0.02", 50);
        source.tree = "complete";
        const phylonn_table *rows = estimate_stream(open_dataset(simulate("bd", &source)), &use);
        double used = 0;
        for (int64_t row = 1; row < 200; row += 4) {
            if (isnan(number_at(rows, row, "estimate"))) continue;
            means[i] += number_at(rows, row, "estimate");
            used++;
        }
        assert_true(used >= 40);
        means[i] /= used;
    }
    assert_true(means[1] - means[0] > 0.1);
    phylonn_estimator *network;
    options.architecture = "boost-bt";
    assert_fails(phylonn_train(ctx, model_named("bd", NULL), &options, &network),
                 PHYLONN_ERR_ARGUMENT, "only the architecture gnn");
}

TEST(the_paper_preset_has_the_published_sizes)
{
    phylonn_train_options options;
    phylonn_train_options_init(&options, sizeof options);
    options.architecture = "boost-bt";
    options.preset = "paper";
    network_design design;
    assert_ok(design_from_options(ctx, &options, &design));
    design.values[POOLED_NODES] = 2147;
    phylonn_estimator *network;
    assert_ok(estimator_create(ctx, model_named("ddd", NULL),
                               &model_named("ddd", NULL)->priors[PRIOR_PAPER], &design, &network));
    int64_t counts[2] = {0};
    for (int m = 0; m < 2; m++) {
        const parameter_set *set = &network->members[m].parameters;
        for (const parameter *entry = set->entries; entry < set->entries + set->count; entry++)
            counts[m] += entry->is_statistic ? 0 : entry->rows * entry->columns;
    }
    assert_int_equal(counts[0], 633379);
    assert_int_equal(counts[1], 152451);
    assert_int_equal(keep_estimator(network)->members[0].gnn.modules[GNN1_POOL].outputs, 793);
}

static int stop_after_epochs(void *user, const phylonn_progress *progress)
{
    int64_t *counts = user; /* epochs left, and the last one seen */
    counts[0] -= progress->epoch && progress->epoch != counts[1];
    counts[1] = progress->epoch;
    return counts[0] <= 0;
}

static void train_for_epochs(const phylonn_train_options *options, int64_t epochs)
{
    int64_t counts[2] = {epochs, 0};
    phylonn_estimator *network;
    phylonn_context_set_progress(ctx, stop_after_epochs, counts);
    assert_fails(phylonn_train(ctx, model_named("bd", NULL), options, &network),
                 PHYLONN_ERR_CANCELLED, "");
    phylonn_context_set_progress(ctx, NULL, NULL);
}

static phylonn_train_options resumable(const char *architecture_name)
{
    phylonn_train_options options = tiny_ensemble(architecture_name);
    options.dropout = 0.2;
    options.epochs = 3;
    options.checkpoint = "run.checkpoint";
    options.resume = 1;
    return options;
}

TEST(a_run_stopped_after_any_epoch_resumes_to_the_same_bytes_on_other_threads)
{
    const char *names[] = {"ltt", "boost-ss-bt"};
    for (int64_t i = 0; i < COUNT_OF(names); i++) {
        phylonn_train_options options = resumable(names[i]);
        assert_ok(phylonn_context_set_threads(ctx, 1));
        const text_buffer *unbroken = saved_bytes(train("bd", &options));
        assert_ok(phylonn_context_set_threads(ctx, 3));
        for (int64_t epochs = 1; epochs <= (i ? 9 : 3); epochs++) {
            assert_int_equal(unlink(options.checkpoint), 0);
            train_for_epochs(&options, epochs);
            assert_int_equal(access(options.checkpoint, F_OK), 0);
            assert_same_bytes(saved_bytes(train("bd", &options)), unbroken);
        }
        assert_int_equal(unlink(options.checkpoint), 0);
    }
}

TEST(a_checkpoint_of_another_run_is_neither_used_nor_lost)
{
    phylonn_train_options options = resumable("lstm"), other = options;
    phylonn_estimator *network;
    const phylonn_model *model = model_named("bd", NULL);
    train_for_epochs(&options, 1);
    other.lstm_width = 7;
    assert_fails(phylonn_train(ctx, model, &other, &network), PHYLONN_ERR_ARGUMENT,
                 "lstm_width is 6, not 7");
    other.resume = 0;
    assert_fails(phylonn_train(ctx, model, &other, &network), PHYLONN_ERR_ARGUMENT,
                 "resume it, or delete the file");
    assert_fails(phylonn_estimator_load(ctx, options.checkpoint, &network), PHYLONN_ERR_FORMAT,
                 "this is a checkpoint");
    assert_int_equal(truncate(options.checkpoint, 12000), 0);
    assert_fails(phylonn_train(ctx, model, &options, &network), PHYLONN_ERR_FORMAT,
                 "run.checkpoint: ");
}

static void restore_checkpoint(const char *fixture, const char *path)
{
    text_buffer bytes = {0};
    assert_ok(input_read_all(ctx, fixture, false, 1 << 20, &bytes));
    write_bytes(path, bytes.data, (size_t)bytes.length);
    text_release(&bytes);
}

/* The losses are those with which the release finished these runs. They are training losses,
 * because with so few trees the validation loss magnifies the rounding of each build. */
TEST(a_checkpoint_of_format_1_goes_on_under_the_prior_that_pbd_had_then)
{
    const char *models[] = {"pbd", "mixed"};
    const double losses[] = {6.9105731, 1.3497861};
    for (int i = 0; i < COUNT_OF(models); i++) {
        phylonn_train_options options;
        phylonn_train_options_init(&options, sizeof options);
        options.count = 100;
        options.width = 4;
        options.depth = 1;
        options.components = i == 0 ? 1 : options.components;
        options.epochs = 40;
        options.patience = 0;
        options.seed = 1;
        options.resume = 1;
        options.checkpoint = "run.checkpoint";
        restore_checkpoint(format_text(TEST_DATA "/format-1-%s.checkpoint.gz", models[i]),
                           options.checkpoint);
        /* The second run resumes from the file that the first has rewritten. */
        for (int run = 0; run < 2; run++)
            assert_near(metadata_number(train(models[i], &options)->metadata, "training_loss"),
                        losses[i], 2e-4);
    }
}

TEST(a_checkpoint_of_format_1_resumes)
{
    phylonn_train_options options = resumable("boost-ss-bt");
    options.prior = options.ranges = NULL;
    restore_checkpoint(TEST_DATA "/format-1.checkpoint.gz", options.checkpoint);
    phylonn_estimator *network;
    phylonn_table *history;
    assert_ok(phylonn_train_dataset(ctx, TEST_DATA "/format-1.dataset.gz", &options, &network));
    assert_ok(phylonn_estimator_history(ctx, keep_estimator(network), &history));
    const phylonn_table *want = read_table(TEST_DATA "/format-1-history.csv");
    assert_int_equal(phylonn_table_rows(keep_table(history)), 9);
    for (int64_t row = 0; row < 9; row++)
        assert_near(number_at(history, row, "validation_loss") /
                        number_at(want, row, "validation_loss"),
                    1, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_bag_combines_the_networks_that_its_members_would_be_alone),
        CASE(a_boosts_last_validation_loss_is_that_of_its_summed_answer),
        CASE(an_answer_ignores_child_order_names_and_neighbours_and_follows_the_time_unit),
        CASE(a_network_that_reads_shape_refuses_branching_times_alone),
        CASE(the_wide_prior_teaches_a_network_about_missing_species),
        CASE(the_gnn_learns_extinction_from_extinct_tips),
        CASE(the_paper_preset_has_the_published_sizes),
        CASE(a_run_stopped_after_any_epoch_resumes_to_the_same_bytes_on_other_threads),
        CASE(a_checkpoint_of_another_run_is_neither_used_nor_lost),
        CASE(a_checkpoint_of_format_1_resumes),
        CASE(a_checkpoint_of_format_1_goes_on_under_the_prior_that_pbd_had_then),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
