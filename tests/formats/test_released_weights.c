/* Weight files of format 1, as version 0.1.0 of the command trained and wrote them, must open and
 * give the answers that it gave. The tests of each trainer do the same for the default networks,
 * for checkpoints and for datasets. */
#include "support/network_support.h"

static const phylonn_estimator *stored_estimator(const char *name)
{
    phylonn_estimator *estimator;
    const char *path = format_text(TEST_DATA "/format-1-%s.safetensors.gz", name);
    assert_ok(phylonn_estimator_load(ctx, path, &estimator));
    return keep_estimator(estimator);
}

static const phylonn_sequence_network *stored_sequence_network(const char *name)
{
    phylonn_sequence_network *network;
    const char *path = format_text(TEST_DATA "/format-1-%s.safetensors.gz", name);
    assert_ok(phylonn_sequence_network_load(ctx, path, &network));
    return keep_network(network);
}

static const char *property_of(const phylonn_estimator *estimator, const char *name)
{
    phylonn_table *properties;
    assert_ok(phylonn_estimator_describe(ctx, estimator, &properties));
    return text_at(properties, row_where(keep_table(properties), 0, "property", name), "value");
}

static const phylonn_alignment *five_sequences(void)
{
    return alignment_of(read_text(TEST_DATA "/format-1.fasta"));
}

TEST(an_ensemble_gives_its_recorded_rates)
{
    phylonn_estimate_options options = estimate_options(NULL);
    options.network = stored_estimator("ensemble");
    const phylonn_tree *tree =
        parse("((((A:1,B:1):1,C:2):3,(D:4,E:4):1):5,((F:2,G:2):4,(H:3,(I:0.5,J:0.5):2.5):3):4);");
    const phylonn_table *rows = estimate_tree(tree, &options);
    assert_near(number_at(rows, row_where(rows, 0, "parameter", "lambda"), "estimate"), 0.1999776,
                1e-6);
    assert_near(number_at(rows, row_where(rows, 0, "parameter", "mu"), "estimate"), 0.1136839,
                1e-6);
}

/* The file does not name its classes, so it must open however many models the library has. */
TEST(a_classifier_of_four_models_opens_and_is_saved_again)
{
    const phylonn_estimator *classifier = stored_estimator("classifier");
    const text_buffer *file = saved_bytes(classifier);
    phylonn_estimator *reopened;
    assert_ok(phylonn_estimator_load_memory(ctx, file->data, (size_t)file->length, &reopened));
    assert_same_bytes(saved_bytes(keep_estimator(reopened)), file);
    assert_string_equal(property_of(reopened, "model"), "mixed");
    assert_string_equal(property_of(reopened, "head"), "classes");

    phylonn_table *history;
    assert_ok(phylonn_estimator_history(ctx, reopened, &history));
    assert_near(number_at(keep_table(history), 0, "validation_loss"), 1.4060496, 1e-6);
}

TEST(an_evopf_network_gives_its_recorded_tree)
{
    phylonn_infer_options options;
    phylonn_infer_options_init(&options, sizeof options);
    options.network = stored_sequence_network("evopf");
    options.samples = 0;
    phylonn_tree *inferred;
    assert_ok(phylonn_infer(ctx, five_sequences(), &options, &inferred));
    const phylonn_tree *got = keep_tree(inferred);
    const phylonn_tree *want = parse(
        "(T2:1.061690,(T1:0.425794,T5:0.420293):0.532836,(T3:0.840978,T4:0.850603):0.532836);");
    phylonn_table *distances;
    assert_ok(phylonn_treedist(ctx, &want, 1, &got, 1, &distances));
    assert_near(number_at(keep_table(distances), 0, "rf"), 0, 0);
    assert_near(number_at(distances, 0, "kf"), 0, 1e-4);
}

TEST(a_phyloformer_network_gives_its_recorded_distances)
{
    static const double from_first[] = {0, 0.937791, 0.929351, 0.941776, 0.947075};
    const phylonn_distance_options options = {.size = sizeof options,
                                              .network = stored_sequence_network("phyloformer")};
    double square[5 * 5];
    assert_ok(phylonn_distances(ctx, five_sequences(), &options, square));
    for (int i = 0; i < COUNT_OF(from_first); i++) assert_near(square[i], from_first[i], 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(an_ensemble_gives_its_recorded_rates),
        CASE(a_classifier_of_four_models_opens_and_is_saved_again),
        NETWORK_CASE(an_evopf_network_gives_its_recorded_tree),
        NETWORK_CASE(a_phyloformer_network_gives_its_recorded_distances),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
