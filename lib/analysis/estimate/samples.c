#include "analysis/estimate/samples.h"

#include "core/memory.h"
#include "diversification/methods/posterior/exact.h"

enum { FIRST_PARAMETER = 4 };

static const table_column last_columns[] = {ASSUMPTION_COLUMNS, NAME_COLUMN};

phylonn_status sample_columns(phylonn_context *ctx, const estimate_plan *plan, table_column **out,
                              int64_t *column_count)
{
    static const table_column keys[FIRST_PARAMETER] = {{"file", PHYLONN_TEXT},
                                                       {"tree", PHYLONN_INTEGER},
                                                       {"model", PHYLONN_TEXT},
                                                       {"sample", PHYLONN_INTEGER}};
    const int64_t most = FIRST_PARAMETER + plan->count * MAX_PARAMETERS + COUNT_OF(last_columns);
    table_column *columns = *out = mem_alloc(ctx, most, sizeof *columns);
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
    *column_count = count + COUNT_OF(last_columns);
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
    exact_resample(draws, count, chosen);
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
        end_model_row(ctx, rows, assumptions_of(model, plan->form, true), group);
    }
    mem_free(chosen);
    return PHYLONN_OK;
}
