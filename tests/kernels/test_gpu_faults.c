/* That the emulator catches mistakes; and what the library does when a GPU is absent or fails. */
#include "emulator/emulator.h"
#include "nn/back_end_checks.h"
#include "nn/device_choice.h"
#include "plugin.h"
#include "support/support.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static const kernel_table *plug_in(plugin_mode mode)
{
    emulator_reset();
    ctx->plugin = phylonn_cuda_plugin();
    return &ctx->plugin->tables[mode];
}

static bool all_trials_pass(const kernel_table *gpu)
{
    const check_shape shapes[] = {{2, 20, 35, 33}, {2, 3, 2, 70}};
    for (const back_end_check *which = back_end_checks; which->name; which++)
        for (int64_t i = 0; i < COUNT_OF(shapes); i++)
            if (compare_back_ends(ctx, gpu, &reference_kernels, which, shapes[i]) != PHYLONN_OK)
                return false;
    return true;
}

TEST(removing_any_one_barrier_fails_a_comparison)
{
    const kernel_table *gpu = plug_in(PLUGIN_OWN_LSTM);
    assert_true(all_trials_pass(gpu));
    assert_int_equal(emulator.barriers, 12);
    for (emulator.removed_barrier = 1; emulator.removed_barrier <= emulator.barriers;
         emulator.removed_barrier++) {
        emulator.reverses_threads = false;
        if (!all_trials_pass(gpu)) continue;
        emulator.reverses_threads = true;
        if (all_trials_pass(gpu)) FAIL("barrier %d was not missed", emulator.removed_barrier);
    }
}

TEST(the_emulator_catches_each_misuse_of_a_kernel)
{
    emulator_reset();
    for (emulator_misuse misuse = MISUSE_NONE; misuse < MISUSES; misuse++)
        assert_int_equal(emulator_catches(misuse), misuse != MISUSE_NONE);
}

static int exit_code_of(int (*child)(void))
{
    int code = -1;
    pid_t id = fork();
    if (id == 0) _exit(child());
    assert_int_equal(waitpid(id, &code, 0), id);
    return code;
}

static int read_device_memory(void)
{
    device dev;
    signal(SIGSEGV, SIG_DFL);
    ctx->kernels = plug_in(PLUGIN_EXACT);
    if (device_open(ctx, false, &dev) != PHYLONN_OK) return 1;
    return *(volatile char *)device_allocate(ctx, &dev, 1);
}

/* It must come before any use of the plugin, which a child could not go on with. */
TEST(the_host_cannot_read_device_memory)
{
    int code = exit_code_of(read_device_memory);
    assert_true(WIFSIGNALED(code));
    assert_true(WTERMSIG(code) == SIGSEGV);
}

static bool auto_takes_gpu(double work)
{
    device_begin_call(ctx, work);
    bool takes = device_kernels(ctx)->memory != NULL;
    device_end_call(ctx);
    assert_null(device_kernels(ctx)->memory);
    return takes;
}

static void assert_unavailable(const char *cause)
{
    phylonn_table *devices;
    assert_fails(phylonn_context_set_device(ctx, "cuda"), PHYLONN_ERR_DEVICE, cause);
    assert_false(auto_takes_gpu(1e18));
    assert_ok(phylonn_devices(ctx, &devices));
    int64_t row = row_where(keep_table(devices), 0, "device", "cuda");
    assert_string_equal(text_at(devices, row, "status"), "unavailable");
    assert_contains(text_at(devices, row, "note"), cause);
}

TEST(an_unusable_gpu_is_explained_and_auto_stays_on_the_cpu)
{
    plug_in(PLUGIN_EXACT);
    emulator.driver_version = 0;
    assert_unavailable("no NVIDIA driver");
    emulator.driver_version = 12040;
    assert_unavailable("driver is for CUDA 12.4");
    emulator_reset();
    emulator.devices = 0;
    assert_unavailable("no CUDA-capable device");
    emulator_reset();
    emulator.capability = 70;
    assert_unavailable("compute capability 7.0");
    emulator_reset();
    emulator.memory_bytes = 1000;
    assert_unavailable("out of memory");
    emulator_reset();
    emulator.removed_barrier = 1;
    assert_unavailable("failed its self-test");
}

TEST(the_ranks_on_a_machine_take_its_gpus_in_turn)
{
    plug_in(PLUGIN_EXACT);
    emulator.devices = 4;
    ctx->proven = &ctx->plugin->tables[PLUGIN_EXACT];
    for (ctx->cluster.local_rank = 5; ctx->cluster.local_rank >= 0; ctx->cluster.local_rank--) {
        device dev;
        assert_ok(phylonn_context_set_device(ctx, "cuda"));
        assert_ok(device_open(ctx, true, &dev));
        device_close(&dev);
        assert_int_equal(emulator.chosen_device, ctx->cluster.local_rank % 4);
    }
}

static int use_gpu_in_child(void)
{
    device dev;
    bool is_explained = phylonn_context_set_device(ctx, "cuda") == PHYLONN_ERR_DEVICE &&
                        strstr(ctx->message, "forked");
    bool stays_on_cpu = !auto_takes_gpu(1e18);
    ctx->kernels = &ctx->plugin->tables[PLUGIN_EXACT];
    return !is_explained || !stays_on_cpu || device_open(ctx, true, &dev) != PHYLONN_ERR_DEVICE;
}

TEST(auto_takes_a_proven_gpu_for_large_work_only_and_never_in_a_forked_child)
{
    plug_in(PLUGIN_EXACT);
    phylonn_train_options options = tiny_ensemble("boost-bt");
    train("bd", &options);
    assert_int_equal(emulator.calls, 0);
    assert_true(auto_takes_gpu(1e13));
    assert_true(emulator.launches > 0);
    assert_true(emulator.cublas_products > 0);
    assert_true(emulator.cudnn_passes > 0);
    assert_int_equal(emulator.tf32_products, 0);
    assert_int_equal(exit_code_of(use_gpu_in_child), 0);
    assert_ok(phylonn_context_set_device(ctx, "cpu"));
    assert_false(auto_takes_gpu(1e13));
    assert_ok(phylonn_context_set_device(ctx, "cuda-tf32"));
    assert_ok(compare_back_ends(ctx, ctx->kernels, &reference_kernels, back_end_checks,
                                (check_shape){1, 1, 1, 1}));
    assert_true(emulator.tf32_products > 0);
}

TEST(a_gpu_is_used_without_cudnn_if_only_that_fails)
{
    phylonn_table *devices;
    plug_in(PLUGIN_EXACT);
    emulator.breaks_cudnn = true;
    assert_ok(phylonn_context_set_device(ctx, "cuda"));
    assert_ok(self_test(ctx, ctx->kernels, "LSTM"));
    assert_ok(phylonn_devices(ctx, &devices));
    assert_contains(text_at(devices, row_where(keep_table(devices), 0, "status", "in use"), "note"),
                    "cuDNN failed");
}

/* Only while cleaning up, after the result is safe, may a failure go unreported. */
TEST(any_failed_call_is_reported_and_leaks_nothing)
{
    const kernel_table *gpu = plug_in(PLUGIN_CUDNN_LSTM);
    for (const back_end_check *which = back_end_checks; which->name; which++) {
        int64_t last_reported = 0, unreported = 0;
        for (int64_t n = 1;; n++) {
            emulator_reset();
            emulator.failing_call = n;
            phylonn_status status =
                compare_back_ends(ctx, gpu, &reference_kernels, which, (check_shape){2, 2, 2, 2});
            assert_int_equal(emulator.live_objects, 0);
            if (emulator.calls < n) break;
            unreported += status == PHYLONN_OK;
            if (status == PHYLONN_OK) continue;
            assert_fails(status, PHYLONN_ERR_DEVICE, " (in cu");
            assert_int_equal(unreported, 0);
            last_reported = n;
        }
        assert_true(last_reported > unreported);
    }
}

TEST(training_queues_many_steps_before_it_waits_and_reports_exhausted_memory)
{
    ctx->kernels = plug_in(PLUGIN_EXACT);
    phylonn_train_options options = tiny_training();
    options.count = 128;
    options.batch = 2;
    options.epochs = 1;
    options.width = 4;
    train("bd", &options);
    assert_in_range(emulator.waits, 4, 8); /* in 64 steps */
    phylonn_estimator *network;
    emulator.memory_bytes = 100000;
    assert_fails(phylonn_train(ctx, model_named("bd", NULL), &options, &network),
                 PHYLONN_ERR_DEVICE, "out of memory (in cudaMalloc); use a smaller batch");
    assert_int_equal(emulator.live_objects, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_host_cannot_read_device_memory),
        CASE(removing_any_one_barrier_fails_a_comparison),
        CASE(the_emulator_catches_each_misuse_of_a_kernel),
        CASE(the_ranks_on_a_machine_take_its_gpus_in_turn),
        CASE(an_unusable_gpu_is_explained_and_auto_stays_on_the_cpu),
        CASE(auto_takes_a_proven_gpu_for_large_work_only_and_never_in_a_forked_child),
        CASE(a_gpu_is_used_without_cudnn_if_only_that_fails),
        CASE(any_failed_call_is_reported_and_leaks_nothing),
        CASE(training_queues_many_steps_before_it_waits_and_reports_exhausted_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
