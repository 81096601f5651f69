/* The analysis `date`, which gives each tree a dated copy and a row on how well a clock fits it. */
#include "analysis/driver.h"
#include "dating/dating.h"

static const table_column columns[] = {{"file", PHYLONN_TEXT},    {"tree", PHYLONN_INTEGER},
                                       {"tips", PHYLONN_INTEGER}, {"rate", PHYLONN_REAL},
                                       {"spread", PHYLONN_REAL},  {"status", PHYLONN_TEXT},
                                       {"note", PHYLONN_TEXT},    NAME_COLUMN};

typedef struct date_run {
    dating_plan plan;
    phylonn_reader *reader;
    phylonn_output *output; /* If it is NULL, the dated trees go into an array. */
    phylonn_tree **next_copy;
} date_run;

static phylonn_status configure(phylonn_context *ctx, const phylonn_date_options *given,
                                dating_plan *run)
{
    const phylonn_date_options *options = &run->options;
    RETURN_IF_FAILED(date_options_import(ctx, given, &run->options));
    if (options->age == 0)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "give the crown age with the option age; if you do not know it, an age of "
                        "1 gives relative times");
    if (options->outgroup && options->rooted)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the options outgroup and rooted cannot be used together; either give an "
                        "outgroup, or keep the trees' own roots");
    if (options->keep_outgroup && !options->outgroup)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "there is no outgroup to keep; name one with the option outgroup");
    return name_list_parse(ctx, "outgroup", options->outgroup, &run->outgroup.drop);
}

/* Leaves the dated tree as the result, which is empty if the tree cannot be dated. */
static phylonn_status date_member(phylonn_context *ctx, const void *shared, UNUSED void *scratch,
                                  const tree_group_member *member, member_output *out)
{
    const dating_plan *plan = shared;
    const tree_group *group = member->group;
    phylonn_tree *dated = out->result;
    phylonn_table *rows = out->tables[MAIN_TABLE];
    clock_fit fit = {NAN, NAN};
    phylonn_status status = PHYLONN_ERR_FORMAT;
    if (group->tree)
        status = date_tree(ctx, plan, group->tree, dated, &fit, &out->note);
    else
        ctx_set_message(ctx, "%s", text_string(&group->dated.note));
    if (status != PHYLONN_OK) {
        if (!is_input_fault(status)) return status;
        text_add_remark(ctx, &out->note, ctx->message);
        tree_clear(dated);
    }
    group_begin_row(ctx, rows, group);
    table_add_integer(ctx, rows, status == PHYLONN_OK ? dated->tips : PHYLONN_MISSING_INTEGER);
    table_add_real(ctx, rows, fit.height / plan->options.age);
    table_add_real(ctx, rows, fit.spread);
    table_add_status(ctx, rows, status == PHYLONN_OK ? STATUS_OK : STATUS_FAILED);
    table_add_text(ctx, rows, text_string(&out->note));
    table_add_text(ctx, rows, group->name);
    return PHYLONN_OK;
}

static phylonn_status deliver_tree(phylonn_context *ctx, void *state,
                                   const tree_group_member *member, member_output *out)
{
    date_run *run = state;
    const tree_group *group = member->group;
    const phylonn_tree *dated = out->result;
    phylonn_tree **copy = run->output ? NULL : run->next_copy++;
    if (!dated->node_count) return PHYLONN_OK;
    if (copy) return tree_clone(ctx, dated, group->file, group->position, copy);
    const reader_item origin = {.file = group->file, .position = group->position};
    RETURN_IF_FAILED(reader_remark_on(ctx, run->reader, dated, &origin));
    return phylonn_tree_write(ctx, dated, run->output);
}

static void serialize_result(serializer *bytes, UNUSED const void *plan, void *dated)
{
    serialize_tree(bytes, dated);
}

static void release_result(UNUSED const void *plan, void *dated)
{
    tree_release(dated);
}

static phylonn_status date_all(phylonn_context *ctx, const phylonn_date_options *options,
                               date_run run, phylonn_table_sink sink, void *user)
{
    const tree_analysis analysis = {
        .stage = "dating",
        .rules = {.required.tolerance = DEFAULT_TOLERANCE, .skips_ages = true},
        .tables = {{columns, COUNT_OF(columns), sink, user}},
        .plan = &run.plan,
        .state = &run,
        .work = date_member,
        .gather = deliver_tree,
        .serialize_result = serialize_result,
        .result_size = sizeof(phylonn_tree),
        .release_result = release_result};
    phylonn_status status = configure(ctx, options, &run.plan);
    if (status == PHYLONN_OK) status = analyse_trees(ctx, run.reader, &analysis);
    pruning_release(&run.plan.outgroup);
    return status;
}

phylonn_status phylonn_date_stream(phylonn_context *ctx, phylonn_reader *reader,
                                   const phylonn_date_options *options, phylonn_output *trees,
                                   phylonn_table_sink sink, void *user)
{
    if (!ctx || !reader || !trees || !sink) return ctx_null_argument(ctx, __func__);
    return date_all(ctx, options, (date_run){.reader = reader, .output = trees}, sink, user);
}

phylonn_status phylonn_date(phylonn_context *ctx, const phylonn_tree *const *trees, int64_t count,
                            const phylonn_date_options *options, phylonn_tree **dated,
                            phylonn_table **out)
{
    if (out) *out = NULL;
    for (int64_t i = 0; dated && i < count; i++) dated[i] = NULL;
    if (!ctx || !trees || !dated || !out) return ctx_null_argument(ctx, __func__);
    table_collector rows = {.ctx = ctx};
    date_run run = {.next_copy = dated};
    RETURN_IF_FAILED(phylonn_reader_open_trees(ctx, trees, count, &run.reader));
    phylonn_status status = date_all(ctx, options, run, table_collect, &rows);
    phylonn_reader_free(run.reader);
    status = table_deliver(ctx, status, rows.all, out);
    for (int64_t i = 0; status != PHYLONN_OK && i < count; i++) {
        phylonn_tree_free(dated[i]);
        dated[i] = NULL;
    }
    return status;
}
