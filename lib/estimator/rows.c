#include "estimator/rows.h"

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
};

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

void add_estimate_rows(phylonn_context *ctx, const analysis *one, const answer *a,
                       const answered_clade *about, text_buffer *note, phylonn_table *rows)
{
    const model_definition *model = one->model.definition;
    const bool has_numbers = !a->refusal.status;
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
    }
}
