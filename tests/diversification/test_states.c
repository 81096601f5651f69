/* The likelihood of the models whose lineages differ, and what is found along their branches. */
#include "diversification/lineages/rate_tally.h"
#include "diversification/models/simulation.h"
#include "math/numeric.h"
#include "oracles/plain_states.h"
#include "support/support.h"

/* The trees have a crown age of 1, so that the engine's unit of time is theirs. */
static const char resolved[] = "(((A:0.1,B:0.1):0.45,(C:0.3,D:0.3):0.25):0.45,"
                               "(E:0.8,((F:0.02,G:0.02):0.58,(H:0.4,I:0.4):0.2):0.2):0.2);";
static const char bushy[] =
    "((A:0.3,B:0.3,(C:0.1,D:0.1):0.2):0.7,E:1,((F:0.5,G:0.5):0.1,H:0.6,I:0.6):0.4);";

enum { TIPS = 9 };

/* A way to sample the tips. `of_tip` gives each tip's chance, or is all 0 for sampling by state. */
typedef struct sampling_case {
    double overall;
    const char *subclades;
    double of_tip[TIPS];
} sampling_case;

static const sampling_case complete = {1, NULL, {1, 1, 1, 1, 1, 1, 1, 1, 1}};
static const sampling_case sparse = {0.2, NULL, {0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.2}};
static const sampling_case by_state = {0};
static const sampling_case nested = {0.9,
                                     "clade\tsampling\nF,G\t0.7\nF,I\t0.3\nA\t0.5\n",
                                     {0.5, 0.9, 0.9, 0.9, 0.9, 0.7, 0.7, 0.3, 0.3}};

/* One tree, as the engine and the plain solver each take it. */
typedef struct test_case {
    state_tree tree;
    state_problem problem;
    plain_process plain;
    int states[MOST_PLAIN_NODES];
    double sampling[MOST_PLAIN_NODES][MOST_TRAIT_STATES];
} test_case;

static double chance_of_state(int state)
{
    return 1 - 0.1 * state;
}

/* The tip E has an unknown state. The others go through all the states. */
static int state_of_tip(int tip, int traits)
{
    return traits == 1 || tip == 4 ? -1 : 3 * (tip - (tip > 4)) % 8 % traits;
}

/* In these cases, an inner branch is sampled as the last tip below it is, except that the root and
 * its children are outside any subclade. */
static void describe_plainly(test_case *c, const sampling_case *sampling)
{
    const phylonn_tree *tree = c->plain.tree;
    for (int64_t node = phylonn_tree_nodes(tree) - 1, tip = 0; node >= 0; node--) {
        const char *name = phylonn_tree_label(tree, node);
        int64_t last_child = -1;
        for (int64_t below = node; below < phylonn_tree_nodes(tree); below++)
            if (phylonn_tree_parent(tree, below) == node) last_child = below;
        if (*name) tip = *name - 'A';
        c->states[node] = state_of_tip((int)tip, c->plain.grid.traits);
        for (int x = 0; x < MOST_TRAIT_STATES; x++) {
            double *chance = &c->sampling[node][x];
            *chance = *name ? sampling->of_tip[tip] : c->sampling[last_child][x];
            if (!*name && phylonn_tree_parent(tree, node) <= 0) *chance = sampling->overall;
            if (sampling == &by_state) *chance = chance_of_state(x);
        }
    }
}

static void prepare(test_case *c, const sampling_options options, const phylonn_table *traits)
{
    chronogram dated = {0};
    trait_source trait;
    sampling_source sampling;
    const tree_requirements required = {.tolerance = DEFAULT_TOLERANCE, .min_tips = 2};
    assert_ok(chronogram_fill(ctx, c->plain.tree, required, &dated));
    assert_ok(trait_source_open(ctx, traits, NULL, &trait));
    assert_ok(sampling_source_open(ctx, options, &sampling));
    const observation_source from = {traits ? &trait : NULL, .sampling = &sampling};
    assert_ok(
        state_tree_fill(ctx, &(clade_data){c->plain.tree, &dated, dated.tips}, 1, from, &c->tree));
    chronogram_release(&dated);
    trait_source_release(&trait);
    sampling_source_release(&sampling);
}

/* The caller releases the case's `tree`. */
static test_case *open_case(const char *newick, state_grid grid, const sampling_case *sampling)
{
    test_case *c = test_memory(1, sizeof *c);
    c->plain =
        (plain_process){parse(newick), c->states, (const double(*)[MOST_TRAIT_STATES])c->sampling,
                        grid, .longest_step = 0.004};
    c->problem = (state_problem){&c->tree, grid, .accuracy = reported_accuracy};
    describe_plainly(c, sampling);
    const char *states = "tip,state\n", *chances = "0=1";
    for (int tip = 0; tip < TIPS; tip++)
        if (state_of_tip(tip, grid.traits) >= 0)
            states = format_text("%s%c,%d\n", states, 'A' + tip, state_of_tip(tip, grid.traits));
    for (int x = 1; x < grid.traits; x++)
        chances = format_text("%s,%d=%.17g", chances, x, chance_of_state(x));
    sampling_options options = {sampling->overall,
                                .state_sampling = sampling == &by_state ? chances : NULL};
    if (sampling->subclades)
        options.clade_species = read_table(write_text("clades.tsv", sampling->subclades));
    prepare(c, options, grid.traits > 1 ? read_table(write_text("states.csv", states)) : NULL);
    return c;
}

/* The bits of `pattern` switch off the trend, the jumps, the drift and the extinction. */
static state_rates random_rates(random_stream *random, state_grid grid, int pattern)
{
    state_rates rates = {.jump = pattern & 2 ? 0 : 2 * random_uniform(random)};
    rates.spread = 0.4 + random_uniform(random);
    rates.drift = pattern & 4 ? 0 : 0.5 * random_uniform(random);
    rates.coupling = random_uniform(random);
    rates.trend = pattern & 1 ? 0 : 3 * random_uniform(random) - 2;
    for (int x = 0; x < grid.traits; x++) {
        rates.lambda[x] = 0.3 * pow(10, random_uniform(random));
        rates.mu[x] = pattern & 8 ? 0 : 1.2 * rates.lambda[x] * random_uniform(random);
        for (int y = 0; y < grid.traits; y++)
            if (y != x) rates.q[x][y] = 0.04 * pow(100, random_uniform(random)) / grid.traits;
    }
    return rates;
}

/* Most shapes of process have code of their own in the kernels. */
static const struct {
    state_grid grid;
    const char *newick;
    const sampling_case *sampling;
    root_rule root;
    int points;
} cases[] = {
    {{1, 1, 1}, resolved, &sparse, {0}, 8},
    {{1, 1, 1}, resolved, &nested, {UNCONDITIONED, .weight_count = 0}, 3},
    {{2, 1, 1}, bushy, &by_state, {0}, 8},
    {{2, 1, 1}, resolved, &nested, {POOLED_SURVIVAL, .is_weighted = true}, 8},
    {{2, 1, 1}, resolved, &complete, {.weight_count = 2, .weights = {0.9, 0.1}}, 1},
    {{3, 1, 1}, resolved, &by_state, {POOLED_SURVIVAL, .weight_count = 0}, 5},
    {{4, 1, 1}, bushy, &sparse, {.is_weighted = true}, 3},
    {{5, 1, 1}, resolved, &complete, {0}, 8},
    {{6, 1, 1}, resolved, &nested, {0}, 2},
    {{7, 1, 1}, bushy, &by_state, {0}, 2},
    {{8, 1, 1}, resolved, &by_state, {0}, 3},
    {{1, 15, 1.0 / 3}, resolved, &nested, {0}, 2},
    {{1, 5, 0.4}, bushy, &sparse, {0}, 8},
    {{2, 7, 0.5}, resolved, &by_state, {0}, 2},
    {{3, 7, 0.3}, bushy, &complete, {0}, 1},
    {{4, 3, 0.7}, resolved, &nested, {0}, 3},
};

static test_case *open_listed(int index, state_rates *points)
{
    test_case *c = open_case(cases[index].newick, cases[index].grid, cases[index].sampling);
    c->plain.root = c->problem.root = cases[index].root;
    random_stream random = random_open(1, RANDOM_SHUFFLE, (uint64_t)index);
    for (int p = 0; p < cases[index].points; p++)
        points[p] = random_rates(&random, cases[index].grid, p ? index + 5 * p : index % 4 == 0);
    return c;
}

TEST(the_likelihood_is_that_of_the_plain_solver_at_each_accuracy)
{
    const series_accuracy accuracies[] = {reported_accuracy, fitting_accuracy, sampling_accuracy};
    const double tolerances[] = {1e-6, 2e-6, 0.03};
    state_workspace space = {.most_work = INFINITY};
    int flows = 0;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        state_rates points[STATE_LANES];
        double want[STATE_LANES] = {0}, got[STATE_LANES];
        test_case *c = open_listed(i, points);
        for (int p = 0; p < cases[i].points; p++) {
            c->plain.rates = points[p];
            want[p] = plain_states_loglik(&c->plain);
        }
        /* The roughest accuracy is only for processes with hidden classes. */
        for (int a = 0; a < (cases[i].grid.classes > 1 ? 3 : 2); a++) {
            c->problem.accuracy = accuracies[a];
            ON_EVERY_BACK_END
            {
                assert_ok(state_loglik(ctx, &c->problem, points, cases[i].points, &space, got));
                for (int p = 0; p < cases[i].points; p++)
                    assert_near(got[p], want[p], tolerances[a]);
            }
        }
        flows += space.pass.uses_flow;
        state_tree_release(&c->tree);
    }
    assert_in_range(flows, 4, COUNT_OF(cases) - 4);
    state_workspace_release(&space);
}

/* The chances in each node add up to 1, and the times on each branch to its length. */
static void assert_adds_up(const test_case *c, const state_pass *pass, int lane, double trend)
{
    const int64_t states = (int64_t)c->plain.grid.traits * c->plain.grid.classes;
    for (int64_t node = 0; node < c->tree.binary.count; node++) {
        const binary_node *own = &c->tree.binary.nodes[node];
        double chance = 0, time = 0;
        for (int64_t i = node * states; i < (node + 1) * states; i++) {
            chance += pass->chances[i][lane];
            if (node) time += pass->times[i][lane];
        }
        assert_near(chance, 1, 1e-8);
        assert_near(time, clock_age(trend, own->age + own->length) - clock_age(trend, own->age),
                    1e-8);
    }
}

/* Checks one node, in the last lane that is used, on every back end. */
static void assert_descends(test_case *c, const state_rates *points, int count, int32_t node,
                            state_workspace *space)
{
    const int states = c->plain.grid.traits * c->plain.grid.classes, lane = count - 1;
    const int state = (states / 2 + node % 2) % states;
    const int64_t source = c->tree.binary.nodes[node].source, at = (int64_t)node * states + state;
    double want[MARK_NO_JUMP + 1];
    c->plain.rates = points[lane];
    for (int mark = MARK_STATE; mark <= (node ? MARK_NO_JUMP : MARK_STATE); mark++)
        want[mark] = plain_states_expect(&c->plain, (plain_mark)mark, source, state);
    ON_EVERY_BACK_END
    {
        const state_pass *pass = &space->pass;
        assert_ok(state_descend(ctx, &c->problem, points, count, true, space));
        assert_adds_up(c, pass, lane, points[lane].trend);
        assert_near(pass->chances[at][lane], want[MARK_STATE], 2e-6);
        if (node == 0) continue;
        assert_near(pass->times[at][lane], want[MARK_TIME], 2e-6);
        assert_near(pass->events[node].jumps[lane], want[MARK_JUMPS], 2e-6);
        assert_near(pass->events[node].changes[lane], want[MARK_CHANGES], 2e-6);
        assert_near(pass->events[node].jump_chance[lane], 1 - want[MARK_NO_JUMP], 2e-6);
    }
}

TEST(so_are_the_states_times_and_events_along_the_branches)
{
    state_workspace space = {.most_work = INFINITY};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        state_rates points[STATE_LANES];
        test_case *c = open_listed(i, points);
        c->plain.longest_step = 0.008;
        const int stride = cases[i].grid.traits * cases[i].grid.classes > 5 ? 8 : 3;
        for (int32_t node = i % stride; node < c->tree.binary.count; node += stride)
            if (c->tree.binary.nodes[node].source >= 0)
                assert_descends(c, points, cases[i].points, node, &space);
        state_tree_release(&c->tree);
    }
    state_workspace_release(&space);
}

static double loglik_of(const phylonn_tree *tree, const char *model, const char *at)
{
    phylonn_loglik_options options;
    phylonn_loglik_options_init(&options, sizeof options);
    options.model = model;
    options.at = at;
    phylonn_table *rows;
    assert_ok(phylonn_loglik(ctx, &tree, 1, &options, &rows));
    return number_at(keep_table(rows), 0, "loglik");
}

/* The fastest of these rates need hundreds of cells, and so the mesh must grow and rescale. */
TEST(a_single_state_is_the_model_bd)
{
    static const char *const points[] = {"lambda=0.4,mu=0.1", "lambda=0.3,mu=0", "lambda=2,mu=2",
                                         "lambda=0.1,mu=0.9", "lambda=90,mu=1"};
    const phylonn_tree *tree = reference_tree("bd_0021.nwk");
    for (int i = 0; i < COUNT_OF(points); i++) {
        const double want = loglik_of(tree, "bd", points[i]);
        ON_EVERY_BACK_END assert_near(loglik_of(tree, "states", points[i]), want, 1e-6);
    }
}

TEST(a_point_that_is_too_fast_spoils_no_other_and_the_budget_is_kept)
{
    test_case *c = open_case(resolved, (state_grid){1, 1, 1}, &complete);
    const state_rates points[] = {{.lambda = {2}}, {.lambda = {1e9}}, {.lambda = {3}}};
    double values[COUNT_OF(points)];
    thread_share share = {.threads = 1};
    batch_runner runner = runner_open(&share, 10);
    assert_ok(runner_loglik(ctx, &runner, &c->problem, points, COUNT_OF(points), values));
    const double length = c->tree.split_ages + 2;
    assert_near(values[0], (TIPS - 2) * log(2) - 2 * length, 1e-8);
    assert_true(isnan(values[1]));
    assert_near(values[2], (TIPS - 2) * log(3) - 3 * length, 1e-8);
    runner.work_left = 1e-12;
    assert_fails(runner_loglik(ctx, &runner, &c->problem, points, 1, values), PHYLONN_ERR_LIMIT,
                 "budget");
    runner_close(&runner);
    state_tree_release(&c->tree);
}

/* The parameters are speciation in an empty clade, extinction, and the growth. */
static const double slowdowns[][3] = {{8, 1, 20}, {3, 0, 2}, {25, 12, 300}};

static double logistic_lambda(const void *user, double age)
{
    const double *p = user, net = p[0] - p[1];
    return p[1] + net / (1 + exp(net * (1 - age)) / p[2]);
}

TEST(the_slowdown_has_the_likelihood_and_the_rates_of_its_curve)
{
    const sampling_case *const samplings[] = {&complete, &sparse, &nested};
    for (int i = 0; i < COUNT_OF(samplings) * COUNT_OF(slowdowns); i++) {
        const double *parameters = slowdowns[i % COUNT_OF(slowdowns)];
        test_case *c = open_case(i < 3 ? bushy : resolved, (state_grid){1, 1, 1},
                                 samplings[i / COUNT_OF(slowdowns)]);
        c->plain.rates.mu[0] = parameters[1];
        c->plain.lambda_at = logistic_lambda;
        c->plain.user = parameters;
        c->plain.longest_step = 0.001;
        const slowdown rates = slowdown_of(parameters);
        assert_near(slowdown_loglik(rates, &c->tree), plain_states_loglik(&c->plain), 1e-6);
        double mean = 0;
        for (int step = 0; step < 1000; step++)
            mean += logistic_lambda(parameters, 0.2 + 0.7 * (step + 0.5) / 1000) / 1000;
        assert_near(slowdown_lambda(rates, 0.2, 0.9), mean, 1e-5);
        assert_near(slowdown_lambda(rates, 0.6, 0.6), logistic_lambda(parameters, 0.6), 1e-12);
        state_tree_release(&c->tree);
    }
}

/* The slope of a log-likelihood has a mean of 0 over the trees that its own model grows. */
TEST(the_slowdown_simulates_trees_by_that_likelihood)
{
    enum { TREES = 1500, PARAMETERS = 3 };
    double sums[PARAMETERS] = {0}, squares[PARAMETERS] = {0};
    simulation run = {.parameters = {8, 3, 10}, .sampling = 1, .min_tips = 2};
    test_case *c = test_memory(1, sizeof *c);
    phylonn_model *model;
    assert_ok(model_create(ctx, &slowdown_model, &model));
    run.model = model;
    for (int i = 0; i < TREES; i++) {
        run.random = random_open(1, RANDOM_SHUFFLE, (uint64_t)i);
        assert_ok(simulation_run(ctx, &run));
        assert_true(run.is_accepted);
        phylonn_tree *tree;
        assert_ok(phylonn_tree_from_times(ctx, run.tips - 1, run.ages, &tree));
        tree->shapeless = false; /* Any shape will do, since all lineages are alike. */
        c->plain.tree = tree;
        prepare(c, (sampling_options){0}, NULL);
        for (int p = 0; p < PARAMETERS; p++) {
            double moved[MAX_PARAMETERS];
            memcpy(moved, run.parameters, sizeof moved);
            moved[p] += 1e-6;
            const double slope = slowdown_loglik(slowdown_of(moved), &c->tree) -
                                 slowdown_loglik(slowdown_of(run.parameters), &c->tree);
            sums[p] += slope;
            squares[p] += slope * slope;
        }
        phylonn_tree_free(tree);
    }
    for (int p = 0; p < PARAMETERS; p++) assert_near(sums[p] / sqrt(squares[p]), 0, 3.5);
    simulation_release(&run);
    phylonn_model_free(model);
    state_tree_release(&c->tree);
}

/* The quantiles are from tables of the distribution. */
TEST(the_tail_of_chi_square_is_right_for_odd_and_even_freedom)
{
    static const double rows[][3] = {{1, 3.841459, 0.05},   {2, 5.991465, 0.05},
                                     {3, 11.344867, 0.01},  {4, 0.710723, 0.95},
                                     {7, 24.321886, 0.001}, {14, 23.684791, 0.05}};
    for (int i = 0; i < COUNT_OF(rows); i++) {
        assert_near(chi_square_tail(rows[i][1], (int)rows[i][0]) / rows[i][2], 1, 1e-6);
        assert_near(chi_square_tail(0, (int)rows[i][0]), 1, 1e-12);
        assert_near(chi_square_tail(1e4, (int)rows[i][0]), 0, 1e-300);
    }
    assert_near(log(chi_square_tail(600, 2)), -300, 1e-9);
}

enum { TALLIED = 8 * STATE_LANES, TALLIED_CLASSES = 7 };

/* What the draws give one node, as values with weights that add up to 1. */
typedef struct mixture {
    double values[RATE_COUNT][TALLIED * TALLIED_CLASSES], weights[TALLIED * TALLIED_CLASSES];
} mixture;

/* Adds a draw's rates at a tip today, or along a branch. */
static void add_draw(const test_case *c, const state_rates *points, int draw, int32_t node,
                     bool of_branch, state_workspace *space, mixture *all)
{
    const state_rates *point = &points[draw];
    const binary_node *own = &c->tree.binary.nodes[node];
    const double clock_length =
        clock_age(point->trend, own->age + own->length) - clock_age(point->trend, own->age);
    const double pace = of_branch ? clock_length / own->length : 1;
    assert_ok(state_descend(ctx, &c->problem, point, 1, false, space));
    for (int k = 0; k < TALLIED_CLASSES; k++) {
        const int at = draw * TALLIED_CLASSES + k, place = node * TALLIED_CLASSES + k;
        all->values[RATE_LAMBDA][at] = pace * class_lambda(c->problem.grid, point, 0, k);
        all->values[RATE_MU][at] = pace * class_mu(c->problem.grid, point, 0, k);
        all->values[RATE_NET][at] = all->values[RATE_LAMBDA][at] - all->values[RATE_MU][at];
        all->weights[at] = (of_branch ? space->pass.times[place][0] / clock_length
                                      : space->pass.chances[place][0]) /
                           TALLIED;
    }
}

/* The exact quantile must be within a bin's width of this one. */
static void assert_is_quantile(const mixture *all, int rate, double level, double value)
{
    const double margin = 0.05 * fabs(value) + 0.005;
    double below = 0, above = 0;
    for (int i = 0; i < COUNT_OF(all->weights); i++) {
        if (all->values[rate][i] < value - margin) below += all->weights[i];
        if (all->values[rate][i] > value + margin) above += all->weights[i];
    }
    if (!isfinite(value) || below > level + 1e-3 || above > 1 - level + 1e-3)
        FAIL("%g is not the quantile %g of %s", value, level, rate_names[rate]);
}

TEST(the_tally_has_the_quantiles_and_means_of_its_draws)
{
    static const double levels[] = {0.025, 0.25, 0.5, 0.975};
    test_case *c = open_case(resolved, (state_grid){1, TALLIED_CLASSES, 0.5}, &sparse);
    c->problem.accuracy = fitting_accuracy;
    state_rates *points = test_memory(TALLIED, sizeof *points);
    random_stream random = random_open(2, RANDOM_SHUFFLE, 0);
    for (int i = 0; i < TALLIED; i++) points[i] = random_rates(&random, c->problem.grid, i % 2);
    const tally_draws draws = {&c->problem, points, .count = TALLIED, .weight = 0.3};
    rate_tally tally = {0};
    thread_share share = {.threads = 1};
    batch_runner runner = runner_open(&share, 10);
    rate_tally_include(&tally, &draws);
    assert_ok(rate_tally_open(ctx, &c->tree.binary, true, true, &tally));
    assert_ok(rate_tally_add(ctx, &runner, &draws, &tally));
    mixture *all = test_memory(1, sizeof *all);
    for (int of_branch = 0; of_branch < 2; of_branch++) {
        const int32_t node = of_branch ? 1 : (int32_t)c->tree.binary.count - 1;
        for (int i = 0; i < TALLIED; i++)
            add_draw(c, points, i, node, of_branch, runner.spaces, all);
        for (int rate = 0; rate < RATE_COUNT; rate++) {
            for (int i = 0; i < COUNT_OF(levels); i++)
                assert_is_quantile(
                    all, rate, levels[i],
                    (of_branch ? branch_quantile : tip_quantile)(&tally, node, rate, levels[i]));
            double mean = 0;
            for (int i = 0; i < COUNT_OF(all->weights); i++)
                mean += all->weights[i] * all->values[rate][i];
            const branch_sums *sums = &tally.sums[node];
            if (of_branch) assert_near(sums->rates[rate] / sums->weight, mean, 1e-6);
        }
    }
    runner_close(&runner);
    rate_tally_release(&tally);
    state_tree_release(&c->tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_likelihood_is_that_of_the_plain_solver_at_each_accuracy),
        CASE(so_are_the_states_times_and_events_along_the_branches),
        CASE(a_single_state_is_the_model_bd),
        CASE(a_point_that_is_too_fast_spoils_no_other_and_the_budget_is_kept),
        CASE(the_slowdown_has_the_likelihood_and_the_rates_of_its_curve),
        CASE(the_slowdown_simulates_trees_by_that_likelihood),
        CASE(the_tail_of_chi_square_is_right_for_odd_and_even_freedom),
        CASE(the_tally_has_the_quantiles_and_means_of_its_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
