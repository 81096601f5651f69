/* Checks against weights that are not ours to distribute. Without their folder, all are skipped. */
#include "support/far_device.h"
#include "support/faulty_host.h"
#include "support/network_support.h"

#include <sys/resource.h>
static const char *shared;

static const char *published_file(const char *name, const char *ending)
{
    return format_text("%s/reference/sequences/phyloformer/%s.%s", shared, name, ending);
}

/* By way of our own weight file. */
static const phylonn_sequence_network *published_network(void)
{
    phylonn_sequence_network *net;
    assert_ok(phylonn_import_phyloformer(ctx, published_file("pf", "safetensors"), &net));
    const text_buffer *bytes = network_bytes(keep_network(net));
    assert_ok(phylonn_sequence_network_load_memory(ctx, bytes->data, (size_t)bytes->length, &net));
    return keep_network(net);
}

static void compare_distances(const phylonn_sequence_network *net, const char *name)
{
    phylonn_alignment *alignment;
    assert_ok(phylonn_alignment_read(ctx, published_file(name, "fa"), "protein", &alignment));
    const double *got = network_distances(net, alignment);
    char *at = read_text(published_file(name, "dist"));
    assert_int_equal(strtol(at, &at, 10), alignment->count);
    for (int64_t i = 0; i < alignment->count * alignment->count; i++) {
        if (i % alignment->count == 0) at += strcspn(at, " ");
        assert_near(got[i], strtod(at, &at), 1e-4);
    }
    phylonn_alignment_free(alignment);
}

TEST(the_distances_are_the_authors_on_every_instruction_set)
{
    const phylonn_sequence_network *net = published_network();
    assert_string_equal(metadata_text(net->metadata, "parameters"), "308449");
    assert_string_equal(metadata_text(net->metadata, "licence"), "CeCILL-2.1");
    compare_distances(net, "medium");
    ON_EVERY_BACK_END
    {
        compare_distances(net, "tiny");
        compare_distances(net, "gaps");
    }
    ctx->kernels = &far_kernels; /* the tape, as in training */
    compare_distances(net, "gaps");
}

TEST(fifty_sequences_of_500_sites_take_under_300_megabytes)
{
    const double *distances =
        network_distances(published_network(), draw_alignment(50, 500, 0)->alignment);
    struct rusage usage;
    assert_true(distances[1] > 0);
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    assert_in_range(usage.ru_maxrss, 150000, 300000000 / 1024);
}

TEST(fine_tuning_suits_it_to_short_alignments_with_gaps)
{
    phylonn_evolve_options data;
    phylonn_evolve_options_init(&data, sizeof data);
    data.taxa = 5;
    data.sites = 40;
    data.gaps = 0.1;
    phylonn_train_sequences_options options;
    phylonn_train_sequences_options_init(&options, sizeof options);
    options.from = published_network();
    options.data = &data;
    options.count = 200;
    options.epochs = 1;
    const json_t *tuned = trained_network(&options)->metadata;
    options.learning_rate = 1e-9;
    assert_true(metadata_number(tuned, "validation_loss") <
                0.9 * metadata_number(trained_network(&options)->metadata, "validation_loss"));
    assert_string_equal(metadata_text(tuned, "licence"), "CeCILL-2.1");
}

static phylonn_status import_job(phylonn_context *own)
{
    phylonn_sequence_network *net;
    phylonn_status status =
        phylonn_import_phyloformer(own, published_file("pf", "safetensors"), &net);
    phylonn_sequence_network_free(net);
    return status;
}

TEST(the_import_survives_cancelling_and_lack_of_memory)
{
    assert_survives_faults(import_job);
}

int main(int argc, char **argv)
{
    shared = reference_folder(argc, argv);
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(the_distances_are_the_authors_on_every_instruction_set),
        NETWORK_CASE(fifty_sequences_of_500_sites_take_under_300_megabytes),
        NETWORK_CASE(fine_tuning_suits_it_to_short_alignments_with_gaps),
        NETWORK_CASE(the_import_survives_cancelling_and_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
