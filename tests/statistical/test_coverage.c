/* The bundled networks' intervals, on simulations that no training has seen. */
#include "support/support.h"

enum { TREES = 30000 };

/* Returns how far the coverage of `trees` intervals may be from their level.
 *
 * The README says that the 95% intervals cover within half a point, on all the trees of these very
 * simulations. So that figure gets no allowance for sampling, whose standard error is 0.13 points.
 * The other coverages are less precise: the standard error is 0.29 points for 50% intervals, and up
 * to 1.3 in a small group. They get the same half point, and 2.5 standard errors. */
static double allowed_miss(double level, bool is_all_trees, double trees)
{
    const double half_a_point = 0.005;
    if (is_all_trees && level == 0.95) return half_a_point;
    return half_a_point + 2.5 * sqrt(level * (1 - level) / trees);
}

static void check_level(const phylonn_dataset *trees, const char *model, const char *prior,
                        const char *recent, double level)
{
    phylonn_estimate_options options = estimate_options(model);
    options.prior = prior;
    options.recent = recent;
    options.method = "nn";
    options.level = level;
    phylonn_table *scores;
    assert_ok(phylonn_evaluate(ctx, open_dataset(trees), phylonn_dataset_truth(trees), &options,
                               &scores));
    assert_in_range(phylonn_table_rows(keep_table(scores)), 20, 36);
    double worst_overall = 0, worst_in_group = 0;
    for (int64_t row = 0; row < phylonn_table_rows(scores); row++) {
        const char *group = text_at(scores, row, "group");
        const bool is_all_trees = strcmp(group, "all") == 0;
        const double miss = fabs(number_at(scores, row, "coverage") - level);
        if (!(miss <= allowed_miss(level, is_all_trees, number_at(scores, row, "trees"))))
            FAIL("%s, %s: coverage misses %g by %g", text_at(scores, row, "parameter"), group,
                 level, miss);
        double *worst = is_all_trees ? &worst_overall : &worst_in_group;
        *worst = fmax(*worst, miss);
    }
    const double refused = number_at(scores, 0, "refused");
    assert_in_range((int64_t)refused, 0, 90);
    print_message(
        "%s, %s, %s, %.0f%%: worst miss %.1f points overall, %.1f in a group; %.0f refused\n",
        model, prior, recent, 100 * level, 100 * worst_overall, 100 * worst_in_group, refused);
}

static void check_coverage(const char *model, const char *prior, const char *recent)
{
    phylonn_simulate_options source = simulate_options(NULL, TREES);
    source.prior = prior;
    source.recent = recent;
    const phylonn_dataset *trees = simulate(model, &source);
    check_level(trees, model, prior, recent, 0.5);
    check_level(trees, model, prior, recent, 0.95);
}

TEST(bd_intervals_cover_as_promised)
{
    check_coverage("bd", "wide", "auto");
    check_coverage("bd", "wide", "none");
    check_coverage("bd", "paper", "none");
}

TEST(tdbd_intervals_cover_as_promised)
{
    check_coverage("tdbd", "wide", "auto");
    check_coverage("tdbd", "wide", "none");
}

TEST(ddd_intervals_cover_as_promised)
{
    check_coverage("ddd", "wide", "auto");
    check_coverage("ddd", "wide", "none");
    check_coverage("ddd", "paper", "none");
}

TEST(pbd_intervals_cover_as_promised)
{
    check_coverage("pbd", "wide", "auto");
    check_coverage("pbd", "wide", "none");
    check_coverage("pbd", "paper", "none");
}

/* A distortion changes what a count of species says, so incomplete trees are the hard case. */
TEST(the_exact_posterior_covers_distorted_trees_that_are_incomplete)
{
    phylonn_simulate_options source = simulate_options(NULL, 1000);
    source.recent = "auto";
    source.sampling = 0.5;
    const phylonn_dataset *trees = simulate("bd", &source);
    phylonn_estimate_options options = estimate_options("bd");
    options.samples = 500;
    phylonn_table *scores;
    assert_ok(phylonn_evaluate(ctx, open_dataset(trees), phylonn_dataset_truth(trees), &options,
                               &scores));
    assert_near(number_at(keep_table(scores), 0, "coverage"), 0.95, 0.025);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(bd_intervals_cover_as_promised),
        CASE(tdbd_intervals_cover_as_promised),
        CASE(ddd_intervals_cover_as_promised),
        CASE(pbd_intervals_cover_as_promised),
        CASE(the_exact_posterior_covers_distorted_trees_that_are_incomplete),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
