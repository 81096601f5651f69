/* Assessments as the rows of `compare`. */
#include "analysis/compare/assessment.h"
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
};

static void add_row(phylonn_context *ctx, const assessment *whole, int64_t index, text_buffer *note,
                    phylonn_table *rows)
{
    const model_assessment *model = &whole->models[index];
    const subject *of = whole->of;
    const bool has_shift = whole->shift.tips > 0;
    text_truncate(note, 0);
    text_add(ctx, note, text_string(&model->note));
    if (index == 0) text_add_remark(ctx, note, text_string(&whole->remarks));
    if (index == 0 || !of->one.tree) text_add_remark(ctx, note, text_string(&of->remarks));
    clade_begin_row(ctx, rows, &of->entry, &of->one, model->of->model->name);
    table_add_text(ctx, rows, method_names[whole->method]);
    table_add_real(ctx, rows, model->probability);
    for (int f = 0; f < CASE_FIGURES; f++) table_add_real(ctx, rows, model->figures[f]);
    table_add_text(ctx, rows, whole->shift_names.length ? whole->shift_names.data : NULL);
    table_add_integer(ctx, rows, has_shift ? whole->shift.tips : PHYLONN_MISSING_INTEGER);
    table_add_real(ctx, rows, has_shift ? whole->shift.ratio : (double)NAN);
    table_add_status(ctx, rows, model->status);
    table_add_text(ctx, rows, text_string(note));
    const assumptions made =
        assumptions_of(model->of->model, whole->plan->estimates.form, whole->method != METHOD_NN);
    end_model_row(ctx, rows, made, &of->entry);
}

phylonn_status emit_comparison(phylonn_context *ctx, const assessment *one, phylonn_table_sink sink,
                               void *user)
{
    phylonn_table *rows;
    text_buffer note = {0};
    RETURN_IF_FAILED(table_create(ctx, columns, COUNT_OF(columns), &rows));
    for (int64_t i = 0; one && i < one->count; i++) add_row(ctx, one, i, &note, rows);
    phylonn_status status = text_status(ctx, &note);
    text_release(&note);
    return table_send(ctx, status, rows, sink, user);
}

typedef struct receiver {
    phylonn_table_sink sink;
    void *user;
    bool has_rows;
} receiver;

static phylonn_status pass_on(phylonn_context *ctx, void *user, const assessment *one)
{
    receiver *to = user;
    to->has_rows = true;
    return emit_comparison(ctx, one, to->sink, to->user);
}

phylonn_status phylonn_compare_stream(phylonn_context *ctx, phylonn_reader *reader,
                                      const phylonn_compare_options *options,
                                      phylonn_table_sink sink, void *user)
{
    if (!ctx || !reader || !sink) return ctx_null_argument(ctx, __func__);
    comparison_plan plan = {0};
    receiver to = {sink, user, false};
    phylonn_status status = plan_comparison(ctx, options, &plan);
    if (status == PHYLONN_OK) status = keyed_table_bind(ctx, &plan.estimates.species.keyed, reader);
    if (status == PHYLONN_OK)
        status = assess_subjects(ctx, reader, &plan,
                                 plan.options.pool > 0 ? POOL_ALWAYS : POOL_NEVER, pass_on, &to);
    if (status == PHYLONN_OK && !to.has_rows) status = pass_on(ctx, &to, NULL);
    estimate_plan_release(&plan.estimates);
    return status;
}

DEFINE_COLLECTING_CALL(compare)
