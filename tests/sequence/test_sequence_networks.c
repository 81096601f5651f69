/* The handle of a sequence network: its training, its files, and its manners as a guest. */
#include "support/far_device.h"
#include "support/faulty_host.h"
#include "support/network_support.h"

static const char *const architectures[] = {"phyloformer", "evopf"};

#define FOR_EACH_ARCHITECTURE(name)                                                                \
    for (const char *const *(name) = architectures; (name) < architectures + 2; (name)++)

static double validation_loss(const phylonn_sequence_network *net)
{
    return metadata_number(net->metadata, "validation_loss");
}

TEST(training_gives_the_same_bytes_on_any_threads_and_the_same_loss_on_any_device)
{
    FOR_EACH_ARCHITECTURE(name)
    {
        phylonn_evolve_options data;
        phylonn_train_sequences_options options = tiny_network(*name, &data);
        data.model = "hky";
        data.taxa_most = 7;
        ctx->kernels = NULL;
        assert_ok(phylonn_context_set_threads(ctx, 1));
        const phylonn_sequence_network *net = trained_network(&options);
        assert_ok(phylonn_context_set_threads(ctx, 3));
        assert_same_bytes(network_bytes(trained_network(&options)), network_bytes(net));
        assert_fails(sequence_network_accepts(ctx, net, draw_alignment(4, 9, 0)->alignment),
                     PHYLONN_ERR_FORMAT, "is for dna");
        ctx->kernels = &far_kernels;
        assert_near(validation_loss(trained_network(&options)), validation_loss(net), 1e-3);
    }
}

static double training_loss(const phylonn_sequence_network *net, int64_t epoch)
{
    phylonn_table *history;
    assert_ok(phylonn_sequence_network_history(ctx, net, &history));
    return number_at(keep_table(history), epoch - 1, "training_loss");
}

TEST(fresh_epochs_have_new_alignments)
{
    phylonn_evolve_options data;
    phylonn_train_sequences_options options = tiny_network("evopf", &data);
    options.learning_rate = 1e-9;
    for (options.fresh = 0; options.fresh < 2; options.fresh++) {
        const phylonn_sequence_network *net = trained_network(&options);
        assert_int_equal(fabs(training_loss(net, 2) - training_loss(net, 3)) > 1e-4, options.fresh);
    }
}

static int stop_after_first_epoch(UNUSED void *user, const phylonn_progress *progress)
{
    return progress->epoch >= 1;
}

TEST(a_stopped_training_resumes_to_the_same_bytes)
{
    phylonn_evolve_options data;
    phylonn_train_sequences_options options = tiny_network("evopf", &data);
    phylonn_sequence_network *net;
    options.fresh = 1;
    options.checkpoint = "run.checkpoint";
    phylonn_context_set_progress(ctx, stop_after_first_epoch, NULL);
    assert_fails(phylonn_train_sequences(ctx, &options, &net), PHYLONN_ERR_CANCELLED, "");
    phylonn_context_set_progress(ctx, NULL, NULL);
    assert_fails(phylonn_sequence_network_load(ctx, options.checkpoint, &net), PHYLONN_ERR_FORMAT,
                 "a checkpoint");
    assert_fails(phylonn_train_sequences(ctx, &options, &net), PHYLONN_ERR_ARGUMENT, "resume it");
    options.resume = 1;
    data.sites++;
    assert_fails(phylonn_train_sequences(ctx, &options, &net), PHYLONN_ERR_ARGUMENT,
                 "its sites is 12, not 13");
    data.sites--;
    const text_buffer *resumed = network_bytes(trained_network(&options));
    options.resume = 0;
    options.checkpoint = NULL;
    assert_same_bytes(resumed, network_bytes(trained_network(&options)));
}

TEST(fine_tuning_starts_from_the_given_weights_and_keeps_their_sizes)
{
    FOR_EACH_ARCHITECTURE(name)
    {
        phylonn_evolve_options data;
        phylonn_train_sequences_options options = tiny_network(*name, &data);
        phylonn_sequence_network *net;
        options.lengths = "lognormal";
        options.from = trained_network(&options);
        options.architecture = options.lengths = NULL;
        options.width = PHYLONN_PRESET;
        assert_near(metadata_number(trained_network(&options)->metadata, "learning_rate"),
                    metadata_number(options.from->metadata, "learning_rate") / 10, 1e-9);
        options.learning_rate = 1e-9;
        assert_near(validation_loss(trained_network(&options)), validation_loss(options.from),
                    1e-5);
        options.depth++;
        assert_fails(phylonn_train_sequences(ctx, &options, &net), PHYLONN_ERR_ARGUMENT,
                     "keeps the network's depth of 2");
        data.model = "jc";
        assert_fails(phylonn_train_sequences(ctx, &options, &net), PHYLONN_ERR_ARGUMENT,
                     "for protein");
    }
}

TEST(a_weight_file_comes_back_unchanged_or_is_refused)
{
    FOR_EACH_ARCHITECTURE(name)
    {
        phylonn_evolve_options data;
        phylonn_train_sequences_options options = tiny_network(*name, &data);
        const text_buffer *bytes = network_bytes(trained_network(&options));
        size_t length = (size_t)bytes->length;
        phylonn_sequence_network *net;
        phylonn_estimator *estimator;
        phylonn_table *properties;
        assert_ok(
            phylonn_sequence_network_load(ctx, write_bytes("net", bytes->data, length), &net));
        assert_same_bytes(network_bytes(keep_network(net)), bytes);
        assert_ok(phylonn_sequence_network_describe(ctx, net, &properties));
        int64_t row = row_where(keep_table(properties), 0, "property", "architecture");
        assert_string_equal(text_at(properties, row, "value"), *name);
        assert_fails(phylonn_estimator_load(ctx, "net", &estimator), PHYLONN_ERR_FORMAT,
                     "reads alignments");
        bytes->data[length - 1] ^= 1;
        assert_fails(phylonn_sequence_network_load_memory(ctx, bytes->data, length, &net),
                     PHYLONN_ERR_FORMAT, "checksum");
    }
    phylonn_estimator *estimator;
    phylonn_sequence_network *net;
    assert_ok(phylonn_estimator_bundled(ctx, "bd", NULL, NULL, &estimator));
    const text_buffer *bytes = saved_bytes(keep_estimator(estimator));
    assert_fails(
        phylonn_sequence_network_load_memory(ctx, bytes->data, (size_t)bytes->length, &net),
        PHYLONN_ERR_FORMAT, "cannot read alignments");
}

TEST(impossible_designs_and_sizes_are_refused_at_once)
{
    phylonn_evolve_options data;
    phylonn_train_sequences_options options = tiny_network("evopf", &data);
    phylonn_sequence_network *net;
    options.heads = 5;
    assert_fails(phylonn_train_sequences(ctx, &options, &net), PHYLONN_ERR_ARGUMENT, "must divide");
    options.heads = 2;
    options.batch = options.count = 60000;
    assert_fails(phylonn_train_sequences(ctx, &options, &net), PHYLONN_ERR_LIMIT,
                 "a batch of up to");
    options.heads = 16;
    options.width = 256;
    options.pair_width = 1024;
    options.depth = 48;
    assert_fails(phylonn_train_sequences(ctx, &options, &net), PHYLONN_ERR_LIMIT, "parameters");
    options = tiny_network("phyloformer", &data);
    data.taxa_most = 200;
    data.sites = 5000;
    assert_fails(phylonn_train_sequences(ctx, &options, &net), PHYLONN_ERR_LIMIT,
                 "the limit is 16");
    options.architecture = "lstm";
    assert_fails(phylonn_train_sequences(ctx, &options, &net), PHYLONN_ERR_ARGUMENT, "evopf");
}

static phylonn_status ignore_tree(UNUSED phylonn_context *own, UNUSED void *user,
                                  UNUSED int64_t index, UNUSED const leaf_tree *tree)
{
    return PHYLONN_OK;
}

static const char *tried_architecture;
static const known_alignment *tried_example;

static phylonn_status use_network(phylonn_context *own)
{
    const known_alignment *example = tried_example;
    phylonn_evolve_options data;
    phylonn_train_sequences_options options = tiny_network(tried_architecture, &data);
    options.count = options.epochs = options.depth = 1;
    options.loss = "absolute";
    phylonn_sequence_network *net = NULL;
    double values[16];
    phylonn_status status = phylonn_train_sequences(own, &options, &net);
    if (status == PHYLONN_OK) status = net->kind->distances(own, net, example->alignment, values);
    if (status == PHYLONN_OK && net->kind->trees)
        status = net->kind->trees(own, net, example->alignment, 1, 1,
                                  (leaf_tree_sink){ignore_tree, NULL});
    leaf_node nodes[7];
    leaf_tree tree = {memcpy(nodes, example->tree.nodes, sizeof nodes), 4, COUNT_OF(nodes)};
    leaf_tree_unroot(&tree);
    for (int pass = 0; status == PHYLONN_OK && net->kind->log_probability && pass < 2; pass++) {
        status = net->kind->log_probability(own, net, example->alignment, &tree, values);
        for (int i = 0; i < tree.count; i++) nodes[i].length = NAN; /* and then its topology */
    }
    phylonn_sequence_network_free(net);
    return status;
}

TEST(any_failed_allocation_or_cancellation_is_reported_and_leaks_nothing)
{
    tried_example = draw_alignment(4, 5, 0);
    FOR_EACH_ARCHITECTURE(name)
    {
        tried_architecture = *name;
        assert_survives_faults(use_network);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(training_gives_the_same_bytes_on_any_threads_and_the_same_loss_on_any_device),
        NETWORK_CASE(fresh_epochs_have_new_alignments),
        NETWORK_CASE(a_stopped_training_resumes_to_the_same_bytes),
        NETWORK_CASE(fine_tuning_starts_from_the_given_weights_and_keeps_their_sizes),
        NETWORK_CASE(a_weight_file_comes_back_unchanged_or_is_refused),
        NETWORK_CASE(impossible_designs_and_sizes_are_refused_at_once),
        NETWORK_CASE(any_failed_allocation_or_cancellation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
