/* The tape, the optimiser and the training loop, on a network that knows no biology. */
#include "nn/linear.h"
#include "nn/losses.h"
#include "nn/trainer.h"
#include "support/far_device.h"
#include "support/support.h"

enum { INPUTS = 5, WIDTH = 7, SAMPLES = 400, HELD_OUT = 100 };

static const mixture_shape shape = {2, 3};

typedef struct toy {
    parameter_set parameters;
    linear_layer first, shared, last, unused;
    const float *inputs;
    float *targets;
} toy;

static toy make_toy(void)
{
    toy net = {.inputs = random_floats((int64_t)(SAMPLES + HELD_OUT) * INPUTS, 1, 1),
               .targets = random_floats((SAMPLES + HELD_OUT) * shape.dimensions, 0.2F, 2)};
    for (int64_t i = 0; i < (SAMPLES + HELD_OUT) * shape.dimensions; i++)
        net.targets[i] += net.inputs[i / shape.dimensions * INPUTS + i % shape.dimensions];
    parameter_set *set = &net.parameters;
    assert_ok(linear_declare(ctx, set, "first", INPUTS, WIDTH, 1, &net.first));
    assert_ok(linear_declare(ctx, set, "shared", WIDTH, WIDTH, 1, &net.shared));
    assert_ok(linear_declare(ctx, set, "last", WIDTH,
                             shape.components * mixture_component_width(shape), 1, &net.last));
    assert_ok(linear_declare(ctx, set, "unused", 2, 2, 1, &net.unused));
    assert_ok(parameters_allocate(ctx, set));
    parameters_randomise(set, 3);
    return net;
}

/* Uses a layer twice, a value three times, two losses on one output, and leaves a dead end. */
static void add_losses(tape *t, const void *shared, const int64_t *samples, int64_t count)
{
    const toy *net = shared;
    for (int64_t i = 0; i < count; i++) {
        tensor *x = linear_gelu(t, net->first,
                                tape_input(t, net->inputs + samples[i] * INPUTS, 1, INPUTS), NULL);
        tensor *y = linear_gelu(t, net->shared, linear_gelu(t, net->shared, x, x), x);
        tensor *outputs = linear(t, net->last, y);
        linear(t, net->shared, y);
        for (int repeat = 0; repeat < 2; repeat++)
            mixture_loss(
                t, outputs,
                tape_input(t, net->targets + samples[i] * shape.dimensions, 1, shape.dimensions),
                shape);
    }
}

static double loss_of(tape *t, const toy *net, float *gradients)
{
    double loss;
    tape_begin(ctx, t, &net->parameters, net->parameters.values, gradients, 1);
    add_losses(t, net, (const int64_t[]){0, 1, 2}, 3);
    assert_ok(tape_finish(t, &loss));
    return loss;
}

TEST(every_gradient_matches_finite_differences_on_every_back_end)
{
    for (const kernel_table *const *table = runnable_kernels(); *table; table++) {
        ctx->kernels = *table;
        toy net = make_toy();
        tape t = {0};
        assert_ok(tape_open(ctx, true, &t));
        float *gradients = random_floats(net.parameters.size, 100, 4); /* stale values must go */
        loss_of(&t, &net, gradients);
        for (const parameter *entry = net.parameters.entries;
             entry < net.parameters.entries + net.parameters.count; entry++) {
            for (int64_t i = entry->offset; i < entry->offset + entry->rows * entry->columns; i++) {
                const float step = 1.0F / 128, start = net.parameters.values[i];
                net.parameters.values[i] = start + step;
                double above = loss_of(&t, &net, NULL);
                net.parameters.values[i] = start - step;
                double slope = (above - loss_of(&t, &net, NULL)) / (2 * step);
                net.parameters.values[i] = start;
                assert_near(gradients[i], slope, 1e-3 * (1 + fabs(slope)));
            }
        }
        tape_close(&t);
        parameters_release(&net.parameters);
    }
}

TEST(adamw_follows_its_formula)
{
    const optimiser settings = {SCHEDULE_CONSTANT, 0.1, 0.5, 0.9, 0.999, 1e-8, 2};
    float weight = 1, mean = 0, variance = 0;
    const float gradients[] = {1, -8}; /* the second is clipped to -2 */
    for (int step = 0; step < 2; step++) {
        float square = gradients[step] * gradients[step];
        adamw_step update = optimiser_step(&settings, step, 2, &square, 1);
        reference_kernels.adamw(NULL, &weight, &mean, &variance, &gradients[step], 1, &update);
    }
    double second_move = (0.09 - 0.2) / 0.19 / sqrt((0.000999 + 0.004) / 0.001999);
    assert_near(weight, (0.95 - 0.1) * 0.95 - 0.1 * second_move, 1e-5);
}

TEST(schedules_rise_and_fall_as_named)
{
    optimiser settings = {.plan = SCHEDULE_ONE_CYCLE, .learning_rate = 2};
    assert_near(optimiser_rate(&settings, 0, 1000), 0.02, 1e-9);
    assert_near(optimiser_rate(&settings, 50, 1000), 2, 0.01);
    assert_near(optimiser_rate(&settings, 999, 1000), 0, 0.01);
    settings.plan = SCHEDULE_COSINE;
    assert_near(optimiser_rate(&settings, 0, 1000), 2, 1e-3);
    assert_near(optimiser_rate(&settings, 250, 1000), 1 + M_SQRT1_2, 0.01);
}

static training_task make_task(const toy *net, int64_t epochs)
{
    return (training_task){.training_count = SAMPLES,
                           .validation_count = HELD_OUT,
                           .add_losses = add_losses,
                           .shared = net,
                           .batch = 48,
                           .chunk = 10,
                           .epochs = epochs,
                           .seed = 1,
                           .settings = {SCHEDULE_CONSTANT, 0.02, 0.01, 0.9, 0.99, 1e-8, 2}};
}

static const float *trained(int64_t epochs, training_result *result, size_t *bytes)
{
    toy net = make_toy();
    training_task task = make_task(&net, epochs);
    training_state progress = {0};
    assert_ok(train_network(ctx, &task, &net.parameters, &progress));
    *result = progress.result;
    *bytes = (size_t)net.parameters.size * sizeof(float);
    const float *weights = memcpy(test_memory(1, *bytes), net.parameters.values, *bytes);
    parameters_release(&net.parameters);
    return weights;
}

TEST(training_learns_and_gives_the_same_bytes_at_any_thread_count)
{
    training_result result;
    size_t bytes;
    assert_ok(phylonn_context_set_threads(ctx, 1));
    const float *alone = trained(15, &result, &bytes);
    /* Two losses of three targets each. The noise alone would cost 6 log 0.4 = -5.5, and ignoring
     * the inputs about +5.3. */
    assert_near(result.validation_loss, -4, 1.5);
    for (int threads = 2; threads <= 5; threads += 3) {
        assert_ok(phylonn_context_set_threads(ctx, threads));
        assert_memory_equal(alone, trained(15, &result, &bytes), bytes);
    }
}

TEST(a_device_with_its_own_memory_trains_like_the_host)
{
    training_result result;
    size_t bytes;
    ctx->kernels = &reference_kernels;
    const float *host = trained(2, &result, &bytes);
    ctx->kernels = &far_kernels;
    assert_memory_equal(host, trained(2, &result, &bytes), bytes);
}

TEST(training_stops_early_and_keeps_the_best_epoch)
{
    toy nets[] = {make_toy(), make_toy()};
    training_result results[2];
    for (int i = 0; i < 2; i++) { /* what is learnt is wrong for the held-out samples */
        for (int64_t j = 0; j < HELD_OUT * shape.dimensions; j++)
            nets[i].targets[SAMPLES * shape.dimensions + j] *= -1;
        training_task task = make_task(&nets[i], i == 0 ? 50 : results[0].best_epoch);
        task.patience = 3;
        training_state progress = {0};
        assert_ok(train_network(ctx, &task, &nets[i].parameters, &progress));
        results[i] = progress.result;
    }
    assert_in_range(results[0].best_epoch, 1, 5);
    assert_int_equal(results[0].epochs_run, results[0].best_epoch + 3);
    assert_memory_equal(nets[0].parameters.values, nets[1].parameters.values,
                        (size_t)nets[0].parameters.size * sizeof(float));
    for (int i = 0; i < 2; i++) parameters_release(&nets[i].parameters);
}

TEST(divergence_is_an_error)
{
    toy net = make_toy();
    net.targets[0] = INFINITY;
    training_task task = make_task(&net, 2);
    assert_fails(train_network(ctx, &task, &net.parameters, &(training_state){0}),
                 PHYLONN_ERR_NUMERIC, "diverged");
    parameters_release(&net.parameters);
}

static void *count_allocation(void *user, size_t bytes)
{
    ++*(int64_t *)user;
    return malloc(bytes);
}

TEST(a_warm_training_step_allocates_nothing)
{
    int64_t allocations[2] = {0};
    assert_ok(phylonn_context_set_threads(ctx, 1));
    for (int i = 0; i < 2; i++) {
        toy net = make_toy();
        training_task task = make_task(&net, 1 + 4 * i);
        phylonn_context counted = *ctx;
        counted.allocator.allocate = count_allocation;
        counted.allocator.user = &allocations[i];
        assert_ok(train_network(&counted, &task, &net.parameters, &(training_state){0}));
        parameters_release(&net.parameters);
    }
    assert_true(allocations[0] > 0);
    assert_int_equal(allocations[0], allocations[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_gradient_matches_finite_differences_on_every_back_end),
        CASE(adamw_follows_its_formula),
        CASE(schedules_rise_and_fall_as_named),
        CASE(training_learns_and_gives_the_same_bytes_at_any_thread_count),
        CASE(a_device_with_its_own_memory_trains_like_the_host),
        CASE(training_stops_early_and_keeps_the_best_epoch),
        CASE(divergence_is_an_error),
        CASE(a_warm_training_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
