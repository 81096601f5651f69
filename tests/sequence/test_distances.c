/* Distances, and the trees that are built from them. */
#include "sequence/infer/distance/builders.h"
#include "sequence/infer/distance/pairwise.h"
#include "support/network_support.h"
#include "support/tree_distance.h"

static double *model_distances(const phylonn_alignment *alignment, const char *model, double alpha)
{
    double *square = test_memory(alignment->count * alignment->count, sizeof *square);
    const phylonn_distance_options options = {sizeof options, model, alpha, NULL};
    assert_ok(phylonn_distances(ctx, alignment, &options, square));
    return square;
}

TEST(jukes_cantor_distances_have_their_closed_form)
{
    const phylonn_alignment *four = alignment_of(">a\nACGTACGTACGG\n>b\nACGTACGAAT-N\n"
                                                 ">same\nACGTACGTACGG\n>far\nCATGCATGCATT\n");
    const double *even = model_distances(four, "jc", INFINITY), rest = 1 - 4 * 0.2 / 3;
    assert_near(even[1], -0.75 * log(rest), 1e-9);
    assert_near(model_distances(four, "jc", 0.5)[1], 0.375 * (pow(rest, -2) - 1), 1e-9);
    assert_near(even[4], even[1], 0);
    assert_near(even[2], 0, 0);
    assert_near(even[3], MOST_DISTANCE, 0);
}

TEST(long_alignments_give_the_true_paths)
{
    static const char *const models[] = {"lg", "wag", "jtt", "hky", "gtr"};
    for (int i = 0; i < COUNT_OF(models); i++) {
        phylonn_evolve_options options = evolve_options(models[i], 3, 40000);
        options.alpha = 1;
        options.tree = parse("((A:0.05,B:0.05):0.2,C:0.3);");
        const double *square = model_distances(evolve_one(&options, i)->alignment, models[i], 0);
        assert_near(square[1], 0.1, 0.007);
        assert_near(square[2], 0.55, 0.03);
    }
}

TEST(distances_that_no_site_gives_are_imputed_or_refused)
{
    const double *square =
        model_distances(alignment_of(">a\nACGTA-----\n>b\n-----CGTAC\n>c\nACGTCCGTAA\n"), "jc", 1);
    assert_near(square[1], square[2] + square[5], 1e-12);
    square = model_distances(
        alignment_of(">a\nACG------\n>b\nACTACG---\n>c\n---ACTACG\n>d\n------ACT\n"), "jc", 1);
    assert_near(square[3], 3 * square[1], 1e-9);
    static const char *const refused[][2] = {
        {">a\nACGT\n>b\n--RY\n>c\nACGA\n", "'b' has no known residue"},
        {">a\nAC--\n>b\n--GT\n>c\nAG--\n>d\n--GA\n", "'a' and 'b' share no site"}};
    double unused[16];
    for (int i = 0; i < COUNT_OF(refused); i++)
        assert_fails(phylonn_distances(ctx, alignment_of(refused[i][0]), NULL, unused),
                     PHYLONN_ERR_FORMAT, refused[i][1]);
}

TEST(an_empty_sequence_has_no_distances_and_changes_no_others)
{
    const double *square = model_distances(alignment_of(">a\nACGT\n>c\nACGA\n"), "jc", 1);
    const double distance = square[1];
    square = model_distances(alignment_of(">a\nAC-GT\n>b\n--NN-\n>c\nACNGA\n"), "jc", 1);
    for (int i = 0; i < 9; i++) assert_int_equal(isnan(square[i]) != 0, i / 3 == 1 || i % 3 == 1);
    assert_true(square[2] == distance);
    assert_true(square[6] == distance);
    assert_true(square[0] + square[8] == 0);
}

TEST(every_builder_recovers_a_tree_from_its_paths)
{
    leaf_tree built = {0};
    for (int64_t leaves = 3; leaves < 40; leaves += 1 + leaves / 3) {
        const phylonn_evolve_options options = evolve_options(NULL, leaves, 1);
        const leaf_tree *truth = &evolve_one(&options, leaves)->tree;
        double *paths = test_memory(leaves * leaves, sizeof *paths);
        assert_ok(leaf_tree_paths(ctx, truth, paths));
        for (int method = 0; method < 3; method++) {
            assert_ok(method == 2 ? minimise_evolution(ctx, paths, leaves, &built)
                                  : join_neighbours(ctx, paths, leaves, method, &built));
            const tree_distance gap = distance_between(truth, &built);
            assert_near(gap.rf, 0, 0);
            assert_near(gap.kf, 0, 1e-9);
        }
    }
    leaf_tree_release(&built);
}

static double total_length(const leaf_tree *tree)
{
    double total = 0;
    for (int32_t i = 0; i + 1 < tree->count; i++) total += tree->nodes[i].length;
    return total;
}

/* Pauplin's formula. It overwrites the lengths. */
static double balanced_length(leaf_tree *tree, const double *distances)
{
    const int64_t pairs = (int64_t)tree->leaves * tree->leaves;
    double *edges = test_memory(pairs, sizeof *edges), total = 0;
    for (int32_t i = 0; i + 1 < tree->count; i++) tree->nodes[i].length = 1;
    assert_ok(leaf_tree_paths(ctx, tree, edges));
    for (int64_t i = 0; i < pairs; i++) total += exp2(-edges[i]) * distances[i];
    return total;
}

TEST(minimum_evolution_shortens_the_bionj_tree_by_pauplins_measure)
{
    leaf_tree start = {0}, found = {0};
    int shortened = 0;
    for (int i = 0; i < 20; i++) {
        const double *square = model_distances(draw_alignment(25, 60, i)->alignment, NULL, 2);
        assert_ok(join_neighbours(ctx, square, 25, true, &start));
        assert_ok(minimise_evolution(ctx, square, 25, &found));
        const double length = total_length(&found);
        assert_true(length <= total_length(&start));
        if (length == total_length(&start)) continue;
        assert_near(length, balanced_length(&found, square), 1e-9);
        shortened += length < balanced_length(&start, square) - 1e-9;
    }
    assert_true(shortened >= 10);
    leaf_tree_release(&start);
    leaf_tree_release(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(jukes_cantor_distances_have_their_closed_form),
        NETWORK_CASE(long_alignments_give_the_true_paths),
        NETWORK_CASE(distances_that_no_site_gives_are_imputed_or_refused),
        NETWORK_CASE(an_empty_sequence_has_no_distances_and_changes_no_others),
        CASE(every_builder_recovers_a_tree_from_its_paths),
        NETWORK_CASE(minimum_evolution_shortens_the_bionj_tree_by_pauplins_measure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
