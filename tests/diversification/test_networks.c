/* Whole networks on the tape: their gradients, and the tuned kernels against the reference. */
#include "diversification/methods/network/network.h"
#include "nn/losses.h"
#include "support/far_device.h"
#include "support/support.h"

enum { OUTPUTS = 3, MOST_TREES = 64 };

typedef struct test_network {
    neural_net net;
    example examples[MOST_TREES];
    feature_scaling statistics;
    int64_t count;
} test_network;

/* A stack, so that it holds every operation. */
static test_network *make_network(phylonn_train_options options, const char *at, int64_t count)
{
    test_network *run = test_memory(1, sizeof *run);
    network_design design;
    options.architecture = "stack";
    assert_ok(design_from_options(ctx, &options, &design));
    design.values[POOLED_NODES] = 20;
    assert_ok(network_create(ctx, &design, design_encoders(&design),
                             (network_ends){0, OUTPUTS, {.sampling = true}}, &run->net));
    parameters_randomise(&run->net.parameters, 1);
    run->net.gnn.losses.padded_nodes = 40;
    run->statistics.count = STATISTIC_COUNT;
    for (int j = 0; j < STATISTIC_COUNT; j++) run->statistics.scale[j] = 0.3F;

    phylonn_simulate_options source = simulate_options(at, count);
    const phylonn_tree *const *trees = phylonn_dataset_trees(simulate("bd", &source));
    const example_layout layout = {PART_STATISTICS | PART_TREE, 0};
    example_builder builder = {0};
    chronogram dated = {0};
    for (; run->count < count; run->count++) {
        text_buffer bytes = {0};
        const tree_requirements required = {.tolerance = DEFAULT_TOLERANCE, .min_tips = 2};
        assert_ok(chronogram_fill(ctx, trees[run->count], required, &dated));
        example_origin origin = {
            .tree = trees[run->count], .dated = &dated, .species = dated.tips + 3};
        assert_ok(example_build(ctx, &builder, layout, &origin, &bytes));
        run->examples[run->count] = example_view(
            layout, memcpy(test_memory(bytes.length, 1), bytes.data, (size_t)bytes.length));
        text_release(&bytes);
    }
    example_builder_release(&builder);
    chronogram_release(&dated);
    return run;
}

static phylonn_train_options sized(int64_t width, int64_t depth)
{
    phylonn_train_options options = tiny_training();
    options.width = options.readout_width = width;
    options.depth = depth;
    options.dropout = 0.25;
    options.link_weight = 50;
    options.entropy_weight = 0.1;
    return options;
}

/* One training pass, with the same dropout every time. Gives the gradients; then the loss. */
static const float *training_pass(const test_network *run, thread_team *team)
{
    const parameter_set *set = &run->net.parameters;
    size_t bytes = (size_t)set->size * sizeof(float);
    tape t = {.team = team, .random = random_open(1, RANDOM_DROPOUT, 0)};
    assert_ok(tape_open(ctx, true, &t));
    float *space = device_allocate(ctx, &t.dev, 2 * bytes),
          *result = test_memory(set->size + 1, sizeof *result);
    device_upload(&t.dev, space, set->values, bytes);
    tape_begin(ctx, &t, set, space, space + set->size, 1);
    example_batch batch = {run->examples, run->count, NULL, &run->statistics, NULL};
    tensor *outputs = network_forward(&t, &run->net, &batch);
    huber_loss(&t, outputs,
               tape_input(&t, random_floats(run->count * OUTPUTS, 1, 2), run->count, OUTPUTS), 10);
    double loss;
    assert_ok(tape_finish(&t, &loss));
    assert_ok(device_download(ctx, &t.dev, result, space + set->size, bytes));
    result[set->size] = (float)loss;
    device_release(&t.dev, space);
    tape_close(&t);
    return result;
}

static double norm_of(const float *values, const float *less, int64_t count)
{
    double squares = 0;
    for (int64_t i = 0; i < count; i++) squares += pow(values[i] - (less ? less[i] : 0), 2);
    return sqrt(squares);
}

/* Along each tensor's own gradient, where a difference stands out from the rounding. */
TEST(each_tensors_gradient_matches_finite_differences)
{
    ctx->kernels = &reference_kernels;
    for (int64_t depth = 1; depth <= 3; depth += 2) {
        test_network *run = make_network(sized(8, depth), "lambda=0.25,mu=0.1", 6);
        parameter_set *set = &run->net.parameters;
        const float *gradients = training_pass(run, NULL);
        for (const parameter *entry = set->entries; entry < set->entries + set->count; entry++) {
            int64_t count = entry->rows * entry->columns;
            const float *own = gradients + entry->offset;
            double slope = norm_of(own, NULL, count), losses[2], step = fmin(0.005, 2e-3 / slope);
            if (entry->is_statistic) continue;
            assert_true(slope > 0);
            float *values = set->values + entry->offset;
            const float *start =
                memcpy(test_memory(count, sizeof(float)), values, (size_t)count * sizeof(float));
            for (int side = 0; side < 3; side++) {
                for (int64_t i = 0; i < count; i++)
                    values[i] =
                        start[i] + (float)((side == 2 ? 0 : 1 - 2 * side) * step / slope) * own[i];
                if (side < 2) losses[side] = training_pass(run, NULL)[set->size];
            }
            if (!(fabs((losses[0] - losses[1]) / (2 * step) - slope) <= 0.02 * slope + 5e-5))
                FAIL("%s: %g by differences, not %g", entry->name,
                     (losses[0] - losses[1]) / (2 * step), slope);
        }
        parameters_release(set);
    }
}

static void assert_same_gradients(const parameter_set *set, const float *got, const float *want)
{
    double floor =
        1e-6 * norm_of(want + set->entries[0].offset, NULL, set->entries[0].columns) + 1e-5;
    assert_near(got[set->size] / want[set->size], 1, 1e-5);
    for (const parameter *entry = set->entries; entry < set->entries + set->count; entry++) {
        int64_t at = entry->offset, count = entry->rows * entry->columns;
        double error = norm_of(got + at, want + at, count), size = norm_of(want + at, NULL, count);
        if (!(error <= 1e-3 * size + floor))
            FAIL("%s: %s is off by %g of %g", ctx->kernels->name, entry->name, error, size);
    }
}

TEST(every_back_end_matches_the_reference_at_widths_around_the_vectors)
{
    const int64_t shapes[][3] = {
        {5, 6, 7}, {16, 2, 5}, {35, 2, 9}, {131, 2, 3}}; /* width, depth, trees */
    for (int64_t i = 0; i < COUNT_OF(shapes); i++) {
        test_network *run =
            make_network(sized(shapes[i][0], shapes[i][1]), "lambda=0.25,mu=0.1", shapes[i][2]);
        const float *want = NULL;
        ON_EVERY_BACK_END
        {
            const float *got = training_pass(run, NULL);
            assert_same_gradients(&run->net.parameters, got, want ? want : (want = got));
        }
        parameters_release(&run->net.parameters);
    }
}

/* Enough rows for several parts. A device with its own memory takes them in one. */
TEST(sharing_out_a_large_batch_changes_nothing)
{
    test_network *run = make_network(sized(24, 2), "lambda=0.32,mu=0", MOST_TREES);
    const parameter_set *set = &run->net.parameters;
    thread_team *team;
    assert_ok(phylonn_context_set_threads(ctx, 3));
    assert_ok(team_start(ctx, 3, &team));
    const float *alone = training_pass(run, NULL), *together = training_pass(run, team);
    team_stop(team);
    for (const parameter *entry = set->entries; entry < set->entries + set->count; entry++)
        assert_memory_equal(alone + entry->offset, together + entry->offset,
                            (size_t)(entry->rows * entry->columns) * sizeof *alone);
    ctx->kernels = &far_kernels;
    assert_same_gradients(set, alone, training_pass(run, NULL));
    parameters_release(&run->net.parameters);
}

TEST(dropout_keeps_the_mean_and_draws_afresh)
{
    enum { COUNT = 100000 };
    float *ones = test_memory(COUNT, sizeof *ones), gradient = 0;
    for (int i = 0; i < COUNT; i++) ones[i] = 1;
    tape t = {.random = random_open(1, RANDOM_DROPOUT, 0)};
    const parameter_set none = {0};
    assert_ok(tape_open(ctx, true, &t));
    tape_begin(ctx, &t, &none, NULL, &gradient, 1);
    tensor *x = tape_input(&t, ones, COUNT / 100, 100);
    const float *first = dropout(&t, x, 0.25)->data, *second = dropout(&t, x, 0.25)->data;
    double mean = 0, across_masks = 0, with_next = 0;
    for (int i = 0; i < COUNT; i++) {
        mean += first[i] / (double)COUNT;
        across_masks += first[i] * second[i] / (double)COUNT;
        with_next += first[i] * first[(i + 1) % COUNT] / (double)COUNT;
    }
    assert_near(mean, 1, 0.008);
    assert_near(across_masks, 1, 0.015);
    assert_near(with_next, 1, 0.015);
    assert_near(norm_of(first, NULL, COUNT), sqrt(COUNT / 0.75), 2);
    tape_begin(ctx, &t, &none, NULL, NULL, 1);
    x = tape_input(&t, ones, 1, 100);
    assert_ptr_equal(dropout(&t, x, 0.25), x);
    tape_close(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(each_tensors_gradient_matches_finite_differences),
        CASE(every_back_end_matches_the_reference_at_widths_around_the_vectors),
        CASE(sharing_out_a_large_batch_changes_nothing),
        CASE(dropout_keeps_the_mean_and_draws_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
