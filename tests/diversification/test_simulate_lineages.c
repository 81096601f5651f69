/* The simulator of the models whose lineages differ, against what theory says of its trees. */
#include "diversification/models/sampler.h"
#include "support/faulty_host.h"
#include "support/running_mean.h"
#include "tree/chronogram.h"

enum { AGE = 10 }; /* The default crown age. */

#define assert_mean(values, want) assert_near(mean_of(values), want, 4 * error_of(values))

static phylonn_dataset *simulate_at(const char *model, const char *at, double sampling,
                                    int64_t count)
{
    phylonn_simulate_options options = simulate_options(at, count);
    options.sampling = sampling;
    options.seed = 1;
    return simulate(model, &options);
}

static void date_tree(const phylonn_tree *tree, chronogram *dated)
{
    const tree_requirements required = {
        .min_tips = 2, .keeps_joined_tips = true, .allows_early_tips = true};
    assert_ok(chronogram_fill(ctx, tree, required, dated));
    assert_near(dated->crown_age, AGE, 1e-9);
}

enum { TIPS, OLD_SPLITS, LENGTH, CHERRIES, SUMMARIES };

/* OLD_SPLITS counts the splits that are older than half of the crown age. */
static void summarise(const phylonn_dataset *dataset, running summary[SUMMARIES])
{
    chronogram dated = {0};
    for (int64_t i = 0; i < phylonn_dataset_count(dataset); i++) {
        const phylonn_tree *tree = phylonn_dataset_trees(dataset)[i];
        date_tree(tree, &dated);
        double old = 0, cherries = 0;
        for (int64_t j = 0; j < tree->tips - 1; j++) old += dated.ages[j] > AGE / 2.0;
        for (int64_t j = 0; j < tree->node_count; j++) cherries += dated.clade_tips[j] == 2;
        observe(&summary[TIPS], (double)tree->tips);
        observe(&summary[OLD_SPLITS], old);
        observe(&summary[LENGTH], dated.total_length / (double)tree->tips);
        observe(&summary[CHERRIES], cherries / (double)tree->tips);
    }
    chronogram_release(&dated);
}

TEST(uniform_without_a_trend_gives_the_trees_of_bd)
{
    static const char *const kinds[] = {"extant", "complete"};
    for (int kind = 0; kind < COUNT_OF(kinds); kind++) {
        running ours[SUMMARIES] = {0}, theirs[SUMMARIES] = {0};
        phylonn_simulate_options options = simulate_options("lambda=0.3,mu=0.18", 3000);
        options.tree = kinds[kind];
        summarise(simulate("bd", &options), theirs);
        options.at = "lambda=0.3,mu=0.18,trend=0";
        summarise(simulate("uniform", &options), ours);
        for (int i = 0; i < SUMMARIES; i++)
            assert_near(mean_of(ours[i]), mean_of(theirs[i]),
                        4 * hypot(error_of(ours[i]), error_of(theirs[i])));
    }
}

/* Without extinction, each lineage is expected to grow by the exponential of the summed rate. */
TEST(a_trend_multiplies_the_rates_of_the_past)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        const double trend = 0.15 * sign, lambda = sign > 0 ? 0.08 : 0.4;
        const char *at = format_text("lambda=%g,mu=0,trend=%g", lambda, trend);
        running found[SUMMARIES] = {0};
        summarise(simulate_at("uniform", at, 1, 3000), found);
        const double at_crown = lambda * exp(trend * AGE) / trend;
        assert_mean(found[TIPS], 2 * exp(at_crown - lambda / trend));
        assert_mean(found[OLD_SPLITS],
                    2 * exp(at_crown - lambda * exp(trend * AGE / 2) / trend) - 1);
    }
}

enum { PLAIN_STATES = 15 };

/* A process with every state spelled out, which shares no code with the simulator. */
typedef struct plain_process {
    int traits, classes;
    double lambda[2], mu[2], q[2], step, jump, spread, drift, coupling, trend, sampling;
} plain_process;

static double plain_offset(const plain_process *p, int index)
{
    return (index % p->classes - (p->classes - 1) / 2.0) * p->step;
}

static double plain_lambda(const plain_process *p, int index)
{
    return p->lambda[index / p->classes] * exp(plain_offset(p, index));
}

static double plain_mu(const plain_process *p, int index)
{
    return p->mu[index / p->classes] * exp(p->coupling * plain_offset(p, index));
}

static double plain_move(const plain_process *p, int from, int to)
{
    if (from / p->classes != to / p->classes)
        return from % p->classes == to % p->classes ? p->q[from / p->classes] : 0;
    double total = 0;
    for (int k = 0; k < p->classes; k++) total += exp(-pow(plain_offset(p, k) / p->spread, 2) / 2);
    const double jump = p->jump * exp(-pow(plain_offset(p, to) / p->spread, 2) / 2) / total;
    if (abs(to - from) != 1) return jump;
    return jump + p->drift * (1 - (to - from) * p->step / 2) / (2 * p->step * p->step);
}

/* Integrates v' = (lambda - mu) v - crowding lambda v^2 + Q v from the present to the crown. With
 * no crowding, v is the expected sum of a value over the tips. With 1, it is the chance of a tip.
 */
static void integrate(const plain_process *p, double crowding, double *v)
{
    enum { STEPS = 1000 };
    const int count = p->traits * p->classes;
    const double width = (double)AGE / STEPS;
    double moves[PLAIN_STATES][PLAIN_STATES], change[PLAIN_STATES];
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++) moves[i][j] = plain_move(p, i, j);
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < count; i++) {
            change[i] = (plain_lambda(p, i) * (1 - crowding * v[i]) - plain_mu(p, i)) * v[i];
            for (int j = 0; j < count; j++) change[i] += moves[i][j] * (v[j] - v[i]);
        }
        for (int i = 0; i < count; i++)
            v[i] += width * exp(p->trend * width * (step + 0.5)) * change[i];
    }
}

/* Returns the expected sum of a column of the table of tips, or the number of tips for NULL. */
static double expected_sum(const plain_process *p, const char *column)
{
    double sums[PLAIN_STATES] = {0}, chances[PLAIN_STATES] = {0}, total = 0;
    for (int i = 0; i < p->traits * p->classes; i++) {
        chances[i] = sums[i] = p->sampling;
        if (column && same_word(column, "lambda")) sums[i] *= plain_lambda(p, i);
        if (column && same_word(column, "mu")) sums[i] *= plain_mu(p, i);
        if (column && same_word(column, "state")) sums[i] *= i >= p->classes;
    }
    integrate(p, 0, sums);
    integrate(p, 1, chances);
    for (int root = p->classes / 2; root < p->traits * p->classes; root += p->classes)
        total += 2 * sums[root] / chances[root];
    return total / p->traits;
}

static void assert_matches_equations(const char *model, const char *at, const plain_process *p)
{
    static const char *const columns[] = {NULL, "lambda", "mu", "state"};
    const phylonn_dataset *dataset = simulate_at(model, at, p->sampling, 20000);
    const phylonn_table *tips = phylonn_dataset_tips(dataset);
    for (int i = 0; i < (p->traits > 1 ? 4 : 3); i++) {
        const int64_t column = columns[i] ? phylonn_table_find(tips, columns[i]) : -1;
        running sums = {0};
        for (int64_t tree = 0, row = 0; tree < phylonn_dataset_count(dataset); tree++) {
            double sum = 0;
            for (int64_t tip = 0; tip < phylonn_dataset_trees(dataset)[tree]->tips; tip++, row++)
                sum += column < 0 ? 1 : phylonn_table_real(tips, row, column);
            observe(&sums, sum);
        }
        assert_mean(sums, expected_sum(p, columns[i]));
        assert_true(error_of(sums) < 0.025 * mean_of(sums));
    }
}

TEST(the_tips_and_their_rates_match_the_equations_of_the_process)
{
    const plain_process common = {.traits = 1,
                                  .classes = 15,
                                  .step = 1.0 / 3,
                                  .lambda = {0.1},
                                  .mu = {0.06},
                                  .spread = 0.5,
                                  .coupling = 0.7,
                                  .sampling = 0.6};
    plain_process p = common;
    p.jump = 0.2;
    assert_matches_equations("jumps", "lambda=0.1,mu=0.06,trend=0,jump=0.2,spread=0.5,coupling=0.7",
                             &p);
    p = common;
    p.drift = 0.03;
    p.trend = 0.05;
    assert_matches_equations("drift", "lambda=0.1,mu=0.06,trend=0.05,drift=0.03,coupling=0.7", &p);
    /* State 0 seldom survives, so this would fail if a new attempt drew a new root state. */
    p = (plain_process){.traits = 2,
                        .classes = 7,
                        .step = 0.5,
                        .spread = 0.9,
                        .coupling = 0.5,
                        .lambda = {0.06 * exp(-0.4), 0.06 * exp(0.4)},
                        .mu = {0.1 * exp(0.6), 0.1 * exp(-0.6)},
                        .q = {0.01, 0.04},
                        .jump = 0.01,
                        .drift = 0.01,
                        .sampling = 0.8};
    assert_matches_equations("dependent",
                             "lambda=0.06,mu=0.1,trend=0,jump=0.01,drift=0.01,q01=0.01,q10=0.04,"
                             "lambda_effect=0.8,mu_effect=-1.2",
                             &p);
}

/* The sampling is so thin that a side often passes the bound without a tip, and is tried again. */
TEST(bounds_on_size_accept_exactly_the_runs_that_end_within_them)
{
    simulation run = {
        .model = model_named("drift", NULL), .parameters = {3, 1, 0, 0.2, 0.5}, .sampling = 0.05};
    int outcomes[3] = {0};
    for (uint64_t i = 0; i < 2000; i++) {
        run.random = random_open(1, RANDOM_SIMULATION, i);
        run.min_tips = run.max_species = 0;
        assert_ok(simulation_run(ctx, &run));
        const int64_t tips = run.tips, species = run.species;
        run.random = random_open(1, RANDOM_SIMULATION, i);
        run.min_tips = 3;
        run.max_species = 30;
        assert_ok(simulation_run(ctx, &run));
        assert_int_equal(run.is_accepted, tips >= 3 && species <= 30);
        assert_int_equal(MIN(run.species, 31), MIN(species, 31));
        assert_int_equal(run.joins.count, run.is_accepted ? 2 * tips - 1 : 0);
        outcomes[run.is_accepted ? 0 : 1 + (species > 30)]++;
    }
    simulation_release(&run);
    for (int i = 0; i < 3; i++) assert_true(outcomes[i] > 50);
}

TEST(an_exploding_clade_is_rejected_after_little_work)
{
    simulation run = {.model = model_named("uniform", NULL),
                      .parameters = {100, 50, 0},
                      .random = random_open(1, RANDOM_SIMULATION, 0),
                      .sampling = 1,
                      .max_species = 200};
    assert_ok(simulation_run(ctx, &run));
    assert_false(run.is_accepted);
    assert_int_equal(run.species, 201);
    assert_true(run.work < 3000);
    simulation_release(&run);
}

static int64_t tip_node(const phylonn_tree *tree, const char *name)
{
    for (int64_t node = 0; node < tree->node_count; node++)
        if (!tree->nodes[node].children && strcmp(phylonn_tree_label(tree, node), name) == 0)
            return node;
    FAIL("there is no tip %s", name);
}

static int64_t branch_node(const phylonn_tree *tree, const char *branch)
{
    const char *comma = strchr(branch, ',');
    int64_t first = tip_node(tree, format_text("%.*s", (int)strcspn(branch, ","), branch));
    int64_t second = comma ? tip_node(tree, comma + 1) : first;
    while (first != second) {
        int64_t *later = first > second ? &first : &second;
        *later = tree->nodes[*later].parent;
    }
    return first;
}

TEST(the_true_shifts_lie_on_their_branches_and_explain_the_rates_of_the_tips)
{
    const phylonn_dataset *dataset = simulate_at(
        "jumps", "lambda=0.25,mu=0.15,trend=0.03,jump=0.1,spread=0.5,coupling=1", 0.5, 40);
    const phylonn_table *tips = phylonn_dataset_tips(dataset);
    const phylonn_table *shifts = phylonn_dataset_shifts(dataset);
    chronogram dated = {0};
    int64_t shift = 0, tip = 0;
    for (int64_t i = 0; i < phylonn_dataset_count(dataset); i++) {
        const phylonn_tree *tree = phylonn_dataset_trees(dataset)[i];
        date_tree(tree, &dated);
        double *log_ratios = test_memory(tree->node_count, sizeof *log_ratios);
        for (; phylonn_table_integer(shifts, shift, 0) == i + 1; shift++) {
            const int64_t node = branch_node(tree, text_at(shifts, shift, "branch"));
            const double half = tree->nodes[node].length / 2;
            assert_near(number_at(shifts, shift, "tips"), dated.clade_tips[node], 0);
            assert_near(number_at(shifts, shift, "age"), dated.node_ages[node] + half, half);
            log_ratios[node] += log(number_at(shifts, shift, "ratio"));
        }
        for (int64_t node = 1; node < tree->node_count; node++)
            log_ratios[node] += log_ratios[tree->nodes[node].parent];
        for (; phylonn_table_integer(tips, tip, 0) == i + 1; tip++) {
            const double ratio = exp(log_ratios[tip_node(tree, text_at(tips, tip, "tip"))]);
            assert_near(number_at(tips, tip, "lambda"), 0.25 * ratio, 1e-12);
            assert_near(number_at(tips, tip, "mu"), 0.15 * ratio, 1e-12);
        }
    }
    chronogram_release(&dated);
    assert_true(shift > 100 && shift == phylonn_table_rows(shifts));
    assert_true(tip > 100 && tip == phylonn_table_rows(tips));
}

static phylonn_status simulate_a_trait(phylonn_context *own)
{
    phylonn_simulate_options options =
        simulate_options("lambda=0.2,trend=0,jump=0.1,drift=0.001", 9);
    options.prior = "wide";
    phylonn_model *model;
    phylonn_dataset *dataset = NULL;
    phylonn_status status = phylonn_model_create(own, "independent", NULL, &model);
    if (status == PHYLONN_OK) status = phylonn_simulate(own, model, &options, &dataset);
    phylonn_dataset_free(dataset);
    phylonn_model_free(model);
    return status;
}

TEST(a_shortage_of_memory_or_a_cancellation_leaks_nothing)
{
    assert_survives_faults(simulate_a_trait);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(uniform_without_a_trend_gives_the_trees_of_bd),
        CASE(a_trend_multiplies_the_rates_of_the_past),
        CASE(the_tips_and_their_rates_match_the_equations_of_the_process),
        CASE(bounds_on_size_accept_exactly_the_runs_that_end_within_them),
        CASE(an_exploding_clade_is_rejected_after_little_work),
        CASE(the_true_shifts_lie_on_their_branches_and_explain_the_rates_of_the_tips),
        CASE(a_shortage_of_memory_or_a_cancellation_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
