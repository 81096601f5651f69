/* How good the trees are, on fresh simulations and beside recorded runs of other programs. Without
 * the folder of those, this is skipped. */
#include "support/network_support.h"
#include "support/tree_distance.h"

static const char *shared;

static phylonn_alignment *simulated_alignment(const char *name)
{
    return alignment_of(
        read_text(format_text("%s/reference/sequences/simulated/%s.fa", shared, name)));
}

static tree_distance error_of(const phylonn_alignment *alignment, const phylonn_tree *truth,
                              const char *method)
{
    phylonn_infer_options options;
    phylonn_infer_options_init(&options, sizeof options);
    options.method = method;
    options.samples = 0;
    phylonn_tree *found;
    assert_ok(phylonn_infer(ctx, alignment, &options, &found));
    const char **names = alignment_names(ctx, alignment);
    leaf_tree trees[2] = {0};
    for (int i = 0; i < 2; i++)
        assert_ok(leaf_tree_import(ctx, i ? found : truth, names, alignment->count, &trees[i]));
    const tree_distance gap = distance_between(&trees[0], &trees[1]);
    for (int i = 0; i < 2; i++) leaf_tree_release(&trees[i]);
    mem_free(names);
    phylonn_tree_free(found);
    return gap;
}

TEST(distances_under_lg_have_their_reference_values)
{
    static const double wanted[2][3] = {{0.587614, 0.926796, 0.437303},
                                        {0.787046, 1.347316, 0.542917}};
    double square[20 * 20];
    for (int has_gamma = 0; has_gamma < 2; has_gamma++) {
        const phylonn_distance_options options = {sizeof options, "LG", has_gamma ? 1 : INFINITY,
                                                  NULL};
        assert_ok(phylonn_distances(ctx, simulated_alignment("sim20_01"), &options, square));
        for (int i = 0; i < 3; i++) assert_near(square[i + 1], wanted[has_gamma][i], 1e-6);
    }
}

/* Thirty alignments fix a difference in nRF to about 0.006. */
TEST(an_independent_simulators_trees_are_found_as_well_as_by_the_peers)
{
    static const char *const pairs[][2] = {{"bme", "fastme_gamma"}, {"auto", "iqtree_fast"}};
    const phylonn_table *peers =
        read_table(format_text("%s/reference/sequences/simulated/baselines.tsv", shared));
    for (int i = 0; i < 2; i++) {
        double sums[2][2] = {0}, count = 0;
        for (int64_t row = 0; row < phylonn_table_rows(peers); row++) {
            if (strcmp(text_at(peers, row, "method"), pairs[i][1]) != 0) continue;
            const char *name = text_at(peers, row, "name");
            const tree_distance gap = error_of(
                simulated_alignment(name),
                first_tree(format_text("%s/reference/sequences/simulated/%s.nwk", shared, name)),
                pairs[i][0]);
            sums[0][0] += gap.nrf;
            sums[0][1] += gap.kf;
            sums[1][0] += number_at(peers, row, "nrf");
            sums[1][1] += number_at(peers, row, "kf");
            count++;
        }
        printf("%s: nRF %.4f, KF %.4f; %s: %.4f, %.4f\n", pairs[i][0], sums[0][0] / count,
               sums[0][1] / count, pairs[i][1], sums[1][0] / count, sums[1][1] / count);
        assert_true(sums[0][0] < sums[1][0] + 0.012 * count && sums[0][1] < 1.1 * sums[1][1]);
    }
}

enum { BINS = 10, SAMPLES = 50 };

typedef struct calibration {
    double gaps[BINS], splits, covered, edges, sure, wrongly_sure;
} calibration;

static void add_claims(const leaf_tree *samples, const leaf_tree *truth, calibration *sums)
{
    split_set tally = {0}, one = {0}, real = {0};
    assert_ok(splits_of(ctx, truth, &real));
    for (int i = 0; i < SAMPLES; i++) {
        assert_ok(splits_of(ctx, &samples[i], &one));
        assert_ok(splits_add(ctx, &one, &tally));
    }
    for (const split *s = tally.splits; s < tally.splits + tally.count; s++) {
        if (!s->is_inner || BINS * s->trees < SAMPLES) continue;
        const double support = (double)s->trees / SAMPLES;
        const bool is_true = splits_find(&real, s->key) != NULL;
        sums->gaps[MIN(BINS * s->trees / SAMPLES, BINS - 1)] += support - is_true;
        sums->sure += support >= 0.95;
        sums->wrongly_sure += support >= 0.95 && !is_true;
        sums->splits++;
    }
    for (int32_t leaf = 0; leaf < truth->leaves; leaf++) {
        sums->edges++;
        int shorter = 0;
        for (int i = 0; i < SAMPLES; i++)
            shorter += samples[i].nodes[leaf].length < truth->nodes[leaf].length;
        sums->covered += shorter >= 5 && shorter < SAMPLES - 5;
    }
    mem_free(tally.splits);
    mem_free(one.splits);
    mem_free(real.splits);
}

static calibration claims_about(const phylonn_evolve_options *options, alphabet letters)
{
    phylonn_sequence_network *net;
    assert_ok(sequence_network_bundled(ctx, letters, &net));
    keep_network(net);
    calibration sums = {0};
    for (int i = 0; i < 120; i++) {
        known_alignment *example = evolve_one(options, i);
        leaf_tree_unroot(&example->tree);
        add_claims(network_trees(net, example->alignment, SAMPLES) + 1, &example->tree, &sums);
    }
    return sums;
}

TEST(the_bundled_networks_supports_and_lengths_are_calibrated)
{
    for (int is_dna = 0; is_dna < 2; is_dna++) {
        const phylonn_evolve_options options = evolve_options(is_dna ? "gtr" : "lg", 40, 300);
        const calibration sums = claims_about(&options, is_dna ? DNA : PROTEIN);
        double error = 0;
        for (int bin = 0; bin < BINS; bin++) error += fabs(sums.gaps[bin]) / sums.splits;
        printf("%s: calibration error %.4f; 78%% intervals cover %.3f of the tips' lengths\n",
               options.model, error, sums.covered / sums.edges);
        assert_true(error < 0.02);
        assert_near(sums.covered / sums.edges, 40.0 / 51, 0.04);
    }
}

TEST(partial_sequences_do_not_make_false_splits_look_sure)
{
    for (int is_dna = 0; is_dna < 2; is_dna++) {
        phylonn_evolve_options options = evolve_options(is_dna ? "gtr" : "lg", 25, 600);
        options.missing = 0.6;
        const calibration sums = claims_about(&options, is_dna ? DNA : PROTEIN);
        printf("%s: %g of %g sure splits are false\n", options.model, sums.wrongly_sure, sums.sure);
        assert_true(sums.sure > 300 && sums.wrongly_sure < 0.025 * sums.sure);
    }
}

int main(int argc, char **argv)
{
    shared = reference_folder(argc, argv);
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(distances_under_lg_have_their_reference_values),
        NETWORK_CASE(an_independent_simulators_trees_are_found_as_well_as_by_the_peers),
        NETWORK_CASE(the_bundled_networks_supports_and_lengths_are_calibrated),
        NETWORK_CASE(partial_sequences_do_not_make_false_splits_look_sure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
