/* The analysis `stats`, which gives each tree a row of the statistics that are wanted. */
#include "analysis/driver.h"
#include "tree/statistics/statistics.h"

#include <math.h>

typedef struct stats_plan {
    bool wanted[STATISTIC_COUNT], needs[FAMILY_COUNT];
    table_column columns[STATISTIC_COUNT + 5];
    int64_t column_count;
} stats_plan;

typedef struct stats_scratch {
    binary_tree binary;
    statistics_job job;
} stats_scratch;

static phylonn_status mark_named(phylonn_context *ctx, const char *list, bool is_wanted,
                                 stats_plan *plan)
{
    const char *names[STATISTIC_COUNT + 1] = {0};
    for (int i = 0; i < STATISTIC_COUNT; i++) names[i] = statistic_descriptions[i].name;
    while (list) {
        char name[LIST_ITEM_SIZE];
        int index;
        list = options_next_item(list, name);
        RETURN_IF_FAILED(options_choose(ctx, "statistic", name, names, &index));
        plan->wanted[index] = is_wanted;
    }
    return PHYLONN_OK;
}

static phylonn_status make_plan(phylonn_context *ctx, const phylonn_stats_options *options,
                                stats_plan *plan)
{
    *plan = (stats_plan){.columns = {{"file", PHYLONN_TEXT}, {"tree", PHYLONN_INTEGER}},
                         .column_count = 2};
    for (int i = 0; i < STATISTIC_COUNT; i++) plan->wanted[i] = !options->only;
    RETURN_IF_FAILED(mark_named(ctx, options->only, true, plan));
    RETURN_IF_FAILED(mark_named(ctx, options->skip, false, plan));
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        if (!plan->wanted[i]) continue;
        const statistic_description *statistic = &statistic_descriptions[i];
        plan->needs[statistic->family] = true;
        plan->columns[plan->column_count++] = (table_column){statistic->name, statistic->type};
    }
    plan->columns[plan->column_count++] = (table_column){"status", PHYLONN_TEXT};
    plan->columns[plan->column_count++] = (table_column){"note", PHYLONN_TEXT};
    plan->columns[plan->column_count++] = (table_column)NAME_COLUMN;
    return PHYLONN_OK;
}

static phylonn_status compute(phylonn_context *ctx, const stats_plan *plan, const tree_group *group,
                              stats_scratch *scratch, text_buffer *note, row_status *status)
{
    RETURN_IF_FAILED(binary_tree_fill(ctx, group->tree, &group->dated, &scratch->binary));
    scratch->job.tree = &scratch->binary;
    scratch->job.ages = group->dated.ages;
    if (!group->dated.has_shape)
        text_add_remark(ctx, note,
                        group->tree->shapeless
                            ? "only branching times were given, so the statistics of shape "
                              "describe a ladder (a fully unbalanced tree)"
                            : "each polytomy was resolved as a ladder (a fully unbalanced clade), "
                              "which affects the statistics of shape");
    for (int family = 0; family < FAMILY_COUNT; family++) {
        if (!plan->needs[family]) continue;
        if (family != FAMILY_SPECTRUM || group->dated.tips <= MAX_SPECTRUM_TIPS) {
            RETURN_IF_FAILED(family_statistics(ctx, family, &scratch->job));
            continue;
        }
        *status = STATUS_OUT_OF_RANGE;
        text_begin_remark(ctx, note);
        text_printf(ctx, note,
                    "the Laplacian spectrum is limited to %d tips; skip its four statistics",
                    MAX_SPECTRUM_TIPS);
    }
    return PHYLONN_OK;
}

static phylonn_status add_row(phylonn_context *ctx, const void *shared, void *space,
                              const tree_group_member *member, member_output *out)
{
    const stats_plan *plan = shared;
    stats_scratch *scratch = space;
    const tree_group *group = member->group;
    phylonn_table *rows = out->tables[MAIN_TABLE];
    double values[STATISTIC_COUNT];
    for (int i = 0; i < STATISTIC_COUNT; i++) values[i] = NAN;
    scratch->job.values = values;
    row_status status = STATUS_OK;
    text_add(ctx, &out->note, text_string(&group->dated.note));
    if (group->dated.status != TREE_UNUSABLE)
        RETURN_IF_FAILED(compute(ctx, plan, group, scratch, &out->note, &status));
    group_begin_row(ctx, rows, group);
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        if (plan->wanted[i] && statistic_descriptions[i].type == PHYLONN_REAL)
            table_add_real(ctx, rows, values[i]);
        else if (plan->wanted[i])
            table_add_integer(ctx, rows,
                              isnan(values[i]) ? PHYLONN_MISSING_INTEGER : (int64_t)values[i]);
    }
    if (status == STATUS_OK)
        table_add_text(ctx, rows, tree_status_names[group->dated.status]);
    else
        table_add_status(ctx, rows, status);
    table_add_text(ctx, rows, text_string(&out->note));
    table_add_text(ctx, rows, group->name);
    return PHYLONN_OK;
}

static void release_scratch(void *space)
{
    stats_scratch *scratch = space;
    binary_tree_release(&scratch->binary);
    mem_free(scratch->job.scratch);
}

phylonn_status phylonn_stats_stream(phylonn_context *ctx, phylonn_reader *reader,
                                    const phylonn_stats_options *options, phylonn_table_sink sink,
                                    void *user)
{
    if (!ctx || !reader || !sink) return ctx_null_argument(ctx, __func__);
    phylonn_stats_options own;
    stats_plan plan;
    RETURN_IF_FAILED(stats_options_import(ctx, options, &own));
    RETURN_IF_FAILED(make_plan(ctx, &own, &plan));
    const tree_analysis analysis = {
        .stage = "measuring",
        .rules.required = {.tolerance = own.tolerance, .min_tips = 2, .keeps_joined_tips = true},
        .tables = {{plan.columns, plan.column_count, sink, user}},
        .plan = &plan,
        .work = add_row,
        .scratch_size = sizeof(stats_scratch),
        .release_scratch = release_scratch};
    return analyse_trees(ctx, reader, &analysis);
}

DEFINE_COLLECTING_CALL(stats)
