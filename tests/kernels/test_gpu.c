/* The CUDA back end against the CPU. With EMULATED it runs on the emulator, in the thread order
 * that REVERSE_THREADS chooses; otherwise on a real GPU. An argument is a pattern for the tests to
 * run. */
#include "diversification/methods/network/estimator.h"
#include "nn/back_end_checks.h"
#include "plugin.h"
#include "support/network_support.h"
#include "support/support.h"
#ifdef EMULATED
#include "emulator/emulator.h"
#endif

static const kernel_table *gpu_table(plugin_mode mode)
{
#ifdef EMULATED
    emulator_reset();
    emulator.reverses_threads = getenv("REVERSE_THREADS") != NULL;
    ctx->plugin = phylonn_cuda_plugin();
#endif
    ctx->proven = &reference_kernels; /* these tests go further, and say more when they fail */
    assert_ok(phylonn_context_set_device(ctx, "cuda"));
    ctx->proven = &ctx->plugin->tables[mode];
    return ctx->kernels = ctx->proven;
}

static void compare(const kernel_table *gpu, const char *name, const check_shape *shapes,
                    int64_t count)
{
    int64_t compared = 0;
    for (const back_end_check *which = back_end_checks; which->name; which++)
        for (int64_t i = 0; strstr(which->name, name) && i < count; i++, compared++)
            assert_ok(compare_back_ends(ctx, gpu, &reference_kernels, which, shapes[i]));
    assert_true(compared >= count);
}

/* A batch of one; lengths down to 1; and sizes on either side of a warp, a tile and a block. */
static const check_shape edges[] = {{1, 1, 1, 2},    {1, 17, 16, 15}, {4, 32, 31, 33},
                                    {3, 33, 32, 31}, {2, 65, 33, 32}, {2, 63, 65, 64},
                                    {3, 64, 63, 65}, {9, 5, 257, 3}};

TEST(every_operation_matches_the_reference_at_warp_and_tile_edges)
{
    const kernel_table *gpu = gpu_table(PLUGIN_OWN_LSTM);
    compare(gpu, "", edges, COUNT_OF(edges));
    compare(gpu, "trees", (const check_shape[]){{1, 2, 128, 128}, {3, 6, 131, 129}},
            2); /* by cuBLAS */
}

TEST(large_batches_match)
{
    const kernel_table *gpu = gpu_table(PLUGIN_EXACT);
    compare(gpu, "", (const check_shape[]){{40, 30, 3, 5}}, 1);
#ifndef EMULATED /* the paper's widths, which only the tuned CPU table keeps up with */
    for (const back_end_check *which = back_end_checks; which->name; which++)
        assert_ok(
            compare_back_ends(ctx, gpu, host_kernels(ctx), which, (check_shape){8, 500, 384, 793}));
#endif
}

TEST(the_lstm_matches_on_each_of_its_paths)
{
    const kernel_table *gpu = gpu_table(PLUGIN_EXACT);
    compare(gpu, "LSTM", (const check_shape[]){{3, 200, 2, 64}, {2, 3, 2, 257}, {2, 2, 1, 1024}},
            3);
    compare(gpu_table(PLUGIN_OWN_LSTM), "LSTM", (const check_shape[]){{1, 3, 2, 257}}, 1);
#ifdef PHYLONN_CUDNN
    compare(gpu_table(PLUGIN_CUDNN_LSTM), "LSTM", edges, COUNT_OF(edges));
#endif
}

TEST(functions_and_a_long_upload_match)
{
    enum { COUNT = 1000, LONG_COUNT = 2000003 };
    gpu_table(PLUGIN_EXACT);
    device dev;
    assert_ok(device_open(ctx, false, &dev));
    const float *sent = random_floats(LONG_COUNT, 8, 1);
    float *far = device_allocate(ctx, &dev, LONG_COUNT * sizeof *far),
          *got = test_memory(LONG_COUNT, sizeof *got);
    device_upload(&dev, far, sent, LONG_COUNT * sizeof *far); /* it goes round the pinned stages */
    dev.kernels->exp(dev.session, far, COUNT);
    dev.kernels->normal_cdf(dev.session, far + COUNT, COUNT);
    assert_ok(device_download(ctx, &dev, got, far, LONG_COUNT * sizeof *far));
    for (int64_t i = 0; i < LONG_COUNT; i++) {
        double want = i < COUNT                ? exp((double)sent[i])
                      : i < 2 * (int64_t)COUNT ? 0.5 * erfc(-sent[i] * M_SQRT1_2)
                                               : sent[i];
        assert_near(got[i], want, 2e-5 * fabs(want));
    }
    device_release(&dev, far);
    device_close(&dev);
}

static phylonn_table *history_of(const phylonn_estimator *network)
{
    phylonn_table *history;
    assert_ok(phylonn_estimator_history(ctx, network, &history));
    return keep_table(history);
}

static void follow_the_cpu(const char *name, const char *head)
{
    phylonn_train_options options = tiny_ensemble(name);
    options.head = head;
    options.ranges = "lambda=0.1:0.16";
    options.count = strcmp(name, "ltt") == 0 ? 300 : 100; /* more trees than `ltt` has features */
    options.batch = 25;
    options.dropout = 0.1;
    options.link_weight = 10;
    options.entropy_weight = 0.1;
    const phylonn_table *histories[2], *answers[2];
    phylonn_estimate_options use = estimate_options(NULL);
    const char *trees =
        write_text("trees.nwk", "(((A:4,B:4):1,C:5):3,(D:6,E:6):2);((A:1,B:1):1,C:2);"
                                "(((A:4,B:4):1,C:5):3,(D:6,E:6):2);");
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        if (on_gpu)
            gpu_table(PLUGIN_EXACT);
        else
            assert_ok(phylonn_context_set_device(ctx, "cpu"));
        use.network = train("bd", &options);
        histories[on_gpu] = history_of(use.network);
        answers[on_gpu] = estimate_stream(open_file(trees), &use);
    }
    assert_int_equal(phylonn_table_rows(histories[1]), phylonn_table_rows(histories[0]));
    for (int64_t row = 0; row < phylonn_table_rows(histories[0]); row++)
        for (int i = 0; i < 2; i++)
            assert_near(number_at(histories[1], row, i ? "training_loss" : "validation_loss") /
                            number_at(histories[0], row, i ? "training_loss" : "validation_loss"),
                        1, 1e-3);
    assert_near(number_at(answers[1], 0, "estimate") / number_at(answers[0], 0, "estimate"), 1,
                1e-3);
    assert_near(number_at(answers[1], 8, "estimate"), number_at(answers[1], 0, "estimate"), 0);
}

TEST(tiny_networks_follow_the_cpus_losses_and_give_its_answers)
{
    follow_the_cpu("ltt", NULL);
    follow_the_cpu("boost-bt", NULL);
    follow_the_cpu("stack", "posterior");
}

TEST(sequence_networks_follow_the_cpus_losses_and_give_its_distances)
{
    const phylonn_alignment *alignment = draw_alignment(4, 5, 0)->alignment;
    for (int is_evopf = 0; is_evopf < 2; is_evopf++) {
        phylonn_evolve_options data;
        phylonn_train_sequences_options options =
            tiny_network(is_evopf ? "evopf" : "phyloformer", &data);
        options.count = options.batch = 2;
        options.epochs = 1;
        options.loss = "absolute";
        assert_ok(phylonn_context_set_device(ctx, "cpu"));
        const phylonn_sequence_network *net = trained_network(&options);
        const double *want = network_distances(net, alignment);
        gpu_table(PLUGIN_EXACT);
        const double *got = network_distances(net, alignment);
        for (int i = 0; i < 16; i++) assert_near(got[i], want[i], 1e-5);
        assert_near(metadata_number(trained_network(&options)->metadata, "validation_loss"),
                    metadata_number(net->metadata, "validation_loss"), 1e-3);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        CASE(every_operation_matches_the_reference_at_warp_and_tile_edges),
        CASE(large_batches_match),
        CASE(the_lstm_matches_on_each_of_its_paths),
        CASE(functions_and_a_long_upload_match),
        CASE(tiny_networks_follow_the_cpus_losses_and_give_its_answers),
        NETWORK_CASE(sequence_networks_follow_the_cpus_losses_and_give_its_distances),
    };
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
