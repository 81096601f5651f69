#include "diversification/dataset/truth.h"

#include "diversification/models/own_model.h"
#include "diversification/species.h"

#include <math.h>

static phylonn_status add_parameter(phylonn_context *ctx, const phylonn_table *table,
                                    const char *name, phylonn_model *model, truth_reader *truth)
{
    int64_t column;
    RETURN_IF_FAILED(table_column_named(ctx, table, name, &column));
    if (column < 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s has no column '%s'", table_origin(table),
                        name);
    RETURN_IF_FAILED(own_model_add(ctx, model, name, KIND_NUMBER));
    truth->columns[truth->parameter_count++] = column;
    return PHYLONN_OK;
}

static bool holds_only_words(phylonn_context *ctx, const phylonn_table *table, int64_t column)
{
    bool has_word = false;
    for (int64_t row = 0; row < phylonn_table_rows(table); row++) {
        const char *text = phylonn_table_text(table, row, column);
        double value;
        const bool is_read = table_number(ctx, table, row, column, &value) == PHYLONN_OK;
        if (is_read ? !isnan(value) : text && is_digit(*text)) return false;
        if (text) has_word = true;
    }
    return has_word;
}

static phylonn_status find_parameters(phylonn_context *ctx, const phylonn_table *table,
                                      const char *list, phylonn_model *model, truth_reader *truth)
{
    for (int64_t column = 0; !list && column < table->column_count; column++) {
        const char *name = table->columns[column].name; /* R's row names have none */
        if (*name && !is_reserved_column(name) && !same_word(name, "name") &&
            !holds_only_words(ctx, table, column))
            RETURN_IF_FAILED(add_parameter(ctx, table, table_heading(table, column), model, truth));
    }
    while (list) {
        char name[LIST_ITEM_SIZE];
        list = options_next_item(list, name);
        RETURN_IF_FAILED(add_parameter(ctx, table, name, model, truth));
    }
    if (truth->parameter_count > 0) return PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_FORMAT,
        "%s: no column holds a parameter; the table needs a column of true values for each one",
        table_origin(table));
}

/* Decides the unit of a parameter that no list names. It fails sooner than guess, because a rate
 * that is taken for a plain number would be wrong in any other unit of time. */
static phylonn_status settle_unit(phylonn_context *ctx, quantity *parameter, bool rates_are_listed)
{
    bool is_parameter;
    const quantity *known = builtin_quantity_named(parameter->name, &is_parameter);
    /* A trend's name says nothing, since alpha names shapes as often as trends. */
    if (known && is_parameter && known->kind != KIND_TREND) {
        if (unit_factor(known->kind, 2) == 1) return PHYLONN_OK;
        parameter->kind = KIND_NET_RATE;
        if (!rates_are_listed) return PHYLONN_OK;
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "%s is the name of a rate; list it in the option rates, or rename its column",
            parameter->name);
    }
    if (rates_are_listed) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "is %s per unit of time? List all the parameters that are rates in the option "
                    "rates, or set it to none",
                    parameter->name);
}

phylonn_status truth_open(phylonn_context *ctx, const phylonn_table *table,
                          const phylonn_truth_options *given, phylonn_model **out, tree_kind *kind,
                          truth_reader *truth)
{
    phylonn_truth_options options;
    int chosen;
    RETURN_IF_FAILED(truth_options_import(ctx, given, &options));
    RETURN_IF_FAILED(options_choose(ctx, "tree", options.tree, tree_kind_names, &chosen));
    *kind = (tree_kind)chosen;
    truth->tolerance = options.tolerance;
    RETURN_IF_FAILED(own_model_begin(ctx, options.model, out));
    phylonn_model *model = *out;
    RETURN_IF_FAILED(find_parameters(ctx, table, options.parameters, model, truth));
    RETURN_IF_FAILED(own_model_set_units(ctx, model, options.rates, options.durations));
    for (int i = 0; i < model->parameter_count; i++)
        if (model->quantities[i].kind == KIND_NUMBER)
            RETURN_IF_FAILED(settle_unit(ctx, &model->quantities[i], options.rates != NULL));
    int64_t *species = &truth->columns[truth->parameter_count];
    RETURN_IF_FAILED(species_column(ctx, table, species));
    const int64_t value_columns = truth->parameter_count + (*species >= 0 ? 1 : 0);
    return keyed_table_open(ctx, table, truth->columns, value_columns, true, &truth->keyed);
}

phylonn_status truth_fits_tree(phylonn_context *ctx, const phylonn_table *table, int64_t row,
                               int64_t tips)
{
    int64_t column, stated;
    RETURN_IF_FAILED(table_column_named(ctx, table, "tips", &column));
    RETURN_IF_FAILED(table_count(ctx, table, row, column, &stated));
    if (stated == 0 || tips <= 0 || stated == tips) return PHYLONN_OK;
    ctx_set_message(ctx,
                    "this row is for a tree of %lld tips, but its tree has %lld; if the trees were "
                    "reordered or subset, remove the `tree` column to match rows in order, and "
                    "otherwise remove the `tips` column",
                    (long long)stated, (long long)tips);
    return table_blame_row(ctx, table, row);
}

phylonn_status truth_of_tree(phylonn_context *ctx, const truth_reader *truth,
                             const phylonn_tree *tree, double *parameters, int64_t *species)
{
    const phylonn_table *table = truth->keyed.table;
    int64_t row;
    const tree_identity identity = {tree->file, tree->position, phylonn_tree_name(tree)};
    RETURN_IF_FAILED(keyed_table_find(ctx, &truth->keyed, identity, &row));
    RETURN_IF_FAILED(truth_fits_tree(ctx, table, row, tree->tips));
    for (int64_t i = 0; i < truth->parameter_count; i++) {
        if (table_number(ctx, table, row, truth->columns[i], &parameters[i]) != PHYLONN_OK)
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "%s; if that column is not a parameter, list those that are in the "
                            "option parameters",
                            ctx->message);
        if (fabs(parameters[i]) <= 1e30) continue;
        ctx_set_message(ctx, "%s needs a finite value", table_heading(table, truth->columns[i]));
        return table_blame_row(ctx, table, row);
    }
    RETURN_IF_FAILED(table_count(ctx, table, row, truth->columns[truth->parameter_count], species));
    if (*species <= INT32_MAX) return PHYLONN_OK;
    ctx_set_message(ctx, "the number of species is over the limit of %d", INT32_MAX);
    return table_blame_row(ctx, table, row);
}

phylonn_status truth_begin(phylonn_context *ctx, const phylonn_model *model, phylonn_table **truth)
{
    enum { FIXED = 4 };
    table_column columns[FIXED + MAX_PARAMETERS] = {{"tree", PHYLONN_INTEGER},
                                                    {"model", PHYLONN_TEXT},
                                                    {"tips", PHYLONN_INTEGER},
                                                    {"species", PHYLONN_INTEGER}};
    for (int i = 0; i < model->parameter_count; i++)
        columns[FIXED + i] = (table_column){model->quantities[i].name, PHYLONN_REAL};
    return table_reuse(ctx, columns, FIXED + model->parameter_count, truth);
}

void truth_add(phylonn_context *ctx, phylonn_table *truth, const phylonn_model *model,
               int64_t position, int64_t tips, int64_t species, const double *parameters)
{
    table_add_integer(ctx, truth, position);
    table_add_text(ctx, truth, model->name);
    table_add_integer(ctx, truth, tips);
    table_add_integer(ctx, truth, species);
    for (int i = 0; i < model->parameter_count; i++) table_add_real(ctx, truth, parameters[i]);
}
