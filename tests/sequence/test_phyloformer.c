/* Phyloformer, with weights of our own. */
#include "sequence/infer/phyloformer/phyloformer.h"
#include "support/far_device.h"
#include "support/network_support.h"

static phylonn_sequence_network *tiny_phyloformer(const char *loss)
{
    phylonn_train_sequences_options options = tiny_network("phyloformer", NULL);
    options.width = 8;
    options.loss = loss;
    return random_network(&options);
}

TEST(the_gradients_match_differences)
{
    const known_alignment *example = draw_alignment(4, 7, 1);
    assert_int_equal(check_gradients(tiny_phyloformer("absolute"), phyloformer_add_loss, example),
                     0);
    assert_int_equal(check_gradients(tiny_phyloformer("relative"), phyloformer_add_loss, example),
                     0);
}

/* Both sweeps then have several slices, the last of them short. */
enum { TAXA = 9, SITES = 50 };

static void assert_sweeps_match_training(const char *loss)
{
    const phylonn_sequence_network *net = tiny_phyloformer(loss);
    const known_alignment *example = draw_alignment(TAXA, SITES, 0);
    const double *distances = network_distances(net, example->alignment);
    double paths[TAXA * TAXA], error = 0;
    assert_ok(leaf_tree_paths(ctx, &example->tree, paths));
    for (int i = 0; i < TAXA * TAXA; i++)
        if (paths[i] > 0)
            error += fabs(distances[i] - paths[i]) / (strcmp(loss, "relative") == 0 ? paths[i] : 1);
    assert_near(loss_of(net, phyloformer_add_loss, example, NULL) * TAXA * (TAXA - 1) / error, 1,
                2e-6);
}

TEST(lean_inference_gives_the_distances_that_training_sees)
{
    ON_EVERY_BACK_END assert_sweeps_match_training("absolute");
    ctx->kernels = &far_kernels;
    assert_sweeps_match_training("relative");
}

TEST(distances_follow_the_sequences_and_ignore_the_order_of_sites_and_the_threads)
{
    const int32_t places[TAXA] = {4, 6, 0, 8, 5, 2, 7, 1, 3};
    const phylonn_sequence_network *net = tiny_phyloformer(NULL);
    const known_alignment *first = draw_alignment(TAXA, SITES, 2),
                          *second = reordered(first, places);
    for (int i = 0; i < TAXA; i++)
        for (int site = 0; site < SITES; site++)
            alignment_row(second->alignment, places[i])[7 * site % SITES] =
                alignment_row(first->alignment, i)[site];
    assert_ok(phylonn_context_set_threads(ctx, 1));
    const double *before = network_distances(net, first->alignment);
    assert_ok(phylonn_context_set_threads(ctx, 3));
    assert_memory_equal(network_distances(net, first->alignment), before,
                        sizeof *before * TAXA * TAXA);
    const double *after = network_distances(net, second->alignment);
    assert_true(fabs(before[1] - before[2]) > 1e-4);
    for (int i = 0; i < TAXA * TAXA; i++)
        assert_near(after[places[i / TAXA] * TAXA + places[i % TAXA]], before[i], 2e-6);
}

TEST(training_lowers_the_error)
{
    phylonn_evolve_options data;
    phylonn_train_sequences_options options = tiny_network("phyloformer", &data);
    options.width = 16;
    options.depth = 1;
    options.count = 400;
    options.fresh = 1;
    options.learning_rate = 1e-9;
    options.epochs = 1;
    data.taxa = 4;
    data.sites = 30;
    double before = metadata_number(trained_network(&options)->metadata, "validation_loss");
    options.learning_rate = 0.01;
    options.epochs = 4;
    assert_true(metadata_number(trained_network(&options)->metadata, "validation_loss") <
                0.6 * before);
}

TEST(other_files_are_not_imported)
{
    phylonn_sequence_network *net;
    assert_fails(phylonn_import_phyloformer(ctx, TEST_DATA "/layers/gelu.safetensors", &net),
                 PHYLONN_ERR_FORMAT, "gelu.safetensors: these are not the weights of Phyloformer");
    assert_null(net);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(the_gradients_match_differences),
        NETWORK_CASE(lean_inference_gives_the_distances_that_training_sees),
        NETWORK_CASE(distances_follow_the_sequences_and_ignore_the_order_of_sites_and_the_threads),
        NETWORK_CASE(training_lowers_the_error),
        NETWORK_CASE(other_files_are_not_imported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
