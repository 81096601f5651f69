#include "analysis/lineages/traits.h"

#include "analysis/lineages/trait_result.h"
#include "core/options.h"
#include "diversification/lineages/point.h"

enum { FOLLOWED_POINTS = 32 }; /* The draws of each model that give the ancestral states. */

/* The test expects smaller effects than the estimates allow. A trait that happens to mark one fast
 * subclade can explain it only by a large effect, so this halves such false findings. The estimates
 * keep the wider prior, which shrinks a real large effect less. */
#define TESTED_EFFECT_SHARE 0.8

struct traits_plan {
    phylonn_traits_options options;
    lineage_plan common;
    trait_source trait;
    int rows, classes;
    bool is_maximum;
    root_rule root;
    state_rates fixed; /* For maximum likelihood: the values that are given, and otherwise NaN. */
    int fixed_states;  /* The number of states that their names need. */
};

static phylonn_status plan_maximum(phylonn_context *ctx, traits_plan *plan)
{
    const phylonn_traits_options *o = &plan->options;
    if (plan->classes != 1 || o->pool || o->species_most || o->ranges || o->samples)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the method mle fits one tree without hidden classes or a prior, so it "
                        "takes no classes, pool, range, samples or range of species");
    const char *text = o->fix;
    state_rates *fixed = &plan->fixed;
    RETURN_IF_FAILED(rates_parse(ctx, &text, fixed, &plan->fixed_states));
    if (text || fixed->jump > 0 || fixed->drift > 0)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "with the method mle, the option fix takes one list such as mu0=0,q10=0");
    fixed->jump = fixed->spread = fixed->drift = fixed->coupling = 0;
    if (isnan(fixed->trend)) fixed->trend = 0;
    return PHYLONN_OK;
}

phylonn_status traits_plan_open(phylonn_context *ctx, const phylonn_traits_options *options,
                                traits_plan **out)
{
    static const char *const kinds[] = {"states", "nodes", NULL};
    traits_plan *plan = *out = mem_zeroed(ctx, 1, sizeof *plan);
    if (!plan) return PHYLONN_ERR_MEMORY;
    RETURN_IF_FAILED(traits_options_import(ctx, options, &plan->options));
    options = &plan->options;
    RETURN_IF_FAILED(options_choose(ctx, "rows", options->rows, kinds, &plan->rows));
    plan->is_maximum = options->method && same_word(options->method, "mle");
    RETURN_IF_FAILED(choose_classes(ctx, options->classes, plan->is_maximum ? 1 : TRAIT_CLASSES,
                                    &plan->classes));
    RETURN_IF_FAILED(root_rule_parse(ctx, options->condition, options->root, &plan->root));
    if (plan->is_maximum) RETURN_IF_FAILED(plan_maximum(ctx, plan));
    if (!plan->is_maximum && (plan->root.is_weighted || plan->root.condition != BOTH_SURVIVE))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "a weighted root, and any condition but survival, need the method mle");
    const lineage_options common = {LINEAGE_OPTIONS(options), options->state_species,
                                    options->state_sampling};
    RETURN_IF_FAILED(lineage_plan_open(ctx, common, &plan->common));
    return trait_source_open(ctx, options->traits, options->trait, &plan->trait);
}

void traits_plan_free(traits_plan *plan)
{
    if (!plan) return;
    lineage_plan_release(&plan->common);
    trait_source_release(&plan->trait);
    mem_free(plan);
}

phylonn_status traits_table_reuse(phylonn_context *ctx, int which, phylonn_table **table)
{
    return table_reuse(ctx, trait_tables[which].columns, trait_tables[which].column_count, table);
}

/* Draws of one model for one tree, whose states are added to the result's nodes. */
typedef struct node_job {
    trait_result *result;
    const state_problem *problem;
    const int32_t *matches;
    double weight;   /* That of each draw. */
    double *changes; /* By node of this tree. */
} node_job;

static void add_batch(void *user, const descent *batch, int64_t first, int64_t end)
{
    const node_job *job = user;
    const state_grid grid = job->problem->grid;
    for (int64_t node = first; node < end; node++) {
        const int64_t to = job->matches ? job->matches[node] : node;
        const lanes *chances = batch->pass->chances + node * grid.traits * grid.classes;
        for (int lane = 0; lane < batch->count; lane++) {
            if (node) job->changes[node] += job->weight * batch->pass->events[node].changes[lane];
            if (to < 0) continue;
            node_states *sums = &job->result->nodes[to];
            for (int i = 0; i < grid.traits * grid.classes; i++) {
                sums->chances[i / grid.classes] += job->weight * chances[i][lane];
                sums->weight += job->weight * chances[i][lane];
            }
        }
    }
}

/* Adds `count` points of tree `index`, which together have this weight. */
static phylonn_status follow_states(phylonn_context *ctx, batch_runner *runner,
                                    const state_problem *problem, const state_rates *points,
                                    int64_t count, double weight, int index, trait_result *result)
{
    const int64_t nodes = problem->tree->binary.count;
    node_job job = {result, problem, result->set.matches[index], weight / (double)count,
                    mem_zeroed(ctx, nodes, sizeof(double))};
    if (!job.changes) return PHYLONN_ERR_MEMORY;
    const phylonn_status status =
        runner_descend(ctx, runner, problem, points, count, true, add_batch, &job);
    for (int64_t node = 0; node < nodes; node++) result->changes += job.changes[node];
    mem_free(job.changes);
    return status;
}

static phylonn_status find_maximum(phylonn_context *ctx, const traits_plan *plan,
                                   batch_runner *runner, trait_result *result)
{
    const state_tree *tree = &result->set.trees[0];
    const state_problem problem = {tree, {tree->states.count, 1, 1}, plan->root, fitting_accuracy};
    if (plan->fixed_states > tree->states.count)
        return ctx_fail(
            ctx, PHYLONN_ERR_FORMAT,
            "the option fix names state %d, but the tips' %d states are numbered from 0",
            plan->fixed_states - 1, tree->states.count);
    result->dependent = result->independent = NAN;
    result->fixed = rates_scaled(problem.grid, &plan->fixed, tree->crown_age);
    RETURN_IF_FAILED(
        maximise_states(ctx, runner, &problem, &result->fixed, &result->equal, &result->best));
    return follow_states(ctx, runner, &problem, &result->best.rates, 1, 1, 0, result);
}

/* Each model starts from the one before it. The first has no classes, and so is quick to fit from
 * its prior. */
static phylonn_status sample_models(phylonn_context *ctx, const traits_plan *plan,
                                    batch_runner *runner, int index, lineage_posterior *plain,
                                    trait_result *result)
{
    const tree_set *set = &result->set;
    const prior_changes changes = plan->common.options.changes;
    const state_tree *tree = &set->trees[index];
    lineage_posterior *posteriors = result->posteriors[index];
    for (int m = 0; m < TRAIT_MODELS; m++)
        RETURN_IF_FAILED(posterior_open(ctx, m ? MODEL_DEPENDENT : MODEL_INDEPENDENT, plan->classes,
                                        tree, plan->root, changes, &posteriors[m]));
    RETURN_IF_FAILED(prior_changes_check(ctx, changes, &posteriors[DEPENDENT].model, 1));
    RETURN_IF_FAILED(posterior_open(ctx, MODEL_INDEPENDENT, 1, tree, plan->root, changes, plain));
    RETURN_IF_FAILED(posterior_sample(ctx, runner, NULL, 100, 128, plain));
    for (int m = 0; m < TRAIT_MODELS; m++)
        RETURN_IF_FAILED(posterior_sample(ctx, runner, m ? &posteriors[m - 1] : plain,
                                          effective_draws(set), kept_draws(set), &posteriors[m]));
    return PHYLONN_OK;
}

/* `points` has room for all the draws that a posterior keeps. */
static phylonn_status compare_models(phylonn_context *ctx, const traits_plan *plan,
                                     batch_runner *runner, state_rates *points,
                                     trait_result *result)
{
    static const double weights[TRAIT_MODELS] = {0.5, 0.5};
    const int trees = result->set.count;
    const int64_t count = followed_draws(&result->set, FOLLOWED_POINTS);
    for (int i = 0; i < trees; i++) {
        lineage_posterior plain = {0}, *posteriors = result->posteriors[i];
        const phylonn_status status = sample_models(ctx, plan, runner, i, &plain, result);
        posterior_release(&plain);
        RETURN_IF_FAILED(status);
        double probabilities[TRAIT_MODELS];
        posteriors[DEPENDENT].log_marginal =
            marginal_for_test(&posteriors[DEPENDENT], TESTED_EFFECT_SHARE);
        weigh_models(posteriors, weights, TRAIT_MODELS, probabilities);
        result->independent += probabilities[INDEPENDENT] / trees;
        result->dependent += probabilities[DEPENDENT] / trees;
        for (int m = 0; m < TRAIT_MODELS; m++) {
            posterior_thin(&posteriors[m], count, points);
            RETURN_IF_FAILED(follow_states(ctx, runner, &posteriors[m].problem, points, count,
                                           probabilities[m] / trees, i, result));
        }
    }
    return PHYLONN_OK;
}

static phylonn_status test_trait(phylonn_context *ctx, const traits_plan *plan,
                                 batch_runner *runner, trait_result *result)
{
    const tree_set *set = &result->set;
    for (int i = 0; i < set->count; i++)
        if (set->trees[i].states.count < 2 ||
            set->trees[i].states.count != set->trees->states.count)
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "the tips need two states or more, but all that are known have the "
                            "state '%s'",
                            set->trees[i].states.names[0]);
    result->nodes = mem_zeroed(ctx, set->trees[0].binary.count, sizeof *result->nodes);
    if (!result->nodes) return PHYLONN_ERR_MEMORY;
    if (plan->is_maximum) return find_maximum(ctx, plan, runner, result);
    state_rates *points = mem_alloc(ctx, kept_draws(set), sizeof *points);
    const phylonn_status status =
        points ? compare_models(ctx, plan, runner, points, result) : PHYLONN_ERR_MEMORY;
    mem_free(points);
    return status;
}

static phylonn_status analyse_group(phylonn_context *ctx, const void *shared,
                                    const tree_group *group, phylonn_table *const *tables)
{
    const traits_plan *plan = shared;
    trait_result *result = mem_zeroed(ctx, 1, sizeof *result);
    if (!result) return PHYLONN_ERR_MEMORY;
    result->trait = plan->trait.name;
    result->is_maximum = plan->is_maximum;
    result->has_classes = plan->classes > 1;
    batch_runner runner = runner_open(plan->common.share, plan->options.budget);
    phylonn_status status = tree_set_open(
        ctx, &plan->common, group, (observation_source){.trait = &plan->trait}, &result->set);
    if (status == PHYLONN_OK) status = test_trait(ctx, plan, &runner, result);
    runner_close(&runner);
    if (status == PHYLONN_OK)
        status = add_trait_rows(ctx, result, tables);
    else
        status = add_refusal_rows(ctx, &result->set, status, tables, TRAIT_TABLE_COUNT);
    status = tree_set_close(ctx, status, &result->set);
    for (int i = 0; i < result->set.count; i++)
        for (int m = 0; m < TRAIT_MODELS; m++) posterior_release(&result->posteriors[i][m]);
    mem_free(result->nodes);
    mem_free(result);
    return status;
}

phylonn_status traits_add_rows(phylonn_context *ctx, const traits_plan *plan,
                               const tree_group *group,
                               phylonn_table *const tables[TRAIT_TABLE_COUNT])
{
    return analyse_group(ctx, plan, group, tables);
}

static phylonn_status run_traits(phylonn_context *ctx, phylonn_reader *reader, traits_plan *plan,
                                 table_destination main)
{
    const phylonn_traits_options *o = &plan->options;
    lineage_run run = {"testing the trait",
                       analyse_group,
                       plan,
                       {trait_tables[STATE_ROWS], trait_tables[NODE_ROWS]},
                       plan->rows,
                       main};
    run.tables[STATE_ROWS].sink = o->states_sink;
    run.tables[STATE_ROWS].user = o->states_user;
    run.tables[NODE_ROWS].sink = o->nodes_sink;
    run.tables[NODE_ROWS].user = o->nodes_user;
    return run_lineage_analysis(ctx, reader, &plan->common, &run);
}

phylonn_status phylonn_traits_stream(phylonn_context *ctx, phylonn_reader *reader,
                                     const phylonn_traits_options *options, phylonn_table_sink sink,
                                     void *user)
{
    if (!ctx || !reader || !sink) return ctx_null_argument(ctx, __func__);
    traits_plan *plan;
    phylonn_status status = traits_plan_open(ctx, options, &plan);
    if (status == PHYLONN_OK)
        status = run_traits(ctx, reader, plan, (table_destination){.sink = sink, .user = user});
    traits_plan_free(plan);
    return status;
}

DEFINE_COLLECTING_CALL(traits)
