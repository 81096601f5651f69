/* Whole columns in and out, for languages in which a call for each cell is slow. */
#include "table/table.h"

#include "core/memory.h"

static phylonn_status create_table(phylonn_context *ctx, int64_t count, const char *const *names,
                                   const phylonn_type *types, const void *const *values,
                                   phylonn_table **table)
{
    for (int64_t i = 0; i < count; i++)
        if (!names[i] || !values[i] || types[i] < PHYLONN_INTEGER || types[i] > PHYLONN_TEXT)
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "column %lld lacks a name, a type or values",
                            (long long)i + 1);
    table_column *columns = mem_alloc(ctx, count, sizeof *columns);
    if (!columns) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < count; i++) columns[i] = (table_column){names[i], types[i]};
    phylonn_status status = table_create(ctx, columns, count, table);
    mem_free(columns);
    return status;
}

phylonn_status phylonn_table_from_columns(phylonn_context *ctx, int64_t rows, int64_t columns,
                                          const char *const *names, const phylonn_type *types,
                                          const void *const *values, phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !names || !types || !values || !out) return ctx_null_argument(ctx, __func__);
    if (rows < 0 || columns < 1)
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "a table needs at least one column, and its number of rows cannot be negative");
    phylonn_table *table;
    RETURN_IF_FAILED(create_table(ctx, columns, names, types, values, &table));
    for (int64_t row = 0; row < rows && !table->failed; row++) {
        for (int64_t i = 0; i < columns; i++) {
            if (types[i] == PHYLONN_INTEGER)
                table_add_integer(ctx, table, ((const int64_t *)values[i])[row]);
            else if (types[i] == PHYLONN_REAL)
                table_add_real(ctx, table, ((const double *)values[i])[row]);
            else
                table_add_text(ctx, table, ((const char *const *)values[i])[row]);
        }
    }
    return table_deliver(ctx, PHYLONN_OK, table, out);
}

void phylonn_table_copy_column(const phylonn_table *table, int64_t column, void *values)
{
    phylonn_type type = values ? phylonn_table_type(table, column) : PHYLONN_NO_COLUMN;
    for (int64_t row = 0, rows = type ? phylonn_table_rows(table) : 0; row < rows; row++) {
        table_cell cell = table->cells[row * table->column_count + column];
        if (type == PHYLONN_INTEGER)
            ((int64_t *)values)[row] = cell.integer;
        else if (type == PHYLONN_REAL)
            ((double *)values)[row] = cell.real;
        else
            ((const char **)values)[row] =
                cell.integer < 0 ? NULL : table->pool.data + cell.integer;
    }
}

phylonn_status phylonn_table_append(phylonn_context *ctx, phylonn_table **all,
                                    const phylonn_table *rows)
{
    if (!ctx || !all || !rows) return ctx_null_argument(ctx, __func__);
    bool fits =
        !*all || (*all != rows && !(*all)->path && (*all)->column_count == rows->column_count);
    for (int64_t i = 0; fits && *all && i < rows->column_count; i++)
        fits = (*all)->columns[i].type == rows->columns[i].type &&
               strcmp((*all)->columns[i].name, rows->columns[i].name) == 0;
    if (!fits)
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "rows can be added only to a table that was gathered from rows with the same columns");
    table_collector into = {ctx, *all};
    phylonn_status status = table_collect(&into, rows);
    *all = into.all;
    return status;
}
