/* Models that the library does not have: from a callback, and from trees with a table. */
#include "core/random.h"
#include "support/support.h"

#include <pthread.h>

enum { SPLITS = 30 };

typedef struct host {
    pthread_t thread;
    bool is_thread_safe;
    double age_factor;
    phylonn_status status;
} host;

/* Splits fall at an exponential distance from the present; `tilt` has no effect. */
static phylonn_status simulate_ages(phylonn_context *own, void *user, const double *parameters,
                                    double age, uint64_t seed, phylonn_tree **out)
{
    const host *h = user;
    if (!h->is_thread_safe && !pthread_equal(h->thread, pthread_self())) return PHYLONN_ERR_DEVICE;
    random_stream random = random_open(seed, RANDOM_SIMULATION, 0);
    if (h->status != PHYLONN_OK || random_uniform(&random) < 0.3) return h->status;
    double ages[SPLITS] = {age * h->age_factor};
    for (int i = 1; i < SPLITS; i++)
        ages[i] = fmin(age, -log(random_uniform(&random)) / parameters[0]);
    return phylonn_tree_from_times(own, SPLITS, ages, out);
}

static phylonn_model_options describe_model(host *h)
{
    phylonn_model_options options;
    phylonn_model_options_init(&options, sizeof options);
    options.name = "decay";
    options.ranges = "Pace=0.2:5:log, tilt=-2:-1";
    options.rates = "pace";
    options.age = 20;
    options.simulate = simulate_ages;
    options.user = h;
    options.thread_safe = h->is_thread_safe;
    return options;
}

static phylonn_train_options quick_training(void)
{
    phylonn_train_options options = tiny_training();
    options.prior = NULL;
    options.count = 4000;
    options.epochs = 6;
    options.batch = 64;
    options.scale_free = 1;
    return options;
}

static phylonn_status train_callback(host h, phylonn_estimator **network)
{
    phylonn_model_options definition = describe_model(&h);
    phylonn_train_options options = quick_training();
    phylonn_model *model;
    assert_ok(phylonn_model_define(ctx, &definition, &model));
    phylonn_status status = phylonn_train(ctx, model, &options, network);
    phylonn_model_free(model);
    return status;
}

static phylonn_dataset *simulate_callback(double age, int64_t count)
{
    host h = {pthread_self(), false, 1, PHYLONN_OK};
    phylonn_model_options definition = describe_model(&h);
    phylonn_simulate_options options = simulate_options(NULL, count);
    options.age = age;
    options.seed = (uint64_t)count;
    phylonn_model *model;
    phylonn_dataset *trees;
    assert_ok(phylonn_model_define(ctx, &definition, &model));
    assert_ok(phylonn_simulate(ctx, model, &options, &trees));
    phylonn_model_free(model);
    return trees;
}

/* On trees in another unit, after saving and loading. */
static void assert_learnt(const phylonn_estimator *network)
{
    const text_buffer *bytes = saved_bytes(network);
    phylonn_estimator *loaded;
    assert_ok(phylonn_estimator_load_memory(ctx, bytes->data, (size_t)bytes->length, &loaded));
    phylonn_estimate_options options = estimate_options(NULL);
    options.network = keep_estimator(loaded);
    phylonn_dataset *trees = simulate_callback(500, 500);
    phylonn_table *scores;
    assert_ok(phylonn_evaluate(ctx, open_dataset(trees), phylonn_dataset_truth(trees), &options,
                               &scores));
    int64_t pace = row_where(keep_table(scores), 0, "parameter", "Pace"),
            tilt = row_where(scores, 0, "parameter", "tilt");
    /* 29 ages fix it to about 0.15; the prior alone, to 0.8. */
    assert_true(number_at(scores, pace, "log_mae") < 0.2);
    assert_near(number_at(scores, pace, "coverage"), 0.95, 0.04);
    assert_near(number_at(scores, tilt, "coverage"), 0.95, 0.04);
    const phylonn_table *rows = estimate_tree(phylonn_dataset_trees(trees)[0], &options);
    assert_near(number_at(rows, 1, "estimate"), -1.5, 0.2);
    assert_string_equal(text_at(rows, 1, "status"), "weak");
    phylonn_dataset_free(trees);
}

TEST(a_callback_runs_on_the_calling_thread_unless_it_is_thread_safe)
{
    phylonn_estimator *networks[2];
    assert_ok(phylonn_context_set_threads(ctx, 3));
    for (int i = 0; i < 2; i++)
        assert_ok(train_callback((host){pthread_self(), i, 1, PHYLONN_OK}, &networks[i]));
    assert_same_bytes(saved_bytes(keep_estimator(networks[0])),
                      saved_bytes(keep_estimator(networks[1])));
    assert_learnt(networks[0]);
}

TEST(a_faulty_callback_or_definition_is_explained)
{
    phylonn_estimator *network;
    assert_fails(train_callback((host){pthread_self(), true, 2, PHYLONN_OK}, &network),
                 PHYLONN_ERR_FORMAT, "crown age of 40, not 20");
    assert_fails(train_callback((host){pthread_self(), true, 1, PHYLONN_ERR_IO}, &network),
                 PHYLONN_ERR_IO, "the simulator of decay failed");
    const char *cases[][3] = {{"a=0:1,A=0:2", "none", "two parameters"},
                              {"tips=0:1", "none", "cannot be called tips"},
                              {"a\xC3=0:1", "none", "bytes of UTF-8"},
                              {"=0:1", "none", "cannot be a name"},
                              {"a=0:1", "b", "unknown parameter 'b'"},
                              {"a=-1:1:log", "a", "a log range must be above 0"}};
    for (int64_t i = 0; i < COUNT_OF(cases); i++) {
        phylonn_model_options definition = describe_model(&(host){0});
        phylonn_model *model;
        definition.ranges = cases[i][0];
        definition.rates = cases[i][1];
        assert_fails(phylonn_model_define(ctx, &definition, &model), PHYLONN_ERR_ARGUMENT,
                     cases[i][2]);
    }
}

TEST(trees_with_a_table_train_once_the_rates_are_named)
{
    phylonn_dataset *trees = simulate_callback(3, 4400);
    phylonn_train_options options = quick_training();
    options.count = PHYLONN_PRESET;
    phylonn_truth_options columns;
    phylonn_truth_options_init(&columns, sizeof columns);
    phylonn_estimator *network;
    const phylonn_table *truth = phylonn_dataset_truth(trees);
    assert_fails(phylonn_train_trees(ctx, open_dataset(trees), truth, &columns, &options, &network),
                 PHYLONN_ERR_ARGUMENT, "is Pace per unit of time?");
    columns.rates = "Pace";
    assert_ok(phylonn_train_trees(ctx, open_dataset(trees), truth, &columns, &options, &network));
    assert_learnt(keep_estimator(network));
    phylonn_dataset_free(trees);
}

static const char *status_at_age(const phylonn_estimator *network, double age)
{
    phylonn_estimate_options options = estimate_options(NULL);
    options.network = network;
    phylonn_dataset *trees = simulate_callback(age, 1);
    const phylonn_table *rows = estimate_tree(phylonn_dataset_trees(trees)[0], &options);
    phylonn_dataset_free(trees);
    return format_text("%s: %s", text_at(rows, 1, "status"), text_at(rows, 1, "note"));
}

/* The simulator runs at the age 20, whatever the default age of the training options is. */
TEST(a_simulators_network_answers_only_at_the_simulators_age)
{
    host h = {pthread_self(), true, 1, PHYLONN_OK};
    phylonn_model_options definition = describe_model(&h);
    phylonn_train_options options = quick_training();
    options.scale_free = 0;
    phylonn_model *model;
    phylonn_estimator *network;
    assert_ok(phylonn_model_define(ctx, &definition, &model));
    assert_ok(phylonn_train(ctx, model, &options, &network));
    phylonn_model_free(model);
    assert_contains(status_at_age(keep_estimator(network), 20), "weak: ");
    assert_contains(
        status_at_age(network, 10),
        "out_of_range: the crown age is 10, and this network was trained only on trees of age 20;");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_callback_runs_on_the_calling_thread_unless_it_is_thread_safe),
        CASE(a_faulty_callback_or_definition_is_explained),
        CASE(trees_with_a_table_train_once_the_rates_are_named),
        CASE(a_simulators_network_answers_only_at_the_simulators_age),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
