/* bench_steps TREES gnn|lstm [DEVICE]: seconds for a training step at the paper's widths on one
 * thread, with all the trees of the file as its batch; and the most megabytes held on a GPU.
 * torch_networks.py takes the same step. */
#include "clock.h"
#include "core/memory.h"
#include "diversification/methods/network/network.h"
#include "nn/losses.h"
#include "nn/trainer.h"
#include "plugin.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_TREES = 256, PADDED_NODES = 2147, OUTPUTS = 3, EPOCHS = 4, MOST_BLOCKS = 256 };

typedef struct workload {
    neural_net net;
    text_buffer bytes[MOST_TREES];
    example examples[MOST_TREES];
    float targets[MOST_TREES * OUTPUTS];
    int64_t count, epochs, steps_per_epoch;
    double ends[EPOCHS];
} workload;

static void add_losses(tape *t, const void *shared, UNUSED const int64_t *samples, int64_t count)
{
    const workload *work = shared;
    example_batch batch = {.examples = work->examples, .count = count};
    tensor *outputs = network_forward(t, &work->net, &batch);
    huber_loss(t, outputs, tape_input(t, work->targets, count, OUTPUTS), 1);
}

static phylonn_status note_time(UNUSED phylonn_context *ctx, void *user, UNUSED double training,
                                UNUSED double validation)
{
    workload *work = user;
    work->ends[work->epochs++] = seconds_now();
    return PHYLONN_OK;
}

static phylonn_status read_trees(phylonn_context *ctx, const char *path, workload *work)
{
    const example_layout layout = {PART_TREE, 0};
    example_builder builder = {0};
    chronogram dated = {0};
    phylonn_reader *reader;
    phylonn_tree *tree = NULL;
    phylonn_status status = phylonn_reader_open(ctx, &path, 1, &reader);
    while (status == PHYLONN_OK && work->count < MOST_TREES &&
           (status = phylonn_reader_next(ctx, reader, &tree)) == PHYLONN_OK && tree) {
        text_buffer *bytes = &work->bytes[work->count];
        const tree_requirements required = {.tolerance = DEFAULT_TOLERANCE,
                                            .min_tips = MIN_TIPS_FOR_RATES};
        status = chronogram_fill(ctx, tree, required, &dated);
        example_origin origin = {.tree = tree, .dated = &dated, .species = tree->tips};
        if (status == PHYLONN_OK) status = example_build(ctx, &builder, layout, &origin, bytes);
        if (status == PHYLONN_OK) work->examples[work->count++] = example_view(layout, bytes->data);
        phylonn_tree_free(tree);
    }
    phylonn_reader_free(reader);
    chronogram_release(&dated);
    example_builder_release(&builder);
    return status;
}

/* A GPU's table, with its allocations counted. */
static struct {
    kernel_table table;
    device_memory counted;
    const device_memory *real;
    struct {
        void *start;
        size_t bytes;
    } blocks[MOST_BLOCKS];
    size_t held, peak;
} gpu;

static void *count_allocation(kernel_session *session, size_t bytes)
{
    for (int i = 0; i < MOST_BLOCKS; i++) {
        if (gpu.blocks[i].start) continue;
        gpu.held += gpu.blocks[i].bytes = bytes;
        gpu.peak = MAX(gpu.peak, gpu.held);
        return gpu.blocks[i].start = gpu.real->allocate(session, bytes);
    }
    return NULL;
}

static void count_release(kernel_session *session, void *block)
{
    for (int i = 0; i < MOST_BLOCKS; i++) {
        if (gpu.blocks[i].start != block) continue;
        gpu.held -= gpu.blocks[i].bytes;
        gpu.blocks[i].start = NULL;
    }
    gpu.real->release(session, block);
}

/* Any of the plugin's tables can be named here. */
static phylonn_status use_device(phylonn_context *ctx, const char *name)
{
    if (!starts_with_word(name, "cuda")) return phylonn_context_set_device(ctx, name);
    RETURN_IF_FAILED(phylonn_context_set_device(ctx, "cuda"));
    gpu.table = *ctx->kernels;
    for (int mode = 0; mode < PLUGIN_MODES; mode++)
        if (same_word(ctx->plugin->tables[mode].name, name)) gpu.table = ctx->plugin->tables[mode];
    gpu.real = gpu.table.memory;
    gpu.counted =
        (device_memory){count_allocation, count_release, gpu.real->upload, gpu.real->download};
    gpu.table.memory = &gpu.counted;
    ctx->kernels = &gpu.table;
    return PHYLONN_OK;
}

static phylonn_status measure(phylonn_context *ctx, const char *path, unsigned encoder,
                              workload *work)
{
    phylonn_train_options options;
    phylonn_train_options_init(&options, sizeof options);
    options.architecture = "boost-bt";
    options.preset = "paper";
    network_design design;
    RETURN_IF_FAILED(phylonn_context_set_threads(ctx, 1));
    RETURN_IF_FAILED(design_from_options(ctx, &options, &design));
    design.values[POOLED_NODES] = PADDED_NODES;
    RETURN_IF_FAILED(read_trees(ctx, path, work));
    RETURN_IF_FAILED(
        network_create(ctx, &design, encoder, (network_ends){.outputs = OUTPUTS}, &work->net));
    network_randomise(&work->net, PADDED_NODES / 2, 1);
    work->net.gnn.losses.padded_nodes = PADDED_NODES;
    /* An epoch ends with one tree's validation, which counts against us. */
    work->steps_per_epoch = gpu.real ? 20 : 1;
    training_task task = {.training_count = work->count * work->steps_per_epoch,
                          .validation_count = 1,
                          .add_losses = add_losses,
                          .shared = work,
                          .batch = work->count,
                          .chunk = work->count,
                          .epochs = EPOCHS,
                          .settings = {SCHEDULE_CONSTANT, 1e-3, 0.01, 0.9, 0.999, 1e-8, 0},
                          .after_epoch = note_time,
                          .user = work};
    return train_network(ctx, &task, &work->net.parameters, &(training_state){0});
}

int main(int argc, char **argv)
{
    static workload work;
    phylonn_context *ctx;
    if (argc < 3 || phylonn_context_create(NULL, &ctx) != PHYLONN_OK) return EXIT_FAILURE;
    phylonn_status status = use_device(ctx, argc > 3 ? argv[3] : "cpu");
    if (status == PHYLONN_OK)
        status =
            measure(ctx, argv[1], strcmp(argv[2], "gnn") == 0 ? ENCODER_GNN : ENCODER_LSTM, &work);
    if (status == PHYLONN_OK) /* two epochs warm the memory up */
        printf("%.6f %.0f\n",
               (work.ends[EPOCHS - 1] - work.ends[1]) /
                   (double)((EPOCHS - 2) * work.steps_per_epoch),
               (double)gpu.peak / 1e6);
    else
        fprintf(stderr, "%s\n", phylonn_last_error(ctx));
    parameters_release(&work.net.parameters);
    for (int64_t i = 0; i < MOST_TREES; i++) text_release(&work.bytes[i]);
    phylonn_context_free(ctx);
    return status == PHYLONN_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
