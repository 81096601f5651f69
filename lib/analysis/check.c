/* The analysis `check`, which says whether each tree can be used, and what was repaired. */
#include "analysis/driver.h"

static const table_column columns[] = {
    {"file", PHYLONN_TEXT},         {"tree", PHYLONN_INTEGER},
    {"tips", PHYLONN_INTEGER},      {"crown_age", PHYLONN_REAL},
    {"total_length", PHYLONN_REAL}, {"status", PHYLONN_TEXT},
    {"note", PHYLONN_TEXT},         NAME_COLUMN,
};

static phylonn_status add_row(phylonn_context *ctx, UNUSED const void *plan, UNUSED void *scratch,
                              const tree_group_member *member, member_output *out)
{
    const tree_group *group = member->group;
    phylonn_table *rows = out->tables[MAIN_TABLE];
    group_begin_row(ctx, rows, group);
    table_add_integer(ctx, rows, group->dated.tips);
    table_add_real(ctx, rows, group->dated.crown_age);
    table_add_real(ctx, rows, group->dated.total_length);
    table_add_text(ctx, rows, tree_status_names[group->dated.status]);
    table_add_text(ctx, rows, text_string(&group->dated.note));
    table_add_text(ctx, rows, group->name);
    return PHYLONN_OK;
}

phylonn_status phylonn_check_stream(phylonn_context *ctx, phylonn_reader *reader,
                                    const phylonn_check_options *options, phylonn_table_sink sink,
                                    void *user)
{
    if (!ctx || !reader || !sink) return ctx_null_argument(ctx, __func__);
    phylonn_check_options own;
    RETURN_IF_FAILED(check_options_import(ctx, options, &own));
    const tree_analysis analysis = {
        .stage = "checking",
        .rules.required = {.tolerance = own.tolerance, .min_tips = MIN_TIPS_FOR_RATES},
        .tables = {{columns, COUNT_OF(columns), sink, user}},
        .work = add_row};
    return analyse_trees(ctx, reader, &analysis);
}

DEFINE_COLLECTING_CALL(check)
