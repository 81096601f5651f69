#include "diversification/models/model.h"
#include "support/running_mean.h"
#include "support/support.h"
#include "tree/chronogram.h"

/* Pybus and Harvey (2000). */
static double gamma_statistic(const double *ages, int64_t tips)
{
    double total = 0, partial_sums = 0, inner = (double)tips - 2;
    for (int64_t k = 2; k <= tips; k++) {
        partial_sums += total;
        total += (double)k * (ages[k - 2] - (k < tips ? ages[k - 1] : 0));
    }
    return (partial_sums / inner - total / 2) * sqrt(12 * inner) / total;
}

typedef struct tree_summary {
    running tips, gamma, age, younger, cherries;
} tree_summary;

static tree_summary summarise(const phylonn_dataset *dataset)
{
    tree_summary summary = {0};
    chronogram dated = {0};
    for (int64_t i = 0; i < phylonn_dataset_count(dataset); i++) {
        const phylonn_tree *tree = phylonn_dataset_trees(dataset)[i];
        observe(&summary.tips, (double)tree->tips);
        if (tree->tips < 3) continue;
        const tree_requirements required = {.min_tips = MIN_TIPS_FOR_RATES,
                                            .keeps_joined_tips = true};
        assert_ok(chronogram_fill(ctx, tree, required, &dated));
        assert_int_equal(dated.status, TREE_OK);
        double ages = 0, cherries = 0;
        for (int64_t j = 0; j < tree->tips - 1; j++) ages += dated.ages[j];
        for (int64_t j = 0; j < tree->node_count; j++) cherries += dated.clade_tips[j] == 2;
        observe(&summary.gamma, gamma_statistic(dated.ages, tree->tips));
        observe(&summary.age, ages / (double)(tree->tips - 1));
        observe(&summary.younger, dated.crown_age < 10 - 1e-9);
        observe(&summary.cherries, cherries - (double)tree->tips / 3);
    }
    chronogram_release(&dated);
    return summary;
}

static phylonn_dataset *simulate_setting(const phylonn_table *settings, int64_t row)
{
    static const char *const numbers[] = {"1", "1.3", "2", "3", "4"};
    static const char *const forms[] = {"ddd:speciation-linear", "ddd:speciation-ceiling",
                                        "ddd:speciation-power", "ddd:extinction-linear",
                                        "ddd:extinction-power"};
    const char *model = text_at(settings, row, "model"), *tree = text_at(settings, row, "tree");
    const char *lambda = text_at(settings, row, "lambda"), *mu = text_at(settings, row, "mu");
    phylonn_simulate_options options =
        simulate_options(format_text("lambda=%s,mu=%s", lambda, mu), 8000);
    options.seed = (uint64_t)row;
    if (strcmp(model, "pbd") == 0) {
        options.at = format_text("lambda1=%s,mu1=%s,lambda2=%s,lambda3=%s,mu2=%s", lambda, mu,
                                 text_at(settings, row, "lambda2"),
                                 text_at(settings, row, "lambda3"), text_at(settings, row, "mu2"));
        options.tree = strcmp(tree, "lineage") == 0 ? "lineage" : "species";
        options.representative = strcmp(tree, "lineage") == 0 ? NULL : tree;
    }
    for (int64_t i = 0; i < COUNT_OF(numbers); i++) {
        if (strcmp(text_at(settings, row, "ddmodel"), numbers[i]) != 0) continue;
        model = forms[i];
        options.at = format_text("%s,K=%s", options.at, text_at(settings, row, "K"));
    }
    return simulate(model, &options);
}

static void compare(running ours, double theirs, double their_error, running *scores)
{
    double error = hypot(error_of(ours), their_error);
    assert_near(mean_of(ours), theirs, 3.5 * error);
    observe(scores, error > 0 ? (mean_of(ours) - theirs) / error : 0);
}

TEST(simulators_match_the_r_packages_within_sampling_error)
{
    const phylonn_table *settings = read_table(TEST_DATA "/simulation.tsv");
    assert_int_equal(phylonn_table_rows(settings), 28);
    running scores = {0};
    for (int64_t row = 0; row < phylonn_table_rows(settings); row++) {
        tree_summary ours = summarise(simulate_setting(settings, row));
        double exact = number_at(settings, row, "tips_exact");
        if (isnan(exact))
            compare(ours.tips, number_at(settings, row, "tips_mean"),
                    number_at(settings, row, "tips_se"), &scores);
        else
            compare(ours.tips, exact, 0, &scores);
        compare(ours.gamma, number_at(settings, row, "gamma_mean"),
                number_at(settings, row, "gamma_se"), &scores);
        compare(ours.age, number_at(settings, row, "brt_mean"), number_at(settings, row, "brt_se"),
                &scores);
        double trees = number_at(settings, row, "replicates_3tips"), share = mean_of(ours.younger);
        compare(ours.younger, number_at(settings, row, "younger_crown") / trees,
                sqrt(share * (1 - share) / trees), &(running){0});
        /* Where species are alike, a tree of n tips has n/3 cherries on average. */
        if (!isnan(exact)) compare(ours.cherries, 0, 0, &scores);
    }
    print_message("root mean square of %.0f standard scores: %.2f\n", scores.count,
                  sqrt(scores.squares / scores.count));
    assert_true(scores.squares / scores.count < 1.4 * 1.4);
}

/* Prune a complete tree to a random `share` of its living tips. False unless it spans the crown. */
static bool prune(const phylonn_tree *tree, double share, uint64_t seed, double *tips,
                  double *mean_age)
{
    int64_t nodes = tree->node_count, living = 0;
    double *age = test_memory(2 * nodes, sizeof *age), *carried = age + nodes, sum = 0;
    const float *draws = random_floats(nodes, 1, seed);
    for (int64_t i = 0; i < nodes; i++) {
        age[i] = i ? age[tree->nodes[i].parent] - tree->nodes[i].length : 10;
        living += !tree->nodes[i].children && age[i] < 1e-9;
    }
    double wanted = *tips = fmax(2, ceil(share * (double)living));
    for (int64_t i = nodes - 1; i >= 0; i--) {
        if (!tree->nodes[i].children && age[i] < 1e-9) {
            carried[i] = (draws[i] + 1) / 2 * (double)living-- < wanted;
            wanted -= carried[i];
        }
        if (carried[i] == 2) sum += age[i];
        if (i) carried[tree->nodes[i].parent] += carried[i] > 0;
    }
    *mean_age = sum / (*tips - 1);
    return carried[0] == 2;
}

TEST(sampled_trees_match_complete_trees_pruned_by_hand)
{
    const char *cases[][2] = {{"bd", "lambda=0.5,mu=0.3"},
                              {"bd", "lambda=0.4,mu=0.4"},
                              {"bd", "lambda=0.4,mu=0.5"},
                              {"ddd", "lambda=1,mu=0.3,K=30"},
                              {"pbd", "lambda1=0.4,lambda2=0.3,lambda3=0.3,mu1=0.1,mu2=0.1"}};
    for (int64_t c = 0; c < COUNT_OF(cases); c++) {
        phylonn_simulate_options options = simulate_options(cases[c][1], 6000);
        options.tree = "complete";
        const phylonn_dataset *complete = simulate(cases[c][0], &options);
        running tips = {0}, ages = {0};
        for (int64_t i = 0; i < options.count; i++) {
            double count, age;
            if (!prune(phylonn_dataset_trees(complete)[i], 0.375, (uint64_t)i, &count, &age))
                continue;
            observe(&tips, count);
            if (count >= 3) observe(&ages, age);
        }
        options.tree = "extant";
        options.sampling = 0.375;
        options.seed = 2;
        tree_summary sampled = summarise(simulate(cases[c][0], &options));
        compare(sampled.tips, mean_of(tips), error_of(tips), &(running){0});
        compare(sampled.age, mean_of(ages), error_of(ages), &(running){0});
        assert_near(sampled.younger.sum, 0, 0);
    }
}

TEST(the_wide_prior_keeps_its_rules_in_any_time_unit)
{
    phylonn_simulate_options options = simulate_options(NULL, 1000);
    options.age = 250;
    const phylonn_dataset *dataset = simulate("ddd", &options);
    const phylonn_table *truth = phylonn_dataset_truth(dataset);
    double complete = 0;
    for (int64_t i = 0; i < options.count; i++) {
        double lambda = number_at(truth, i, "lambda"), mu = number_at(truth, i, "mu"),
               capacity = number_at(truth, i, "K");
        double tips = number_at(truth, i, "tips"), species = number_at(truth, i, "species");
        assert_true(lambda >= 1 / 250.0);
        assert_true(lambda <= 100 / 250.0);
        assert_true(mu <= 0.9 * lambda);
        assert_true(capacity >= 5);
        assert_true(capacity <= 10000);
        assert_true(mu * 250 <= capacity);
        assert_true(tips >= 5);
        assert_true(species <= 10000);
        assert_true(tips >= 0.1 * species);
        assert_true(tips <= species);
        assert_true(species <= ceil(lambda * capacity / (lambda - mu)));
        assert_int_equal(phylonn_tree_tips(phylonn_dataset_trees(dataset)[i]), (int64_t)tips);
        complete += tips == species;
    }
    assert_near(complete / 1000, 0.55, 0.07);
}

TEST(a_prior_draws_again_when_parameters_are_hopeless)
{
    const char *models[] = {"ddd:speciation-ceiling", "ddd:speciation-power",
                            "ddd:extinction-linear", "ddd:extinction-power", "ddd"};
    for (int i = 0; i < 10; i++) {
        phylonn_simulate_options options = simulate_options(NULL, 600);
        options.prior = i % 2 ? "paper" : "wide";
        options.ranges = i / 2 == 4 ? "K=5:1e6:log" : NULL;
        assert_int_equal(phylonn_dataset_count(simulate(models[i / 2], &options)), 600);
    }
}

TEST(a_users_ranges_replace_the_priors)
{
    phylonn_simulate_options options = simulate_options("K=50", 300);
    options.ranges = "lambda=0.2:0.8:log, turnover=0.25:0.5";
    options.age = 20;
    const phylonn_table *truth = phylonn_dataset_truth(simulate("ddd", &options));
    running logs = {0};
    for (int64_t i = 0; i < options.count; i++) {
        assert_near(number_at(truth, i, "lambda"), 0.5, 0.3);
        assert_near(number_at(truth, i, "mu") / number_at(truth, i, "lambda"), 0.375, 0.125);
        assert_near(number_at(truth, i, "K"), 50, 0);
        observe(&logs, log(number_at(truth, i, "lambda")));
    }
    assert_near(mean_of(logs), log(0.4), 0.1);
}

static const char *streamed(const char *model, int64_t threads, int64_t count, uint64_t seed)
{
    phylonn_simulate_options options = simulate_options(NULL, count);
    options.seed = seed;
    text_buffer *text;
    assert_ok(phylonn_context_set_threads(ctx, threads));
    assert_ok(phylonn_simulate_stream(ctx, model_named(model, NULL), &options, open_memory(&text),
                                      NULL, NULL));
    return text->data;
}

TEST(a_tree_depends_on_its_seed_and_index_alone)
{
    const char *models[] = {"bd", "ddd", "pbd"};
    for (int i = 0; i < 3; i++) {
        const char *few = streamed(models[i], 1, 50, 7);
        assert_memory_equal(few, streamed(models[i], 5, 90, 7), strlen(few));
        assert_string_not_equal(few, streamed(models[i], 1, 50, 8));
    }
}

TEST(hopeless_or_wrong_parameters_end_with_their_cause)
{
    const struct {
        const char *model, *at, *ranges;
        phylonn_status status;
        const char *cause;
    } cases[] = {
        {"bd", "lambda=500,mu=0", NULL, PHYLONN_ERR_LIMIT, "the clade grows too large"},
        {"ddd", "lambda=5,mu=0,K=1e9", NULL, PHYLONN_ERR_LIMIT, "the clade grows too large"},
        {"ddd", "lambda=20,mu=15,K=3", NULL, PHYLONN_ERR_LIMIT, "never survives"},
        {"pbd", "lambda1=5,lambda2=1,lambda3=5,mu1=0,mu2=0", NULL, PHYLONN_ERR_LIMIT,
         "the clade grows too large"},
        {"pbd", "lambda1=0.1,lambda2=1,lambda3=0.1,mu1=9,mu2=9", NULL, PHYLONN_ERR_LIMIT,
         "never survives"},
        {"bd", "mu=0", "lambda=5:6", PHYLONN_ERR_LIMIT, "the clade grows too large"},
        {"pbd", NULL, "mu1=8:9,mu2=8:9", PHYLONN_ERR_LIMIT, "never survives"},
        {"bd", NULL, "lambda=1e-9:2e-9", PHYLONN_ERR_LIMIT, "too small"},
        {"ddd", NULL, "lambda=0.1:0.2,mu=0.3:0.4,K=50:60", PHYLONN_ERR_ARGUMENT,
         "lambda must be above mu"},
        {"ddd", "lambda=1,mu=0.1", NULL, PHYLONN_ERR_ARGUMENT, "no value for K"},
        {"bd", "lambda=1,mu=0.1,K=5", NULL, PHYLONN_ERR_ARGUMENT, "unknown parameter 'K'"},
        {"bd", "lambda=1,mu=-1", NULL, PHYLONN_ERR_ARGUMENT, "negative"},
        {"bd", "lambda=0,5,mu=0", NULL, PHYLONN_ERR_ARGUMENT, "cannot read '5'"},
        {"bd", "mu=0.1,turnover=0.5", NULL, PHYLONN_ERR_ARGUMENT, "mu is set twice"},
        {"bd", NULL, "lambda=0:1:log", PHYLONN_ERR_ARGUMENT, "a log range must be above 0"},
    };
    for (int64_t i = 0; i < COUNT_OF(cases); i++) {
        phylonn_simulate_options options = simulate_options(cases[i].at, 100);
        options.ranges = cases[i].ranges;
        phylonn_dataset *dataset;
        assert_fails(phylonn_simulate(ctx, model_named(cases[i].model, NULL), &options, &dataset),
                     cases[i].status, cases[i].cause);
        assert_null(dataset);
    }
}

/* So loglik, compare and report take each of them. */
TEST(every_model_in_the_table_has_rates_and_a_likelihood)
{
    for (const model_class *const *type = model_classes; *type; type++) {
        assert_non_null((*type)->rates);
        assert_non_null((*type)->log_likelihood);
        assert_non_null((*type)->search);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_model_in_the_table_has_rates_and_a_likelihood),
        CASE(simulators_match_the_r_packages_within_sampling_error),
        CASE(sampled_trees_match_complete_trees_pruned_by_hand),
        CASE(the_wide_prior_keeps_its_rules_in_any_time_unit),
        CASE(a_prior_draws_again_when_parameters_are_hopeless),
        CASE(a_users_ranges_replace_the_priors),
        CASE(a_tree_depends_on_its_seed_and_index_alone),
        CASE(hopeless_or_wrong_parameters_end_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
