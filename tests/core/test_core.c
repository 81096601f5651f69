/* Numbers, random streams, options and threads. */
#include "core/number.h"
#include "core/random.h"
#include "math/numeric.h"
#include "run/pipeline.h"
#include "support/support.h"

TEST(numbers_read_and_print_as_libc_does)
{
    random_stream random = random_open(1, RANDOM_SIMULATION, 0);
    for (int i = 0; i < 100000; i++) {
        double value = (random_uniform(&random) - 0.5) * pow(10, 40 * random_uniform(&random) - 20),
               got;
        char text[64], digits[NUMBER_SIZE];
        (void)snprintf(text, sizeof text, i % 2 ? "%.*e" : "%.*f", i % 19, value);
        assert_int_equal(*number_scan(text, &got), '\0');
        assert_true(got == strtod(text, NULL));
        number_format(digits, value);
        assert_near(strtod(digits, NULL), value, 5.01e-12 * fabs(value));
        number_format_exact(digits, value);
        assert_true(strtod(digits, NULL) == value);
    }
}

TEST(only_decimal_numbers_are_numbers)
{
    const char *bad[] = {"", ".", "-", "e5", "1e", "0x10", "nan", "1 2", "1,5"};
    double value;
    for (int64_t i = 0; i < COUNT_OF(bad); i++) assert_false(number_parse(bad[i], &value));
    assert_true(number_parse(" 1E-002 ", &value));
    assert_near(value, 0.01, 0);
    assert_true(number_parse("1e99999999999999999999", &value));
    assert_true(isinf(value));
}

TEST(streams_start_from_philox_and_differ_by_seed_purpose_and_index)
{
    random_stream first = random_open(0, RANDOM_SIMULATION, 0);
    assert_int_equal(first.state[0], 0x6627e8d5e169c58dU); /* the published known answer */
    assert_int_not_equal(first.state[0],
                         random_open(UINT64_C(1) << 40, RANDOM_SIMULATION, 0).state[0]);
    assert_int_not_equal(first.state[0], random_open(0, RANDOM_TRAINING_TREES, 0).state[0]);
    assert_int_not_equal(first.state[0],
                         random_open(0, RANDOM_SIMULATION, UINT64_C(1) << 40).state[0]);
}

TEST(exponential_variates_follow_their_law_into_the_tail)
{
    enum { DRAWS = 4000000 };
    const double edges[] = {0.01, 0.06, 0.3, 1, 2.5, 5, 7.7, 9};
    double beyond[COUNT_OF(edges)] = {0};
    ziggurat table;
    ziggurat_init(&table);
    random_stream random = random_open(2, RANDOM_SIMULATION, 0);
    for (int i = 0; i < DRAWS; i++) {
        double x = random_exponential(&random, &table);
        for (int64_t e = 0; e < COUNT_OF(edges); e++) beyond[e] += x > edges[e];
    }
    for (int64_t e = 0; e < COUNT_OF(edges); e++) {
        double p = exp(-edges[e]);
        assert_near(beyond[e] / DRAWS, p, 4 * sqrt(p * (1 - p) / DRAWS));
    }
}

TEST(the_normal_quantile_inverts_the_distribution)
{
    for (int i = -80; i <= 50; i++)
        assert_near(normal_quantile(0.5 * erfc(-0.1 * i * M_SQRT1_2)), 0.1 * i, 1e-8);
}

TEST(older_options_take_defaults_and_uninitialised_ones_are_refused)
{
    phylonn_simulate_options options;
    memset(&options, 0xFF, sizeof options);
    phylonn_dataset *dataset;
    assert_fails(phylonn_simulate(ctx, model_named("bd", NULL), &options, &dataset),
                 PHYLONN_ERR_ARGUMENT, "not initialised");
    phylonn_simulate_options_init(&options, offsetof(phylonn_simulate_options, seed));
    options.count = 3;
    assert_int_equal(phylonn_dataset_count(simulate("bd", &options)), 3);
}

typedef struct counting {
    int64_t produced, consumed, failing_job;
} counting;

static phylonn_status produce(UNUSED phylonn_context *own, void *shared, void *job, bool *made)
{
    *(int64_t *)job = ((counting *)shared)->produced++;
    *made = *(int64_t *)job < 5000;
    return PHYLONN_OK;
}

static phylonn_status work(phylonn_context *own, void *shared, void *job, UNUSED void *scratch)
{
    int64_t number = *(int64_t *)job;
    *(int64_t *)job = -number;
    return number < ((counting *)shared)->failing_job
               ? PHYLONN_OK
               : ctx_fail(own, PHYLONN_ERR_LIMIT, "job %d", (int)number);
}

static phylonn_status consume(phylonn_context *own, void *shared, void *job)
{
    return *(int64_t *)job == -((counting *)shared)->consumed++
               ? PHYLONN_OK
               : ctx_fail(own, PHYLONN_ERR_FORMAT, "out of order");
}

TEST(a_pipeline_keeps_order_and_reports_its_first_failure)
{
    for (int64_t threads = 1; threads <= 7; threads += 3) {
        assert_ok(phylonn_context_set_threads(ctx, threads));
        counting counts = {.failing_job = INT64_MAX};
        pipeline stages = {&counts, sizeof(int64_t), 0, produce, work, consume, NULL, NULL};
        assert_ok(pipeline_run(ctx, &stages, INT64_MAX));
        assert_int_equal(counts.consumed, 5000);
        counts = (counting){.failing_job = 1234};
        assert_fails(pipeline_run(ctx, &stages, INT64_MAX), PHYLONN_ERR_LIMIT, "job 1234");
        assert_int_equal(counts.consumed, 1234);
    }
}

static void count_release(void *contents)
{
    ++**(int **)contents;
}

TEST(a_lazy_block_keeps_its_contents_until_it_is_opened_for_another_type)
{
    lazy_block block = {0};
    int releases = 0;
    assert_ok(lazy_block_open(ctx, &block, sizeof(int *), count_release));
    *(int **)block.contents = &releases;
    assert_ok(lazy_block_open(ctx, &block, sizeof(int *), count_release));
    assert_int_equal(releases, 0);
    assert_ok(lazy_block_open(ctx, &block, sizeof(int *), NULL));
    assert_int_equal(releases, 1);
    assert_null(*(int **)block.contents);
    lazy_block_release(&block);
    assert_null(block.contents);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(numbers_read_and_print_as_libc_does),
        CASE(only_decimal_numbers_are_numbers),
        CASE(streams_start_from_philox_and_differ_by_seed_purpose_and_index),
        CASE(exponential_variates_follow_their_law_into_the_tail),
        CASE(the_normal_quantile_inverts_the_distribution),
        CASE(older_options_take_defaults_and_uninitialised_ones_are_refused),
        CASE(a_pipeline_keeps_order_and_reports_its_first_failure),
        CASE(a_lazy_block_keeps_its_contents_until_it_is_opened_for_another_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
