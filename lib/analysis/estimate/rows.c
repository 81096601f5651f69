#include "analysis/estimate/rows.h"

#include "diversification/methods/network/inference.h"
#include "diversification/methods/node_estimates.h"
#include "diversification/methods/posterior/exact.h"

// clang-format off
#define ESTIMATE_COLUMNS                                                                           \
    CLADE_COLUMNS, {"method", PHYLONN_TEXT}, {"parameter", PHYLONN_TEXT},                          \
    {"estimate", PHYLONN_REAL}, {"lower", PHYLONN_REAL}, {"upper", PHYLONN_REAL},                  \
    {"status", PHYLONN_TEXT}, {"note", PHYLONN_TEXT}, {"loglik", PHYLONN_REAL},                    \
    {"aic", PHYLONN_REAL}, {"ess", PHYLONN_REAL}, {"log_marginal", PHYLONN_REAL},                  \
    ASSUMPTION_COLUMNS, NAME_COLUMN, RECENT_COLUMN, {"probability", PHYLONN_REAL},                 \
    {"adequacy_timing", PHYLONN_REAL}, {"adequacy_shape", PHYLONN_REAL},                           \
    {"recent_probability", PHYLONN_REAL}, {"verdict", PHYLONN_TEXT}
// clang-format on

/* The column `branch` is there only if a model has results for nodes. */
static const table_column plain_columns[] = {ESTIMATE_COLUMNS, UNIT_COLUMN};
static const table_column node_columns[] = {
    ESTIMATE_COLUMNS, {"branch", PHYLONN_TEXT}, UNIT_COLUMN};

void end_model_row(phylonn_context *ctx, phylonn_table *rows, const tree_group *group,
                   const phylonn_model *model, likelihood_form form, bool uses_likelihood)
{
    const char *assumed[ASSUMPTION_COUNT] = {condition_names[form.condition],
                                             model_variant_name(model), start_names[form.from_stem],
                                             uses_likelihood ? density_names[form.of_tree] : NULL};
    /* Only its author knows what a user's simulator takes as given. */
    for (int i = 0; i < ASSUMPTION_COUNT; i++)
        table_add_text(ctx, rows, model->type->is_users ? NULL : assumed[i]);
    table_add_text(ctx, rows, group->name);
}

table_destination estimate_table(const estimate_plan *plan, phylonn_table_sink sink, void *user)
{
    bool has_branches = false;
    for (int64_t i = 0; !plan_pools(plan) && i < plan->count; i++)
        has_branches |= plan->models[i].model->type->node_values != NULL;
    if (has_branches) return (table_destination){node_columns, COUNT_OF(node_columns), sink, user};
    return (table_destination){plain_columns, COUNT_OF(plain_columns), sink, user};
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
    const char *verdict;
} estimate_row;

static void add_row(phylonn_context *ctx, const group_answer *answer,
                    const model_standing *standing, estimate_row row, phylonn_table *rows)
{
    const phylonn_model *model = standing->plan->model;
    const fit_result *fit = standing->fit;
    const tree_group *group = answer->group;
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
    end_model_row(ctx, rows, group, model, answer->plan->form, fit->method != METHOD_NN);
    table_add_text(ctx, rows, recent_names[fit->recent]);
    table_add_real(ctx, rows, standing->probability);
    table_add_real(ctx, rows, standing->checks->timing_p);
    table_add_real(ctx, rows, standing->checks->shape_p);
    table_add_real(ctx, rows, answer->checks->classes.probabilities.distorted);
    table_add_text(ctx, rows, row.verdict);
    if (rows->column_count == COUNT_OF(node_columns)) table_add_text(ctx, rows, row.branch);
    table_add_text(ctx, rows, answer->plan->options.unit);
}

void add_estimate_rows(phylonn_context *ctx, const group_answer *answer,
                       const model_standing *model, text_buffer *note, phylonn_table *rows)
{
    const model_plan *entry = model->plan;
    const fit_result *fit = model->fit;
    for (int i = 0; i < quantity_count(entry->model); i++) {
        estimate_row row = {
            .estimated = &entry->model->quantities[i], .value = NAN, .range = {NAN, NAN}};
        if (!fit->refusal.status) {
            row.value = fit->estimates[i];
            row.range = fit->intervals[i];
        }
        row.judgement.status = estimate_note(ctx, entry, fit, answer->group, i, note);
        row.judgement.note = text_string(note);
        if (i == 0 && model == answer->models) row.verdict = text_string(&answer->verdict);
        add_row(ctx, answer, model, row, rows);
    }
}

phylonn_status add_node_rows(phylonn_context *ctx, const group_answer *answer,
                             const model_standing *model, likelihood *data, phylonn_table *rows)
{
    const model_class *type = model->plan->model->type;
    const fit_result *fit = model->fit;
    if (!type->node_values || fit->refusal.status || fit->method == METHOD_NN) return PHYLONN_OK;
    const phylonn_tree *tree = answer->group->clade.tree;
    node_estimate *nodes = NULL;
    text_buffer branch = {0};
    phylonn_status status = estimate_nodes(ctx, fit, answer->plan->options.level, data, &nodes);
    for (int64_t node = 0; status == PHYLONN_OK && node < tree->node_count; node++) {
        if (isnan(nodes[node].value)) continue;
        status = name_branch(ctx, tree, &nodes[node], &branch);
        const estimate_row row = {&type->node_quantity, nodes[node].value,    nodes[node].range,
                                  model->objection,     text_string(&branch), NULL};
        add_row(ctx, answer, model, row, rows);
    }
    mem_free(nodes);
    text_release(&branch);
    return status;
}

/* In the table of draws, the parameters start at this column, and end before these. */
enum { FIRST_PARAMETER = 4 };
static const table_column last_columns[] = {ASSUMPTION_COLUMNS, NAME_COLUMN, RECENT_COLUMN};

phylonn_status sample_table(phylonn_context *ctx, const estimate_plan *plan, table_destination *out)
{
    static const table_column keys[FIRST_PARAMETER] = {{"file", PHYLONN_TEXT},
                                                       {"tree", PHYLONN_INTEGER},
                                                       {"model", PHYLONN_TEXT},
                                                       {"sample", PHYLONN_INTEGER}};
    const int64_t most = FIRST_PARAMETER + plan->count * MAX_PARAMETERS + COUNT_OF(last_columns);
    table_column *columns = mem_alloc(ctx, most, sizeof *columns);
    if (!columns) return PHYLONN_ERR_MEMORY;
    memcpy(columns, keys, sizeof keys);
    int64_t count = FIRST_PARAMETER;
    for (const model_plan *entry = plan->models; entry < plan->models + plan->count; entry++) {
        for (int i = 0; i < entry->model->parameter_count; i++) {
            const char *name = entry->model->quantities[i].name;
            int64_t place = 0;
            while (place < count && strcmp(columns[place].name, name) != 0) place++;
            if (place == count) columns[count++] = (table_column){name, PHYLONN_REAL};
        }
    }
    memcpy(columns + count, last_columns, sizeof last_columns);
    *out = (table_destination){columns, count + COUNT_OF(last_columns), plan->options.samples_sink,
                               plan->options.samples_user};
    return PHYLONN_OK;
}

phylonn_status add_samples(phylonn_context *ctx, const estimate_plan *plan, const tree_group *group,
                           const fit_scratch *scratch, phylonn_table *rows)
{
    const phylonn_model *model = scratch->data.model;
    const exact_scratch *draws = scratch->posterior.contents;
    int64_t count = plan->options.samples ? plan->options.samples : USUAL_SAMPLES_OUT;
    int64_t *chosen = mem_alloc(ctx, count, sizeof *chosen);
    if (!chosen) return PHYLONN_ERR_MEMORY;
    const int64_t parameters_end = rows->column_count - COUNT_OF(last_columns);
    importance_resample(&draws->sample, count, chosen);
    for (int64_t sample = 0; sample < count; sample++) {
        double parameters[MAX_PARAMETERS];
        exact_parameters(draws, chosen[sample], parameters);
        group_begin_row(ctx, rows, group);
        table_add_text(ctx, rows, model->name);
        table_add_integer(ctx, rows, sample + 1);
        for (int64_t column = FIRST_PARAMETER; column < parameters_end; column++) {
            int i = model_quantity_named(model, rows->columns[column].name);
            table_add_real(ctx, rows,
                           i < 0 ? (double)NAN
                                 : parameters[i] *
                                       unit_factor(model->quantities[i].kind, scratch->data.unit));
        }
        end_model_row(ctx, rows, group, model, plan->form, true);
        table_add_text(ctx, rows, recent_names[scratch->data.recent]);
    }
    mem_free(chosen);
    return PHYLONN_OK;
}
