#include "nn/device_choice.h"

#include "core/options.h"
#include "nn/back_end_checks.h"
#include "os/system.h"
#include "plugin.h"
#include "table/table.h"

#include <stdio.h>
#include <string.h>

/* The multiply-adds that repay starting the GPU: about a minute of one core. The number of threads
 * does not count, since results must not depend on it. */
static const double work_for_gpu = 3e12;

static const char plugin_file[] = "libphylonn-cuda.so";

static phylonn_status load_plugin(phylonn_context *ctx)
{
    const os_plugin found = os_plugin_load(plugin_file, "phylonn_cuda_plugin");
    if (!found.function) {
        if (!found.is_loaded && os_address_limit())
            return ctx_fail(ctx, PHYLONN_ERR_DEVICE,
                            "the CUDA plugin cannot be loaded, perhaps because it is out of "
                            "memory under `ulimit -v`: %s",
                            found.cause);
        if (!found.is_loaded && starts_with_word(found.cause, plugin_file))
            return ctx_fail(ctx, PHYLONN_ERR_DEVICE,
                            "the CUDA plugin, %s, was not found; it is built only if NVIDIA's "
                            "compiler nvcc is installed",
                            plugin_file);
        return ctx_fail(ctx, PHYLONN_ERR_DEVICE, "the CUDA plugin cannot be loaded: %s",
                        found.cause);
    }
    const device_plugin *plugin = ((const device_plugin *(*)(void))found.function)();
    if (strcmp(plugin->version, PHYLONN_VERSION) != 0 ||
        plugin->table_bytes != sizeof(kernel_table))
        return ctx_fail(ctx, PHYLONN_ERR_DEVICE,
                        "the CUDA plugin comes from another build of libphylonn (%.20s)",
                        plugin->version);
    ctx->plugin = plugin;
    return PHYLONN_OK;
}

/* Loads the plugin and tests the GPU. The message then describes the GPU, or says why there is none
 * to use. */
static phylonn_status prove_gpu(phylonn_context *ctx)
{
    const char *words;
    if (!ctx->plugin) RETURN_IF_FAILED(load_plugin(ctx));
    if (!ctx->plugin->probe(ctx->cluster.local_rank, &words))
        return ctx_fail(ctx, PHYLONN_ERR_DEVICE, "no CUDA device can be used: %s", words);
    char description[MESSAGE_SIZE / 4];
    (void)snprintf(description, sizeof description, "%s", words);
    const kernel_table *tables = ctx->plugin->tables;
    if (!ctx->proven) {
        if (self_test(ctx, &tables[PLUGIN_OWN_LSTM], "") != PHYLONN_OK)
            return ctx_fail(ctx, PHYLONN_ERR_DEVICE, "%s: the GPU failed its self-test: %s",
                            description, ctx->message);
        bool trusts_cudnn = self_test(ctx, &tables[PLUGIN_EXACT], "LSTM") == PHYLONN_OK;
        ctx->proven = &tables[trusts_cudnn ? PLUGIN_EXACT : PLUGIN_OWN_LSTM];
    }
    ctx_set_message(ctx, "%s%s", description,
                    ctx->proven == &tables[PLUGIN_EXACT]
                        ? ""
                        : "; cuDNN failed its self-test, and is not used");
    return PHYLONN_OK;
}

void device_begin_call(phylonn_context *ctx, double work)
{
    if (!ctx->is_device_named && !ctx->kernels && work >= work_for_gpu &&
        prove_gpu(ctx) == PHYLONN_OK)
        ctx->kernels = ctx->proven;
}

void device_end_call(phylonn_context *ctx)
{
    if (!ctx->is_device_named && ctx->kernels == ctx->proven) ctx->kernels = NULL;
}

phylonn_status phylonn_context_set_device(phylonn_context *ctx, const char *name)
{
    enum { AUTO, CPU, CUDA, CUDA_TF32, REFERENCE, FIRST_VARIANT };
    if (!ctx || !name) return ctx_null_argument(ctx, __func__);
    const char *names[FIRST_VARIANT + MAX_CPU_VARIANTS + 1] = {"auto", "cpu", "cuda", "cuda-tf32",
                                                               "reference"};
    cpu_variant variants[MAX_CPU_VARIANTS];
    for (int i = cpu_variants(variants) - 1; i >= 0; i--)
        names[FIRST_VARIANT + i] = variants[i].kernels->name;
    int choice;
    RETURN_IF_FAILED(options_choose(ctx, "device", name, names, &choice));
    const kernel_table *kernels = choice == REFERENCE ? &reference_kernels : NULL;
    if (choice == CUDA || choice == CUDA_TF32) {
        RETURN_IF_FAILED(prove_gpu(ctx));
        kernels = choice == CUDA ? ctx->proven : &ctx->plugin->tables[PLUGIN_TF32];
    } else if (choice >= FIRST_VARIANT) {
        const cpu_variant *variant = &variants[choice - FIRST_VARIANT];
        if (!variant->supported)
            return ctx_fail(ctx, PHYLONN_ERR_DEVICE, "this processor lacks %s",
                            variant->instructions);
        kernels = variant->kernels;
    }
    ctx->kernels = kernels;
    ctx->is_device_named = choice != AUTO;
    return PHYLONN_OK;
}

static void add_device(phylonn_context *ctx, phylonn_table *table, const char *name,
                       const kernel_table *usable, const char *note)
{
    table_add_text(ctx, table, name);
    const char *status = usable ? "available" : "unavailable";
    table_add_text(ctx, table, usable == device_kernels(ctx) ? "in use" : status);
    table_add_text(ctx, table, note);
}

phylonn_status phylonn_devices(phylonn_context *ctx, phylonn_table **out)
{
    static const table_column columns[] = {
        {"device", PHYLONN_TEXT}, {"status", PHYLONN_TEXT}, {"note", PHYLONN_TEXT}};
    if (out) *out = NULL;
    if (!ctx || !out) return ctx_null_argument(ctx, __func__);
    phylonn_table *table;
    RETURN_IF_FAILED(table_create(ctx, columns, COUNT_OF(columns), &table));
    cpu_variant variants[MAX_CPU_VARIANTS];
    for (int i = 0, count = cpu_variants(variants); i < count; i++) {
        const cpu_variant *variant = &variants[i];
        if (variant->supported)
            ctx_set_message(ctx, "%s, %lld %s", variant->instructions, (long long)ctx->threads,
                            plural(ctx->threads, "thread", "threads"));
        else
            ctx_set_message(ctx, "this processor lacks %s", variant->instructions);
        add_device(ctx, table, variant->kernels->name, variant->supported ? variant->kernels : NULL,
                   ctx->message);
    }
    add_device(ctx, table, reference_kernels.name, &reference_kernels,
               "this is plain C and slow, and serves to check the other devices");
    bool has_gpu = prove_gpu(ctx) == PHYLONN_OK;
    if (has_gpu) ctx_set_message(ctx, "%s; the device auto uses it for large jobs", ctx->message);
    add_device(ctx, table, "cuda", has_gpu ? ctx->proven : NULL, ctx->message);
    if (has_gpu)
        add_device(ctx, table, "cuda-tf32", &ctx->plugin->tables[PLUGIN_TF32],
                   "this is the same GPU, but during training it multiplies matrices with less "
                   "precision (10 bits)");
    return table_deliver(ctx, PHYLONN_OK, table, out);
}
