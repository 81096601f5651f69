#include "analysis/estimate/rows.h"

const table_column estimate_columns[ESTIMATE_COLUMNS] = {
    CLADE_COLUMNS,
    {"method", PHYLONN_TEXT},
    {"parameter", PHYLONN_TEXT},
    {"estimate", PHYLONN_REAL},
    {"lower", PHYLONN_REAL},
    {"upper", PHYLONN_REAL},
    {"status", PHYLONN_TEXT},
    {"note", PHYLONN_TEXT},
    {"loglik", PHYLONN_REAL},
    {"aic", PHYLONN_REAL},
    {"ess", PHYLONN_REAL},
    {"log_marginal", PHYLONN_REAL},
    ASSUMPTION_COLUMNS,
    NAME_COLUMN,
};

assumptions assumptions_of(const phylonn_model *model, likelihood_form form, bool uses_likelihood)
{
    /* Only its author knows what a user's simulator takes as given. */
    if (model->definition->is_users) return (assumptions){{NULL}};
    return (assumptions){
        {[ASSUMED_CONDITION] = condition_names[form.condition],
         [ASSUMED_DEPENDENCE] = model_variant_name(model),
         [ASSUMED_START] = start_names[form.from_stem],
         [ASSUMED_DENSITY] = uses_likelihood ? density_names[form.of_tree] : NULL}};
}

void end_model_row(phylonn_context *ctx, phylonn_table *rows, assumptions made,
                   const stream_entry *entry)
{
    for (int i = 0; i < ASSUMPTION_COUNT; i++) table_add_text(ctx, rows, made.words[i]);
    stream_end_row(ctx, rows, entry);
}

const char *estimate_note(phylonn_context *ctx, const analysis *one, const answer *a,
                          const answered_clade *about, int index, text_buffer *note)
{
    verdict found = a->refusal.status ? a->refusal : a->verdicts[index];
    text_truncate(note, 0);
    text_add(ctx, note, found.note);
    if (index == 0 || !about->one->tree) text_add_remark(ctx, note, about->remarks);
    if (index == 0) text_add_remark(ctx, note, a->remark);
    if (index == 0 && !a->refusal.status && a->method == METHOD_NN)
        note_network(ctx, one->network, about->one->dated, note);
    return found.status;
}

void add_estimate_rows(phylonn_context *ctx, const estimate_plan *plan, const analysis *one,
                       const answer *a, const answered_clade *about, text_buffer *note,
                       phylonn_table *rows)
{
    const model_definition *model = one->model.definition;
    const bool has_numbers = !a->refusal.status;
    const assumptions made = assumptions_of(&one->model, plan->form, a->method != METHOD_NN);
    for (int i = 0; i < quantity_count(model); i++) {
        double unit = unit_factor(model->quantities[i].kind, a->age);
        clade_begin_row(ctx, rows, about->entry, about->one, model->name);
        table_add_text(ctx, rows, method_names[a->method]);
        table_add_text(ctx, rows, model->quantities[i].name);
        table_add_real(ctx, rows, has_numbers ? unit * a->estimates[i] : (double)NAN);
        table_add_real(ctx, rows, has_numbers ? unit * a->intervals[i].lower : (double)NAN);
        table_add_real(ctx, rows, has_numbers ? unit * a->intervals[i].upper : (double)NAN);
        table_add_text(ctx, rows, estimate_note(ctx, one, a, about, i, note));
        table_add_text(ctx, rows, text_string(note));
        table_add_real(ctx, rows, a->loglik);
        table_add_real(ctx, rows, a->aic);
        table_add_real(ctx, rows, floor(a->effective));
        table_add_real(ctx, rows, a->log_marginal);
        end_model_row(ctx, rows, made, about->entry);
    }
}
