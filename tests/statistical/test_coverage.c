/* The bundled networks' intervals, on simulations that no training has seen. */
#include "support/support.h"

static void check_coverage(const char *model, const char *prior)
{
    phylonn_simulate_options source = simulate_options(NULL, 30000);
    source.prior = prior;
    const phylonn_dataset *trees = simulate(model, &source);
    const double levels[] = {0.5, 0.95};
    for (int i = 0; i < 2; i++) {
        phylonn_estimate_options options = estimate_options(model);
        options.prior = prior;
        options.method = "nn";
        options.level = levels[i];
        phylonn_table *scores;
        assert_ok(phylonn_evaluate(ctx, open_dataset(trees), phylonn_dataset_truth(trees), &options,
                                   &scores));
        assert_in_range(phylonn_table_rows(keep_table(scores)), 20, 36);
        double worst[2] = {0};
        for (int64_t row = 0; row < phylonn_table_rows(scores); row++) {
            bool is_all = strcmp(text_at(scores, row, "group"), "all") == 0;
            double error = sqrt(levels[i] * (1 - levels[i]) / number_at(scores, row, "trees"));
            double miss = fabs(number_at(scores, row, "coverage") - levels[i]);
            if (!(miss <= (is_all ? 0.02 : fmax(0.03, 3.5 * error))))
                FAIL("%s, %s: coverage misses %g by %g", text_at(scores, row, "parameter"),
                     text_at(scores, row, "group"), levels[i], miss);
            worst[is_all] = fmax(worst[is_all], miss);
        }
        assert_in_range((int64_t)number_at(scores, 0, "refused"), 0, 90);
        print_message(
            "%s, %s, %.0f%%: worst miss %.1f points overall, %.1f in a group; %.0f refused\n",
            model, prior, 100 * levels[i], 100 * worst[1], 100 * worst[0],
            number_at(scores, 0, "refused"));
    }
}

TEST(bd_intervals_cover_as_promised)
{
    check_coverage("bd", "wide");
    check_coverage("bd", "paper");
}

TEST(tdbd_intervals_cover_as_promised)
{
    check_coverage("tdbd", "wide");
}

TEST(ddd_intervals_cover_as_promised)
{
    check_coverage("ddd", "wide");
    check_coverage("ddd", "paper");
}

TEST(pbd_intervals_cover_as_promised)
{
    check_coverage("pbd", "wide");
    check_coverage("pbd", "paper");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(bd_intervals_cover_as_promised),
        CASE(tdbd_intervals_cover_as_promised),
        CASE(ddd_intervals_cover_as_promised),
        CASE(pbd_intervals_cover_as_promised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
