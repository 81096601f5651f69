/* Training through the public interface, and weight files. */
#include "diversification/methods/network/estimator.h"
#include "support/support.h"
#include "weights/weights.h"

static const char fixture_tree[] =
    "((((A:1,B:1):1,C:2):3,(D:4,E:4):1):3,((F:2,G:2):4,(H:3,(I:0.5,J:0.5):2.5):3):2);";

static const char *answer_of(const phylonn_estimator *network)
{
    phylonn_estimate_options options = estimate_options(NULL);
    options.network = network;
    return table_as(estimate_tree(parse(fixture_tree), &options), PHYLONN_CSV);
}

TEST(training_gives_the_same_file_at_any_thread_count)
{
    phylonn_train_options options = tiny_training();
    assert_ok(phylonn_context_set_threads(ctx, 1));
    const text_buffer *alone = saved_bytes(train("pbd", &options));
    assert_ok(phylonn_context_set_threads(ctx, 3));
    assert_same_bytes(alone, saved_bytes(train("pbd", &options)));
}

TEST(a_network_for_a_users_ranges_learns_and_survives_saving)
{
    phylonn_train_options options = tiny_training();
    options.ranges = "lambda=0.4:3:log,mu=0.1:0.1,K=8:60";
    options.count = 6000;
    options.epochs = 8;
    options.batch = 64;
    options.scale_free = 1;
    const phylonn_estimator *network = train("ddd", &options);
    /* Knowing nothing of two parameters would cost 2.84. */
    assert_true(strtod(metadata_text(network->metadata, "validation_loss"), NULL) < 1.5);
    const text_buffer *bytes = saved_bytes(network);
    phylonn_estimator *loaded;
    assert_ok(phylonn_estimator_load(ctx, write_bytes("w.gz", bytes->data, (size_t)bytes->length),
                                     &loaded));
    assert_string_equal(answer_of(keep_estimator(loaded)), answer_of(network));
    assert_contains(answer_of(loaded), "mu,0.125,0.125,0.125,fixed,\"this value was fixed, not");
    assert_memory_equal(saved_bytes(loaded)->data, bytes->data, (size_t)bytes->length);

    phylonn_estimate_options wrong = estimate_options("bd");
    wrong.network = loaded;
    const phylonn_tree *tree = parse(fixture_tree);
    phylonn_table *rows;
    assert_fails(phylonn_estimate(ctx, &tree, 1, &wrong, &rows), PHYLONN_ERR_ARGUMENT,
                 "with the model ddd, but you asked for bd");
}

TEST(a_network_worse_than_its_prior_is_an_error)
{
    phylonn_train_options options = tiny_training();
    options.width = 192;
    options.depth = 4;
    options.epochs = 1;
    options.learning_rate = 0.05;
    phylonn_estimator *network;
    assert_fails(phylonn_train(ctx, model_named("bd", NULL), &options, &network),
                 PHYLONN_ERR_NUMERIC, "diverged");
}

static void assert_recorded_answer(const phylonn_estimator *network)
{
    const phylonn_table *want = read_table(TEST_DATA "/format-1.csv");
    const phylonn_table *got = read_table(write_text("got.csv", answer_of(network)));
    assert_int_equal(phylonn_table_rows(got), 6);
    for (int64_t row = 0; row < 6; row++) {
        assert_near(number_at(got, row, "estimate") / number_at(want, row, "estimate"), 1, 1e-4);
        assert_near(number_at(got, row, "upper") / number_at(want, row, "upper"), 1, 1e-4);
    }
}

TEST(a_file_of_format_1_opens_gives_its_recorded_answer_and_is_saved_as_format_2)
{
    phylonn_estimator *network;
    assert_ok(phylonn_estimator_load(ctx, TEST_DATA "/format-1.safetensors.gz", &network));
    assert_recorded_answer(keep_estimator(network));
    const text_buffer *file = saved_bytes(network);
    assert_ok(phylonn_estimator_load_memory(ctx, file->data, (size_t)file->length, &network));
    assert_true(metadata_is(keep_estimator(network)->metadata, "format_version", "2"));
    assert_recorded_answer(network);
}

/* Overwrite the first `old` in a file's header with a text of the same length. */
static void edit_header(const text_buffer *file, const char *old, const char *changed)
{
    char *at = strstr(file->data + sizeof(uint64_t), old);
    assert_non_null(at);
    memcpy(at, changed, strlen(old));
}

static void assert_refused(const text_buffer *file, const char *reason)
{
    phylonn_estimator *loaded;
    assert_fails(phylonn_estimator_load_memory(ctx, file->data, (size_t)file->length, &loaded),
                 PHYLONN_ERR_FORMAT, reason);
}

TEST(a_file_with_swapped_names_or_another_type_shape_or_version_is_refused)
{
    const char *edits[][3] = {
        {"\"shape\":[128,20]", "\"shape\":[20,128]", "checksum"},
        {"\"dtype\":\"F32\"", "\"dtype\":\"I32\"", "checksum"},
        {"\"format_version\":\"2\"", "\"format_version\":\"1\"", "checksum"},
        {"\"format_version\":\"2\"", "\"format_version\":\"3\"", "newer libphylonn"}};
    phylonn_train_options options = tiny_training();
    const phylonn_estimator *network = train("bd", &options);
    for (int64_t i = 0; i < COUNT_OF(edits); i++) {
        const text_buffer *file = saved_bytes(network);
        edit_header(file, edits[i][0], edits[i][1]);
        assert_refused(file, edits[i][2]);
    }
    const text_buffer *swapped = saved_bytes(network);
    edit_header(swapped, "hidden.1.weight", "hidden.x.weight");
    edit_header(swapped, "hidden.0.weight", "hidden.1.weight");
    edit_header(swapped, "hidden.x.weight", "hidden.0.weight");
    assert_refused(swapped, "checksum");
}

TEST(a_cut_or_altered_file_is_refused)
{
    phylonn_train_options options = tiny_training();
    const text_buffer *file = saved_bytes(train("bd", &options));
    size_t length = (size_t)file->length;
    phylonn_estimator *loaded;
    for (size_t at = 0; at < length; at += at < 3000 ? 1 : 997) {
        assert_fails(phylonn_estimator_load_memory(ctx, file->data, at, &loaded),
                     PHYLONN_ERR_FORMAT, "");
        file->data[at] ^= 1;
        assert_fails(phylonn_estimator_load_memory(ctx, file->data, length, &loaded),
                     PHYLONN_ERR_FORMAT, "");
        file->data[at] ^= 1;
    }
    assert_fails(phylonn_estimator_load(ctx, write_text("tree.nwk", fixture_tree), &loaded),
                 PHYLONN_ERR_FORMAT, "tree.nwk: this is not a weight file");
}

TEST(unsound_metadata_are_refused_even_with_a_good_checksum)
{
    const char *edits[][3] = {{"feature_version", "2", "newer libphylonn"},
                              {"crown_ages", "[[10, 5]]", "record of crown ages is damaged"},
                              {"width", "99999", "width must be"},
                              {"width", "21", "no F32 tensor"},
                              {"model", "other", "unknown model"},
                              {"prior_definition", "{}", "prior is damaged"}};
    phylonn_train_options options = tiny_training();
    phylonn_estimator *network = train("bd", &options), *loaded;
    for (int64_t i = 0; i < COUNT_OF(edits); i++) {
        const char *sound = format_text("%s", metadata_text(network->metadata, edits[i][0]));
        assert_ok(metadata_set(ctx, network->metadata, edits[i][0], "%s", edits[i][1]));
        const text_buffer *file = saved_bytes(network);
        assert_fails(phylonn_estimator_load_memory(ctx, file->data, (size_t)file->length, &loaded),
                     PHYLONN_ERR_FORMAT, edits[i][2]);
        assert_ok(metadata_set(ctx, network->metadata, edits[i][0], "%s", sound));
    }
}

TEST(each_bundled_network_is_what_its_name_says_and_all_fit_in_seven_megabytes)
{
    size_t total = 0, networks = 0;
    for (const bundled_file *file = bundled_files; file->model; file++) {
        total += file->count;
        if (strcmp(file->architecture, "compact") == 0 || strcmp(file->model, "checks") == 0) {
            assert_in_range(file->count, 1, 150000);
            continue;
        }
        const bool is_recent = strcmp(file->prior, "wide_recent") == 0;
        const char *prior = is_recent ? "wide" : file->prior;
        const phylonn_estimator *network;
        assert_ok(estimator_cached(ctx, file->model, prior, file->architecture,
                                   is_recent ? RECENT_AUTO : RECENT_NONE, &network));
        assert_true(metadata_is(network->metadata, "model", file->model));
        assert_true(metadata_is(network->metadata, "prior", prior));
        assert_true(metadata_is(network->metadata, "architecture", file->architecture));
        assert_int_equal(metadata_is(network->metadata, "recent", "auto"),
                         is_recent || strcmp(file->model, "mixed") == 0);
        networks++;
    }
    assert_int_equal(networks, 14);
    assert_in_range(total, 1, 7000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(training_gives_the_same_file_at_any_thread_count),
        CASE(a_network_for_a_users_ranges_learns_and_survives_saving),
        CASE(a_network_worse_than_its_prior_is_an_error),
        CASE(a_file_of_format_1_opens_gives_its_recorded_answer_and_is_saved_as_format_2),
        CASE(a_file_with_swapped_names_or_another_type_shape_or_version_is_refused),
        CASE(a_cut_or_altered_file_is_refused),
        CASE(unsound_metadata_are_refused_even_with_a_good_checksum),
        CASE(each_bundled_network_is_what_its_name_says_and_all_fit_in_seven_megabytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
