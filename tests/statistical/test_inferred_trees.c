/* How good the trees are beside recorded runs of other programs, on alignments that an independent
 * simulator made. Without the folder of those, this is skipped. */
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
    const char **names = alignment->names;
    leaf_tree trees[2] = {0};
    for (int i = 0; i < 2; i++)
        assert_ok(leaf_tree_import(ctx, i ? found : truth, names, alignment->count, &trees[i]));
    const tree_distance gap = distance_between(&trees[0], &trees[1]);
    for (int i = 0; i < 2; i++) leaf_tree_release(&trees[i]);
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

enum { ALIGNMENTS = 30 };

static const phylonn_table *recorded_errors(void)
{
    return read_table(format_text("%s/reference/sequences/simulated/baselines.tsv", shared));
}

static tree_distance mean_error_of_peer(const char *peer)
{
    const phylonn_table *errors = recorded_errors();
    tree_distance mean = {0};
    for (int64_t i = 0, row = -1; i < ALIGNMENTS; i++) {
        row = row_where(errors, row + 1, "method", peer);
        mean.nrf += number_at(errors, row, "nrf") / ALIGNMENTS;
        mean.kf += number_at(errors, row, "kf") / ALIGNMENTS;
    }
    printf("%s: nRF %.4f, KF %.4f\n", peer, mean.nrf, mean.kf);
    return mean;
}

/* Every peer ran on the same alignments, so the rows of any one of them name them all. */
static tree_distance mean_error_of_method(const char *method)
{
    const phylonn_table *errors = recorded_errors();
    tree_distance mean = {0};
    for (int64_t i = 0, row = -1; i < ALIGNMENTS; i++) {
        row = row_where(errors, row + 1, "method", "fasttree");
        const char *name = text_at(errors, row, "name");
        const phylonn_tree *truth =
            first_tree(format_text("%s/reference/sequences/simulated/%s.nwk", shared, name));
        const tree_distance error = error_of(simulated_alignment(name), truth, method);
        mean.nrf += error.nrf / ALIGNMENTS;
        mean.kf += error.kf / ALIGNMENTS;
    }
    printf("%s: nRF %.4f, KF %.4f\n", method, mean.nrf, mean.kf);
    return mean;
}

/* The manual claims a tie on these alignments, where a difference in nRF has a standard error of
 * about 0.008. Ours may be worse by half of that. One more wrong split in one tree of 20 taxa adds
 * 0.002 to the mean, so this leaves room for two near ties to fall the other way. */
static void assert_ties_with(tree_distance ours, const char *peer)
{
    const tree_distance theirs = mean_error_of_peer(peer);
    assert_true(ours.nrf < theirs.nrf + 0.004);
    assert_true(ours.kf < 1.1 * theirs.kf);
}

TEST(the_default_method_ties_with_fasttree_and_iqtree)
{
    const tree_distance ours = mean_error_of_method("auto");
    assert_ties_with(ours, "fasttree");
    assert_ties_with(ours, "iqtree_fast");
}

TEST(balanced_minimum_evolution_ties_with_fastme)
{
    assert_ties_with(mean_error_of_method("bme"), "fastme_gamma");
}

int main(int argc, char **argv)
{
    shared = reference_folder(argc, argv);
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(distances_under_lg_have_their_reference_values),
        NETWORK_CASE(the_default_method_ties_with_fasttree_and_iqtree),
        NETWORK_CASE(balanced_minimum_evolution_ties_with_fastme),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
