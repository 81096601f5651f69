/* Checks against weights that are not ours to distribute. Without their folder, all are skipped. */
#include "network_support.h"

#include <sys/resource.h>
#include <unistd.h>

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

int main(int argc, char **argv)
{
    enum { SKIPPED = 77 };
    shared = argc > 1 ? argv[1] : "";
    if (access(shared, R_OK) != 0) {
        printf("skipped: no reference data in '%s'\n", shared);
        return getenv("PHYLONN_NO_SKIPS") ? EXIT_FAILURE : SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(the_distances_are_the_authors_on_every_instruction_set),
        NETWORK_CASE(fifty_sequences_of_500_sites_take_under_300_megabytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
