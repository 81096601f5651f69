#include "analysis/estimate/rows.h"
#include "diversification/methods/network/inference.h"
#include "diversification/methods/node_estimates.h"

const table_column estimate_columns[] = {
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
    {"branch", PHYLONN_TEXT},
};

assumptions assumptions_of(const phylonn_model *model, likelihood_form form, bool uses_likelihood)
{
    /* Only its author knows what a user's simulator takes as given. */
    if (model->type->is_users) return (assumptions){{NULL}};
    return (assumptions){
        {[ASSUMED_CONDITION] = condition_names[form.condition],
         [ASSUMED_DEPENDENCE] = model_variant_name(model),
         [ASSUMED_START] = start_names[form.from_stem],
         [ASSUMED_DENSITY] = uses_likelihood ? density_names[form.of_tree] : NULL}};
}

void end_model_row(phylonn_context *ctx, phylonn_table *rows, assumptions made,
                   const tree_group *group)
{
    for (int i = 0; i < ASSUMPTION_COUNT; i++) table_add_text(ctx, rows, made.words[i]);
    table_add_text(ctx, rows, group->name);
}

int64_t estimate_column_count(const estimate_plan *plan)
{
    for (int64_t i = 0; !plan_pools(plan) && i < plan->count; i++)
        if (plan->models[i].model->type->node_values) return ESTIMATE_BRANCH + 1;
    return ESTIMATE_COLUMNS;
}

row_status estimate_note(phylonn_context *ctx, const model_plan *entry, const fit_result *fit,
                         const tree_group *group, int index, text_buffer *note)
{
    const status_note found = fit->refusal.status ? fit->refusal : fit->notes[index];
    text_truncate(note, 0);
    text_add(ctx, note, found.note);
    if (index == 0 || !group->clade.tree) text_add_remark(ctx, note, text_string(&group->remarks));
    if (index == 0) text_add_remark(ctx, note, fit->remark);
    if (index == 0 && !fit->refusal.status && fit->method == METHOD_NN)
        note_network(ctx, entry->network, group->clade.dated, note);
    return found.status;
}

/* The cells that differ between the rows of one fit. Rates are per the fit's age. */
typedef struct estimate_row {
    const quantity *estimated;
    double value;
    interval range;
    status_note judgement;
    const char *branch; /* NULL unless the row is about a node. */
} estimate_row;

static void add_row(phylonn_context *ctx, const estimate_plan *plan, const phylonn_model *model,
                    const fit_result *fit, const tree_group *group, estimate_row row,
                    phylonn_table *rows)
{
    const double unit = unit_factor(row.estimated->kind, fit->age);
    clade_begin_row(ctx, rows, group, model->name);
    table_add_text(ctx, rows, method_names[fit->method]);
    table_add_text(ctx, rows, row.estimated->name);
    table_add_real(ctx, rows, unit * row.value);
    table_add_real(ctx, rows, unit * row.range.lower);
    table_add_real(ctx, rows, unit * row.range.upper);
    table_add_status(ctx, rows, row.judgement.status);
    table_add_text(ctx, rows, row.judgement.note);
    table_add_real(ctx, rows, fit->loglik);
    table_add_real(ctx, rows, fit->aic);
    table_add_real(ctx, rows, floor(fit->effective));
    table_add_real(ctx, rows, fit->log_marginal);
    end_model_row(ctx, rows, assumptions_of(model, plan->form, fit->method != METHOD_NN), group);
    if (rows->column_count > ESTIMATE_BRANCH) table_add_text(ctx, rows, row.branch);
}

void add_estimate_rows(phylonn_context *ctx, const estimate_plan *plan, const model_plan *entry,
                       const fit_result *fit, const tree_group *group, text_buffer *note,
                       phylonn_table *rows)
{
    for (int i = 0; i < quantity_count(entry->model); i++) {
        estimate_row row = {
            .estimated = &entry->model->quantities[i], .value = NAN, .range = {NAN, NAN}};
        if (!fit->refusal.status) {
            row.value = fit->estimates[i];
            row.range = fit->intervals[i];
        }
        row.judgement.status = estimate_note(ctx, entry, fit, group, i, note);
        row.judgement.note = text_string(note);
        add_row(ctx, plan, entry->model, fit, group, row, rows);
    }
}

phylonn_status add_node_rows(phylonn_context *ctx, const estimate_plan *plan,
                             const model_plan *entry, const fit_result *fit,
                             const tree_group *group, likelihood *data, phylonn_table *rows)
{
    const model_class *type = entry->model->type;
    if (!type->node_values || fit->refusal.status || fit->method == METHOD_NN) return PHYLONN_OK;
    const phylonn_tree *tree = group->clade.tree;
    node_estimate *nodes = NULL;
    text_buffer branch = {0};
    phylonn_status status = estimate_nodes(ctx, fit, plan->options.level, data, &nodes);
    for (int64_t node = 0; status == PHYLONN_OK && node < tree->node_count; node++) {
        if (isnan(nodes[node].value)) continue;
        status = name_branch(ctx, tree, &nodes[node], &branch);
        const estimate_row row = {&type->node_quantity,
                                  nodes[node].value,
                                  nodes[node].range,
                                  {STATUS_OK, ""},
                                  text_string(&branch)};
        add_row(ctx, plan, entry->model, fit, group, row, rows);
    }
    mem_free(nodes);
    text_release(&branch);
    return status;
}
