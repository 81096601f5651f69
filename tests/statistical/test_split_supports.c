/* Whether the supports and branch lengths that the bundled networks sample are calibrated, on fresh
 * simulations. docs/tree-accuracy.md has the figures that these tests defend. */
#include "support/network_support.h"
#include "tree/splits.h"

enum { BINS = 10, SAMPLES = 50 };

typedef struct calibration {
    double gaps[BINS];         /* the summed support less the true splits, by tenth of support */
    double splits;             /* those with a support of at least 0.1 */
    double sure, wrongly_sure; /* those with at least 0.95, and the false ones among them */
    double edges, covered;     /* the tips' branches, and those whose interval holds the truth */
} calibration;

/* Lists every split that any of the samples has, with the number that have it. */
static void tally_samples(const leaf_tree *samples, split_set *tally)
{
    split_set sampled = {0};
    tally->splits = mem_zeroed(ctx, (int64_t)SAMPLES * samples->count, sizeof *tally->splits);
    assert_non_null(tally->splits);
    for (int i = 0; i < SAMPLES; i++) {
        assert_ok(splits_of(ctx, &samples[i], &sampled));
        const split_set earlier = *tally;
        for (int64_t k = 0; k < sampled.count; k++)
            if (!splits_find(&earlier, sampled.splits[k].key))
                tally->splits[tally->count++] = sampled.splits[k];
        splits_sort(tally);
        splits_count(&sampled, tally);
    }
    mem_free(sampled.splits);
}

static void add_claims(const leaf_tree *samples, const leaf_tree *truth, calibration *sums)
{
    split_set tally = {0}, real = {0};
    assert_ok(splits_of(ctx, truth, &real));
    tally_samples(samples, &tally);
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

/* The manual gives calibration errors of 0.004 to 0.011 at sizes like these. On 120 alignments even
 * perfect supports would show about 0.008, give or take 0.002, so the limit is 0.015.
 *
 * It also has the intervals for a branch cover within a point of their level. Here they run from
 * the 5th to the 45th of 50 samples, so the level is 40/51. The standard error on 4,800 branches is
 * 0.6 points, and three of those are allowed besides. */
TEST(the_bundled_networks_supports_and_lengths_are_calibrated)
{
    for (int is_dna = 0; is_dna < 2; is_dna++) {
        const phylonn_evolve_options options = evolve_options(is_dna ? "gtr" : "lg", 40, 300);
        const calibration sums = claims_about(&options, is_dna ? DNA : PROTEIN);
        double error = 0;
        for (int bin = 0; bin < BINS; bin++) error += fabs(sums.gaps[bin]) / sums.splits;
        printf("%s: calibration error %.4f; 78%% intervals cover %.3f of the tips' lengths\n",
               options.model, error, sums.covered / sums.edges);
        assert_true(error < 0.015);
        assert_near(sums.covered / sums.edges, 40.0 / 51, 0.01 + 3 * 0.006);
    }
}

/* The manual says that up to 0.9% of the supports from 0.95 are false when half or more of the
 * sequences are partial. Three binomial standard errors are allowed, of about 0.3% each. */
TEST(partial_sequences_do_not_make_false_splits_look_sure)
{
    for (int is_dna = 0; is_dna < 2; is_dna++) {
        phylonn_evolve_options options = evolve_options(is_dna ? "gtr" : "lg", 25, 600);
        options.missing = 0.6;
        const calibration sums = claims_about(&options, is_dna ? DNA : PROTEIN);
        printf("%s: %g of %g sure splits are false\n", options.model, sums.wrongly_sure, sums.sure);
        const double expected = 0.009 * sums.sure;
        assert_true(sums.sure > 900);
        assert_true(sums.wrongly_sure < expected + 3 * sqrt(expected));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(the_bundled_networks_supports_and_lengths_are_calibrated),
        NETWORK_CASE(partial_sequences_do_not_make_false_splits_look_sure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
