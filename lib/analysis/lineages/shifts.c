#include "analysis/lineages/shifts.h"

#include "analysis/estimate/checks.h"
#include "analysis/lineages/shift_result.h"
#include "core/options.h"
#include "run/output.h"

/* After the tables of rows comes one whose cells are the annotated trees. */
enum { TREE_ROWS = SHIFT_TABLE_COUNT, USUAL_REPLICATES = 199 };

/* The draws of a model whose states are followed along the branches, for a tree that is alone. */
enum { CLASS_POINTS = 64, UNIFORM_POINTS = 256 };
#define SLOWDOWN_SHARE 0.1    /* The prior probability of that form of `uniform`. */
#define NEGLIGIBLE_MODEL 1e-3 /* A less probable model adds nothing to the rates. */

struct shifts_plan {
    phylonn_shifts_options options;
    lineage_plan common;
    int rows;
    double weights[SHIFT_MODELS];
    int64_t replicates;
};

static phylonn_status choose_models(phylonn_context *ctx, shifts_plan *plan)
{
    static const double usual[NAMED_MODELS] = {0.5, 0.25, 0.25};
    const char *names[NAMED_MODELS + 1] = {0};
    memcpy((void *)names, (const void *)lineage_model_names, NAMED_MODELS * sizeof *names);
    if (!plan->options.model) memcpy(plan->weights, usual, sizeof usual);
    for (const char *rest = plan->options.model; rest;) {
        char item[LIST_ITEM_SIZE];
        int chosen;
        rest = options_next_item(rest, item);
        RETURN_IF_FAILED(options_choose(ctx, "model", item, names, &chosen));
        plan->weights[chosen] = usual[chosen];
    }
    phylonn_model *models[SHIFT_MODELS] = {0};
    phylonn_status status = PHYLONN_OK;
    int count = 0;
    for (int m = 0; status == PHYLONN_OK && m < NAMED_MODELS; m++)
        if (plan->weights[m] > 0)
            status = lineage_model_open(ctx, (lineage_kind)m, 1, 1, &models[count++]);
    if (status == PHYLONN_OK)
        status = prior_changes_check(ctx, plan->common.options.changes, models, count);
    /* The slowdown has other parameters, and so could not follow a change to those of `uniform`. */
    if (status == PHYLONN_OK && plan->weights[MODEL_UNIFORM] > 0 &&
        !prior_changes_touch(plan->common.options.changes, models[0])) {
        plan->weights[SLOWDOWN] = SLOWDOWN_SHARE * plan->weights[MODEL_UNIFORM];
        plan->weights[MODEL_UNIFORM] -= plan->weights[SLOWDOWN];
    }
    for (int m = 0; m < count; m++) phylonn_model_free(models[m]);
    return status;
}

phylonn_status shifts_plan_open(phylonn_context *ctx, const phylonn_shifts_options *options,
                                shifts_plan **out)
{
    static const char *const kinds[] = {"shifts", "tips", "branches", "models", NULL};
    shifts_plan *plan = *out = mem_zeroed(ctx, 1, sizeof *plan);
    if (!plan) return PHYLONN_ERR_MEMORY;
    RETURN_IF_FAILED(shifts_options_import(ctx, options, &plan->options));
    options = &plan->options;
    RETURN_IF_FAILED(options_choose(ctx, "rows", options->rows, kinds, &plan->rows));
    plan->replicates = options->replicates;
    if (!plan->replicates && plan->rows == MODEL_ROWS) plan->replicates = USUAL_REPLICATES;
    RETURN_IF_FAILED(
        lineage_plan_open(ctx, (lineage_options){LINEAGE_OPTIONS(options)}, &plan->common));
    return choose_models(ctx, plan);
}

void shifts_plan_free(shifts_plan *plan)
{
    if (plan) lineage_plan_release(&plan->common);
    mem_free(plan);
}

phylonn_status shifts_table_reuse(phylonn_context *ctx, int which, phylonn_table **table)
{
    return table_reuse(ctx, shift_tables[which].columns, shift_tables[which].column_count, table);
}

/* The model `uniform` is always fitted, since the others start from it. */
static phylonn_status fit_tree(phylonn_context *ctx, batch_runner *runner, int index,
                               shift_result *result)
{
    const tree_set *set = &result->set;
    lineage_posterior *posteriors = result->posteriors[index];
    for (int m = 0; m < NAMED_MODELS; m++) {
        if (m != MODEL_UNIFORM && result->weights[m] == 0) continue;
        RETURN_IF_FAILED(posterior_open(ctx, (lineage_kind)m, 0, &set->trees[index], (root_rule){0},
                                        set->plan->options.changes, &posteriors[m]));
        RETURN_IF_FAILED(posterior_sample(ctx, runner, m ? &posteriors[MODEL_UNIFORM] : NULL,
                                          effective_draws(set), kept_draws(set), &posteriors[m]));
    }
    if (result->weights[SLOWDOWN] > 0) {
        RETURN_IF_FAILED(posterior_open_slowdown(ctx, &set->trees[index], &posteriors[SLOWDOWN]));
        RETURN_IF_FAILED(posterior_sample(ctx, runner, NULL, effective_draws(set), kept_draws(set),
                                          &posteriors[SLOWDOWN]));
    }
    weigh_models(posteriors, result->weights, SHIFT_MODELS, result->probabilities[index]);
    for (int m = 0; m < SHIFT_MODELS; m++)
        result->mean_probabilities[m] += result->probabilities[index][m] / set->count;
    return PHYLONN_OK;
}

/* Room for as many draws as a posterior keeps, of either kind. */
typedef struct draw_room {
    state_rates *points;
    slowdown *slowdowns;
} draw_room;

/* Returns the draws of a model that are followed along a tree's branches, which may be none. */
static tally_draws choose_draws(const shift_result *result, int index, int model, draw_room *room)
{
    const lineage_posterior *posterior = &result->posteriors[index][model];
    const double probability = result->probabilities[index][model];
    tally_draws draws = {.problem = &posterior->problem,
                         .points = room->points,
                         .weight = probability,
                         .matches = result->set.matches[index]};
    if (result->weights[model] == 0 || (model != MODEL_JUMPS && probability < NEGLIGIBLE_MODEL))
        return draws;
    const bool has_classes = model == MODEL_JUMPS || model == MODEL_DRIFT;
    draws.count = followed_draws(&result->set, has_classes ? CLASS_POINTS : UNIFORM_POINTS);
    if (model != SLOWDOWN) {
        posterior_thin(posterior, draws.count, room->points);
        return draws;
    }
    for (int64_t i = 0; i < draws.count; i++) {
        double parameters[MAX_PARAMETERS];
        posterior_parameters(posterior, spaced_draw(posterior, i, draws.count), parameters);
        room->slowdowns[i] = slowdown_of(parameters);
    }
    draws.slowdowns = room->slowdowns;
    return draws;
}

static phylonn_status follow_tree(phylonn_context *ctx, batch_runner *runner, int index,
                                  draw_room *room, shift_result *result)
{
    jump_means *jumps = mem_zeroed(ctx, result->set.trees[index].binary.count, sizeof *jumps);
    phylonn_status status = jumps ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
    for (int m = 0; status == PHYLONN_OK && m < SHIFT_MODELS; m++) {
        tally_draws draws = choose_draws(result, index, m, room);
        if (m == MODEL_JUMPS) draws.jumps = jumps;
        if (draws.count) status = rate_tally_add(ctx, runner, &draws, &result->rates);
    }
    if (status == PHYLONN_OK && result->weights[MODEL_JUMPS] > 0)
        status = score_branches(ctx, index, jumps, result);
    mem_free(jumps);
    return status;
}

static phylonn_status follow_branches(phylonn_context *ctx, batch_runner *runner,
                                      phylonn_table *const *tables, draw_room *room,
                                      shift_result *result)
{
    const binary_tree *tree = &result->set.trees[0].binary;
    result->branches = mem_zeroed(ctx, tree->count, sizeof *result->branches);
    if (!result->branches) return PHYLONN_ERR_MEMORY;
    for (int i = 0; i < result->set.count; i++) {
        for (int m = 0; m < SHIFT_MODELS; m++) {
            const tally_draws draws = choose_draws(result, i, m, room);
            rate_tally_include(&result->rates, &draws);
        }
    }
    RETURN_IF_FAILED(rate_tally_open(ctx, tree, tables[TIP_ROWS],
                                     tables[BRANCH_ROWS] || tables[TREE_ROWS], &result->rates));
    for (int i = 0; i < result->set.count; i++)
        RETURN_IF_FAILED(follow_tree(ctx, runner, i, room, result));
    return pick_shifts(ctx, result);
}

/* The main shift is the one that changes the rates of the most tips by the most. */
static void keep_main_shift(const shift_result *result, model_average *average)
{
    const state_tree *tree = &result->set.trees[0];
    double largest = 0;
    for (int64_t i = 0; i < result->shift_count; i++) {
        const binary_node *node = &tree->binary.nodes[result->shifts[i]];
        const branch_finding *branch = &result->branches[result->shifts[i]];
        const double change = log(jump_ratio(branch));
        if (!(node->tips * fabs(change) > largest)) continue;
        largest = node->tips * fabs(change);
        average->shift = (given_jump){(node->age + node->length / 2) / tree->crown_age,
                                      (int)lround(change / SHIFT_STEP)};
        average->shift_chance = branch->support;
    }
}

static phylonn_status check_fit(phylonn_context *ctx, const shifts_plan *plan, shift_result *result)
{
    const tree_set *set = &result->set;
    const state_tree *first = &set->trees[0];
    result->checks = (adequacy){NAN, NAN, ""};
    if (!plan->replicates || first->binary.tips < LEAST_CHECKED_TIPS) return PHYLONN_OK;
    if (first->sampling.zone_count > 1) {
        text_add_remark(ctx, &result->set.remarks,
                        "the fit was not checked, because simulated trees do not have the "
                        "subclades that were listed");
        return PHYLONN_OK;
    }
    clade_data clade = set->group->clade;
    clade.species = llround(first->sampling.species);
    model_average average = {result->posteriors[0], result->probabilities[0],
                             .count = SHIFT_MODELS};
    keep_main_shift(result, &average);
    return check_average(ctx, average, &clade, plan->replicates, plan->options.seed,
                         &result->checks);
}

static phylonn_status find_shifts(phylonn_context *ctx, const shifts_plan *plan,
                                  batch_runner *runner, phylonn_table *const *tables,
                                  shift_result *result)
{
    for (int i = 0; i < result->set.count; i++) RETURN_IF_FAILED(fit_tree(ctx, runner, i, result));
    const bool is_tested = plan->weights[MODEL_UNIFORM] > 0 &&
                           plan->weights[MODEL_JUMPS] + plan->weights[MODEL_DRIFT] > 0;
    const double *probabilities = result->mean_probabilities;
    result->differ =
        is_tested ? fmin(probabilities[MODEL_JUMPS] + probabilities[MODEL_DRIFT], 1) : (double)NAN;
    if (tables[SHIFT_ROWS] || tables[TIP_ROWS] || tables[BRANCH_ROWS] || tables[TREE_ROWS] ||
        plan->replicates) {
        const int64_t most = kept_draws(&result->set);
        draw_room room = {mem_alloc(ctx, most, sizeof *room.points),
                          mem_alloc(ctx, most, sizeof *room.slowdowns)};
        const phylonn_status status = room.points && room.slowdowns
                                          ? follow_branches(ctx, runner, tables, &room, result)
                                          : PHYLONN_ERR_MEMORY;
        mem_free(room.points);
        mem_free(room.slowdowns);
        RETURN_IF_FAILED(status);
    }
    RETURN_IF_FAILED(check_fit(ctx, plan, result));
    judge_shifts(ctx, result);
    RETURN_IF_FAILED(text_status(ctx, &result->reason));
    return text_status(ctx, &result->verdict);
}

static phylonn_status add_all_rows(phylonn_context *ctx, shift_result *result,
                                   phylonn_table *const *tables)
{
    for (int which = 0; which < SHIFT_TABLE_COUNT; which++)
        if (tables[which]) RETURN_IF_FAILED(add_shift_rows(ctx, result, which, tables[which]));
    RETURN_IF_FAILED(text_status(ctx, &result->note));
    if (!tables[TREE_ROWS]) return PHYLONN_OK;
    text_buffer *text = &result->set.text;
    text_truncate(text, 0);
    RETURN_IF_FAILED(format_annotated_tree(ctx, result, text));
    table_add_text(ctx, tables[TREE_ROWS], text_string(text));
    return PHYLONN_OK;
}

static void release_result(shift_result *result)
{
    for (int i = 0; i < result->set.count; i++)
        for (int m = 0; m < SHIFT_MODELS; m++) posterior_release(&result->posteriors[i][m]);
    rate_tally_release(&result->rates);
    mem_free(result->branches);
    mem_free(result->shifts);
    text_release(&result->reason);
    text_release(&result->verdict);
    text_release(&result->note);
    mem_free(result);
}

static phylonn_status analyse_group(phylonn_context *ctx, const void *shared,
                                    const tree_group *group, phylonn_table *const *tables)
{
    const shifts_plan *plan = shared;
    shift_result *result = mem_zeroed(ctx, 1, sizeof *result);
    if (!result) return PHYLONN_ERR_MEMORY;
    result->weights = plan->weights;
    batch_runner runner = runner_open(plan->common.share, plan->options.budget);
    phylonn_status status =
        tree_set_open(ctx, &plan->common, group, (observation_source){0}, &result->set);
    if (status == PHYLONN_OK) status = find_shifts(ctx, plan, &runner, tables, result);
    runner_close(&runner);
    if (status == PHYLONN_OK)
        status = add_all_rows(ctx, result, tables);
    else
        status = add_refusal_rows(ctx, &result->set, status, tables, SHIFT_TABLE_COUNT);
    status = tree_set_close(ctx, status, &result->set);
    release_result(result);
    return status;
}

phylonn_status shifts_add_rows(phylonn_context *ctx, const shifts_plan *plan,
                               const tree_group *group,
                               phylonn_table *const tables[SHIFT_TABLE_COUNT])
{
    phylonn_table *all[TABLE_COUNT] = {0};
    for (int which = 0; which < SHIFT_TABLE_COUNT; which++) all[which] = tables[which];
    return analyse_group(ctx, plan, group, all);
}

/* Writes the annotated trees as they come. */
typedef struct tree_writer {
    phylonn_context *ctx;
    phylonn_output *output;
    bool is_nexus;
    int64_t written;
    text_buffer text;
} tree_writer;

static phylonn_status write_text(const tree_writer *writer, const char *text)
{
    return phylonn_output_write(writer->ctx, writer->output, text, strlen(text));
}

static phylonn_status write_trees(void *user, const phylonn_table *rows)
{
    tree_writer *writer = user;
    for (int64_t row = 0; row < phylonn_table_rows(rows); row++) {
        text_truncate(&writer->text, 0);
        if (writer->is_nexus)
            text_printf(writer->ctx, &writer->text, "\ttree tree_%lld = [&R] ",
                        (long long)++writer->written);
        text_add(writer->ctx, &writer->text, phylonn_table_text(rows, row, 0));
        RETURN_IF_FAILED(text_status(writer->ctx, &writer->text));
        RETURN_IF_FAILED(write_text(writer, writer->text.data));
    }
    return PHYLONN_OK;
}

static phylonn_status run_shifts(phylonn_context *ctx, phylonn_reader *reader, shifts_plan *plan,
                                 table_destination main, tree_writer *writer)
{
    static const table_column newick = {"newick", PHYLONN_TEXT};
    const phylonn_shifts_options *o = &plan->options;
    const phylonn_table_sink sinks[] = {o->shifts_sink, o->tips_sink, o->branches_sink,
                                        o->models_sink};
    void *const users[] = {o->shifts_user, o->tips_user, o->branches_user, o->models_user};
    lineage_run run = {"finding shifts", analyse_group, plan, .chosen = plan->rows, .main = main};
    for (int which = 0; which < SHIFT_TABLE_COUNT; which++)
        run.tables[which] =
            (table_destination){shift_tables[which].columns, shift_tables[which].column_count,
                                sinks[which], users[which]};
    writer->output = o->tree_out;
    writer->is_nexus = o->tree_out && (o->tree_format ? same_word(o->tree_format, "nexus")
                                                      : output_suits_nexus(o->tree_out));
    if (o->tree_out) run.tables[TREE_ROWS] = (table_destination){&newick, 1, write_trees, writer};
    if (writer->is_nexus) RETURN_IF_FAILED(write_text(writer, "#NEXUS\nbegin trees;\n"));
    RETURN_IF_FAILED(run_lineage_analysis(ctx, reader, &plan->common, &run));
    return writer->is_nexus ? write_text(writer, "end;\n") : PHYLONN_OK;
}

phylonn_status phylonn_shifts_stream(phylonn_context *ctx, phylonn_reader *reader,
                                     const phylonn_shifts_options *options, phylonn_table_sink sink,
                                     void *user)
{
    if (!ctx || !reader || !sink) return ctx_null_argument(ctx, __func__);
    shifts_plan *plan;
    tree_writer writer = {.ctx = ctx};
    phylonn_status status = shifts_plan_open(ctx, options, &plan);
    if (status == PHYLONN_OK)
        status =
            run_shifts(ctx, reader, plan, (table_destination){.sink = sink, .user = user}, &writer);
    shifts_plan_free(plan);
    text_release(&writer.text);
    return status;
}

DEFINE_COLLECTING_CALL(shifts)
