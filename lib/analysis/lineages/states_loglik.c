#include "analysis/lineages/states_loglik.h"

#include "analysis/lineages/tree_set.h"
#include "diversification/lineages/point.h"

#include <stdio.h>

#define TOO_EXTREME                                                                                \
    "at these rates the likelihood cannot be computed: a lineage would have thousands of events, " \
    "or the clade would be almost sure to die out"

typedef struct states_plan {
    const phylonn_loglik_options *options;
    lineage_plan common;
    trait_source trait;
    state_grid grid;
    root_rule root;
    bool of_nodes;
    state_rates *points; /* In the trees' own unit. */
    int64_t point_count;
} states_plan;

static phylonn_status read_points(phylonn_context *ctx, states_plan *plan)
{
    state_grid *grid = &plan->grid;
    grid->traits = 1;
    for (const char *rest = plan->options->at; rest;) {
        RETURN_IF_FAILED(MEM_RESERVE(ctx, plan->points, plan->point_count + 1));
        RETURN_IF_FAILED(
            rates_parse(ctx, &rest, &plan->points[plan->point_count++], &grid->traits));
    }
    grid->step = grid->traits > 1 ? TRAIT_STEP : SHIFT_STEP;
    if (plan->options->step > 0) grid->step = plan->options->step;
    for (int64_t p = 0; p < plan->point_count; p++)
        RETURN_IF_FAILED(rates_complete(ctx, *grid, &plan->points[p]));
    return PHYLONN_OK;
}

static phylonn_status make_plan(phylonn_context *ctx, states_plan *plan)
{
    const phylonn_loglik_options *o = plan->options;
    if (o->dependence || (o->start && !same_word(o->start, "crown")))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the model states starts at the crown, and takes no option dependence");
    plan->of_nodes = o->rows && same_word(o->rows, "nodes");
    RETURN_IF_FAILED(choose_classes(ctx, o->classes, 1, &plan->grid.classes));
    RETURN_IF_FAILED(root_rule_parse(ctx, o->condition, o->root, &plan->root));
    RETURN_IF_FAILED(read_points(ctx, plan));
    if (plan->grid.traits == 1 && (o->traits || o->trait || o->state_species || o->state_sampling))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "with a trait, the option at needs rates for each of its states, such as "
                        "lambda0, lambda1, mu0, mu1, q01 and q10");
    const lineage_options common = {.species = o->species,
                                    .sampling = o->sampling,
                                    .tolerance = o->tolerance,
                                    .species_table = o->species_table,
                                    .clade_species = o->clade_species,
                                    .density = o->density ? o->density : "times",
                                    .state_species = o->state_species,
                                    .state_sampling = o->state_sampling};
    RETURN_IF_FAILED(lineage_plan_open(ctx, common, &plan->common));
    return trait_source_open(ctx, o->traits, o->trait, &plan->trait);
}

/* The work on one tree. */
typedef struct states_job {
    const states_plan *plan;
    tree_set set;
    state_problem problem;
    batch_runner runner;
    state_rates *points; /* In crown ages. */
    double *values;
    phylonn_table *rows;
} states_job;

/* Adds a row for each point. If the tree was refused, `fault` says why. */
static void add_point_rows(phylonn_context *ctx, states_job *job, const char *fault)
{
    const states_plan *plan = job->plan;
    const tree_group *group = job->set.group;
    const state_tree *tree = &job->set.trees[0];
    const double offset = fault ? 0 : likelihood_offset(tree, plan->common.of_times);
    phylonn_table *rows = job->rows;
    for (int64_t p = 0; p < plan->point_count; p++) {
        const double value = fault ? (double)NAN : job->values[p] + offset;
        const char *remarks = p == 0 ? text_string(&job->set.remarks) : "";
        group_begin_row(ctx, rows, group);
        table_add_integer(ctx, rows, group->dated.tips);
        table_add_integer(ctx, rows,
                          fault ? PHYLONN_MISSING_INTEGER : llround(tree->sampling.species));
        table_add_real(ctx, rows, group->dated.crown_age);
        table_add_text(ctx, rows, STATES_MODEL);
        table_add_integer(ctx, rows, p + 1);
        for (int i = 0; i < named_rate_count(plan->grid); i++)
            table_add_real(ctx, rows, *named_rate(plan->grid, &plan->points[p], i, NULL));
        table_add_real(ctx, rows, value);
        table_add_status(ctx, rows, isnan(value) ? STATUS_FAILED : STATUS_OK);
        table_add_text(ctx, rows, fault ? fault : isnan(value) ? TOO_EXTREME : remarks);
        table_add_text(ctx, rows, state_condition_names[plan->root.condition]);
        table_add_text(ctx, rows, NULL);
        table_add_text(ctx, rows, "crown");
        table_add_text(ctx, rows, plan->common.of_times ? "times" : "tree");
        table_add_text(ctx, rows, group->name);
    }
}

/* Adds the row of a node, from the descent of point `p` alone. */
static void add_node_row(phylonn_context *ctx, states_job *job, const state_pass *pass, int64_t p,
                         int32_t node)
{
    const state_grid grid = job->plan->grid;
    const state_tree *tree = &job->set.trees[0];
    const binary_node *own = &tree->binary.nodes[node];
    const int64_t states = (int64_t)grid.traits * grid.classes;
    double chances[MOST_TRAIT_STATES] = {0}, lambda = 0, splits = 0;
    for (int i = 0; i < states; i++) {
        const double birth = pass->process->birth[i][0],
                     chance = pass->chances[node * states + i][0];
        chances[i / grid.classes] += chance;
        lambda += birth * chance;
        if (node) splits += birth * pass->times[node * states + i][0];
    }
    lambda *= exp(job->plan->points[p].trend * own->age) / tree->crown_age;
    phylonn_table *rows = job->rows;
    group_begin_row(ctx, rows, job->set.group);
    table_add_integer(ctx, rows, p + 1);
    table_add_text(ctx, rows, branch_name(ctx, &job->set, node));
    table_add_real(ctx, rows, lambda);
    table_add_real(ctx, rows, own->length > 0 ? splits / own->length : lambda);
    table_add_real(ctx, rows, node ? pass->events[node].jumps[0] : (double)NAN);
    table_add_real(ctx, rows, node ? pass->events[node].jump_chance[0] : (double)NAN);
    for (int x = 0; grid.traits > 1 && x < grid.traits; x++) table_add_real(ctx, rows, chances[x]);
    end_lineage_row(ctx, &job->set, (status_note){STATUS_OK, ""}, p == 0 && node == 0, rows);
}

static phylonn_status add_node_rows(phylonn_context *ctx, states_job *job, state_workspace *space)
{
    const binary_tree *tree = &job->set.trees[0].binary;
    space->most_work = INFINITY;
    for (int64_t p = 0; p < job->plan->point_count; p++) {
        RETURN_IF_FAILED(state_descend(ctx, &job->problem, &job->points[p], 1, true, space));
        for (int32_t node = 0; node < tree->count; node++)
            if (tree->nodes[node].source >= 0) add_node_row(ctx, job, &space->pass, p, node);
    }
    return PHYLONN_OK;
}

static phylonn_status compute(phylonn_context *ctx, states_job *job)
{
    const states_plan *plan = job->plan;
    const state_tree *tree = &job->set.trees[0];
    job->problem = (state_problem){tree, plan->grid, plan->root, reported_accuracy};
    RETURN_IF_FAILED(MEM_RESERVE(ctx, job->points, plan->point_count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, job->values, plan->point_count));
    for (int64_t p = 0; p < plan->point_count; p++)
        job->points[p] = rates_scaled(plan->grid, &plan->points[p], tree->crown_age);
    RETURN_IF_FAILED(runner_loglik(ctx, &job->runner, &job->problem, job->points, plan->point_count,
                                   job->values));
    if (!plan->of_nodes) return PHYLONN_OK;
    for (int64_t p = 0; p < plan->point_count; p++)
        if (!isfinite(job->values[p]))
            return ctx_fail(ctx, PHYLONN_ERR_NUMERIC, "point %lld: %s", (long long)p + 1,
                            isnan(job->values[p])
                                ? TOO_EXTREME
                                : "these rates could not have produced this tree");
    return add_node_rows(ctx, job, job->runner.spaces);
}

static phylonn_status analyse_tree(phylonn_context *ctx, const void *shared, UNUSED void *scratch,
                                   const tree_group_member *member, member_output *out)
{
    const states_plan *plan = shared;
    const double budget = plan->options->budget * (double)plan->point_count;
    states_job job = {plan, .runner = runner_open(plan->common.share, budget),
                      .rows = out->tables[MAIN_TABLE]};
    const observation_source from = {plan->grid.traits > 1 ? &plan->trait : NULL,
                                     .state_count = plan->grid.traits};
    phylonn_status status = tree_set_open(ctx, &plan->common, member->group, from, &job.set);
    if (status == PHYLONN_OK) status = compute(ctx, &job);
    if (plan->of_nodes && status != PHYLONN_OK) {
        status = add_refusal_rows(ctx, &job.set, status, out->tables, 1);
    } else if (!plan->of_nodes && (status == PHYLONN_OK || is_refusal(status))) {
        add_point_rows(ctx, &job, status == PHYLONN_OK ? NULL : ctx->message);
        status = PHYLONN_OK;
    }
    runner_close(&job.runner);
    mem_free(job.points);
    mem_free(job.values);
    return tree_set_close(ctx, status, &job.set);
}

/* The columns, of which some have names that are made here. */
typedef struct column_list {
    table_column columns[MOST_NAMED_RATES + 16];
    char names[MOST_NAMED_RATES][RATE_NAME_SIZE];
    int64_t count;
} column_list;

static void add_columns(column_list *list, const table_column *columns, int64_t count)
{
    for (int64_t i = 0; i < count; i++) list->columns[list->count++] = columns[i];
}

static void list_point_columns(const states_plan *plan, column_list *list)
{
    static const table_column first[] = {CLADE_COLUMNS, {"point", PHYLONN_INTEGER}};
    static const table_column last[] = {LAST_LOGLIK_COLUMNS};
    add_columns(list, first, COUNT_OF(first));
    for (int i = 0; i < named_rate_count(plan->grid); i++) {
        named_rate(plan->grid, plan->points, i, list->names[i]);
        add_columns(list, &(table_column){list->names[i], PHYLONN_REAL}, 1);
    }
    add_columns(list, last, COUNT_OF(last));
}

static void list_node_columns(const states_plan *plan, column_list *list)
{
    static const table_column first[] = {FIRST_LINEAGE_COLUMNS,
                                         {"point", PHYLONN_INTEGER},
                                         {"branch", PHYLONN_TEXT},
                                         {"lambda", PHYLONN_REAL},
                                         {"mean_lambda", PHYLONN_REAL},
                                         {"jumps", PHYLONN_REAL},
                                         {"jump_probability", PHYLONN_REAL}};
    static const table_column last[] = {LAST_LINEAGE_COLUMNS};
    add_columns(list, first, COUNT_OF(first));
    for (int x = 0; plan->grid.traits > 1 && x < plan->grid.traits; x++) {
        (void)snprintf(list->names[x], RATE_NAME_SIZE, "state%c", '0' + x);
        add_columns(list, &(table_column){list->names[x], PHYLONN_REAL}, 1);
    }
    add_columns(list, last, COUNT_OF(last));
}

static phylonn_status run(phylonn_context *ctx, phylonn_reader *reader, states_plan *plan,
                          phylonn_table_sink sink, void *user)
{
    column_list list = {0};
    (plan->of_nodes ? list_node_columns : list_point_columns)(plan, &list);
    tree_analysis analysis = {.stage = "computing likelihoods",
                              .rules = lineage_group_rules(&plan->common),
                              .tables = {{list.columns, list.count, sink, user}},
                              .plan = plan,
                              .is_slow = true,
                              .work = analyse_tree};
    analysis.rules.skips_hazards = true;
    return analyse_trees(ctx, reader, &analysis);
}

phylonn_status states_loglik_stream(phylonn_context *ctx, phylonn_reader *reader,
                                    const phylonn_loglik_options *options, phylonn_table_sink sink,
                                    void *user)
{
    states_plan plan = {.options = options};
    phylonn_status status = make_plan(ctx, &plan);
    if (status == PHYLONN_OK) status = run(ctx, reader, &plan, sink, user);
    lineage_plan_release(&plan.common);
    trait_source_release(&plan.trait);
    mem_free(plan.points);
    return status;
}
