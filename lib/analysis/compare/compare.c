#include "analysis/compare/compare.h"

#include "analysis/estimate/rows.h"

static const table_column columns[] = {
    CLADE_COLUMNS,
    {"method", PHYLONN_TEXT},
    {"probability", PHYLONN_REAL},
    {"adequacy_timing", PHYLONN_REAL},
    {"adequacy_shape", PHYLONN_REAL},
    {"log_marginal", PHYLONN_REAL},
    {"loglik", PHYLONN_REAL},
    {"aic", PHYLONN_REAL},
    {"shift_clade", PHYLONN_TEXT},
    {"shift_tips", PHYLONN_INTEGER},
    {"shift_ratio", PHYLONN_REAL},
    {"status", PHYLONN_TEXT},
    {"note", PHYLONN_TEXT},
    ASSUMPTION_COLUMNS,
    NAME_COLUMN,
    RECENT_COLUMN,
    {"recent_probability", PHYLONN_REAL},
    {"verdict", PHYLONN_TEXT},
    UNIT_COLUMN,
};

static void add_row(phylonn_context *ctx, const assessment *whole, int64_t index, text_buffer *note,
                    phylonn_table *rows)
{
    const model_assessment *model = &whole->models[index];
    const tree_group *group = whole->group;
    const bool has_shift = whole->shift.tips > 0;
    text_truncate(note, 0);
    text_add(ctx, note, text_string(&model->note));
    if (index == 0) text_add_remark(ctx, note, text_string(&whole->remarks));
    if (index == 0 || !group->clade.tree) text_add_remark(ctx, note, text_string(&group->remarks));
    clade_begin_row(ctx, rows, group, model->plan->model->name);
    table_add_text(ctx, rows, method_names[whole->method]);
    table_add_real(ctx, rows, model->probability);
    table_add_real(ctx, rows, model->checks->timing_p);
    table_add_real(ctx, rows, model->checks->shape_p);
    for (int m = 0; m < MEASURE_COUNT; m++) table_add_real(ctx, rows, model->measures[m]);
    table_add_text(ctx, rows, whole->shift_names.length ? whole->shift_names.data : NULL);
    table_add_integer(ctx, rows, has_shift ? whole->shift.tips : PHYLONN_MISSING_INTEGER);
    table_add_real(ctx, rows, has_shift ? whole->shift.ratio : (double)NAN);
    table_add_status(ctx, rows, model->status);
    table_add_text(ctx, rows, text_string(note));
    end_model_row(ctx, rows, group, model->plan->model, whole->plan->estimates.form,
                  whole->method != METHOD_NN);
    table_add_text(ctx, rows, recent_names[model->plan->recent]);
    table_add_real(ctx, rows, whole->checks.found.classes.probabilities.distorted);
    table_add_text(ctx, rows, index == 0 ? text_string(&whole->answer.verdict) : NULL);
    table_add_text(ctx, rows, whole->plan->estimates.options.unit);
}

typedef struct comparison {
    assessment whole;
    comparison_sinks sinks;
} comparison;

static phylonn_status add_member(phylonn_context *ctx, void *state, const tree_group_member *member,
                                 member_output *out)
{
    comparison *run = state;
    RETURN_IF_FAILED(assessment_add(ctx, member, out->result, &run->whole));
    if (!is_last_member(member)) return PHYLONN_OK;
    if (run->sinks.assessments)
        RETURN_IF_FAILED(run->sinks.assessments(ctx, run->sinks.assessments_user, &run->whole));
    for (int64_t i = 0; run->sinks.rows && i < run->whole.count; i++)
        add_row(ctx, &run->whole, i, &out->note, out->tables[MAIN_TABLE]);
    return PHYLONN_OK;
}

phylonn_status compare_groups(phylonn_context *ctx, phylonn_reader *reader, comparison_plan *plan,
                              pooling_rule rule, comparison_sinks sinks)
{
    comparison run = {.sinks = sinks};
    plan->estimates.selection = &reader->selection;
    const size_t models = (size_t)plan->estimates.count;
    tree_analysis analysis = {.stage = "comparing",
                              .rules = plan_group_rules(&plan->estimates),
                              .tables = {{columns, COUNT_OF(columns), sinks.rows, sinks.rows_user}},
                              .plan = plan,
                              .state = &run,
                              .work = find_evidence,
                              .scratch_size = sizeof(fit_workspace),
                              .release_scratch = fit_workspace_release,
                              .gather = add_member,
                              .serialize_result = serialize_evidence,
                              .result_size =
                                  sizeof(member_evidence) + models * sizeof(model_evidence),
                              .release_result = member_evidence_release};
    analysis.rules.pooling = rule;
    phylonn_status status = assessment_open(ctx, plan, &run.whole);
    if (status == PHYLONN_OK) status = analyse_trees(ctx, reader, &analysis);
    assessment_release(&run.whole);
    return status;
}

phylonn_status phylonn_compare_stream(phylonn_context *ctx, phylonn_reader *reader,
                                      const phylonn_compare_options *options,
                                      phylonn_table_sink sink, void *user)
{
    if (!ctx || !reader || !sink) return ctx_null_argument(ctx, __func__);
    comparison_plan plan = {0};
    const comparison_sinks sinks = {.rows = sink, .rows_user = user};
    phylonn_status status = plan_comparison(ctx, options, &plan);
    if (status == PHYLONN_OK && (names_trait(&plan.options) || plan.options.clade_species))
        status = ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                          "compare takes no trait and no counts of species by clade; give them to "
                          "report, shifts or traits");
    const pooling_rule rule = plan.options.pool > 0 ? POOL_ALWAYS : POOL_NEVER;
    if (status == PHYLONN_OK) status = compare_groups(ctx, reader, &plan, rule, sinks);
    estimate_plan_release(&plan.estimates);
    return status;
}

DEFINE_COLLECTING_CALL(compare)
