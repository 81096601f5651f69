#include "table/table.h"

#include "core/memory.h"
#include "core/metadata.h"

#include <math.h>
#include <string.h>

phylonn_status table_create(phylonn_context *ctx, const table_column *columns, int64_t count,
                            phylonn_table **out)
{
    *out = NULL;
    phylonn_table *table = mem_zeroed(ctx, 1, sizeof *table);
    if (!table) return PHYLONN_ERR_MEMORY;
    table->column_count = count;
    table->columns = mem_copy(ctx, columns, (size_t)count * sizeof *columns);
    for (int64_t i = 0; i < count; i++)
        text_append(ctx, &table->names, columns[i].name, (int64_t)strlen(columns[i].name) + 1);
    const phylonn_status status =
        table->columns ? text_status(ctx, &table->names) : PHYLONN_ERR_MEMORY;
    const char *name = text_string(&table->names);
    for (int64_t i = 0; status == PHYLONN_OK && i < count; i++) {
        table->columns[i].name = name;
        name += strlen(name) + 1;
    }
    return table_deliver(ctx, status, table, out);
}

phylonn_status table_reuse(phylonn_context *ctx, const table_column *columns, int64_t count,
                           phylonn_table **table)
{
    if (!*table) return table_create(ctx, columns, count, table);
    (*table)->cell_count = 0;
    text_truncate(&(*table)->pool, 0);
    return PHYLONN_OK;
}

void phylonn_table_free(phylonn_table *table)
{
    if (!table) return;
    mem_free(table->columns);
    mem_free(table->cells);
    mem_free(table->path);
    mem_free(table->headings);
    mem_free(table->lines);
    text_release(&table->names);
    text_release(&table->pool);
    mem_free(table);
}

static void add_cell(phylonn_context *ctx, phylonn_table *table, table_cell cell)
{
    if (MEM_RESERVE(ctx, table->cells, table->cell_count + 1) != PHYLONN_OK) table->failed = true;
    if (!table->failed) table->cells[table->cell_count++] = cell;
}

void table_add_integer(phylonn_context *ctx, phylonn_table *table, int64_t value)
{
    add_cell(ctx, table, (table_cell){.integer = value});
}

void table_add_real(phylonn_context *ctx, phylonn_table *table, double value)
{
    add_cell(ctx, table, (table_cell){.real = value});
}

void table_add_text(phylonn_context *ctx, phylonn_table *table, const char *value)
{
    table_add_integer(ctx, table, value ? table->pool.length : -1);
    if (value) text_append(ctx, &table->pool, value, (int64_t)strlen(value) + 1);
}

phylonn_status table_status(phylonn_context *ctx, const phylonn_table *table)
{
    return table->failed ? ctx_out_of_memory(ctx) : text_status(ctx, &table->pool);
}

phylonn_status table_deliver(phylonn_context *ctx, phylonn_status status, phylonn_table *table,
                             phylonn_table **out)
{
    if (status == PHYLONN_OK) status = table_status(ctx, table);
    if (status == PHYLONN_OK)
        *out = table;
    else
        phylonn_table_free(table);
    return status;
}

phylonn_status table_collect(void *collector, const phylonn_table *rows)
{
    table_collector *into = collector;
    if (!into->all)
        RETURN_IF_FAILED(table_create(into->ctx, rows->columns, rows->column_count, &into->all));
    int64_t shift = into->all->pool.length;
    text_append(into->ctx, &into->all->pool, rows->pool.data, rows->pool.length);
    for (int64_t i = 0; i < rows->cell_count; i++) {
        table_cell cell = rows->cells[i];
        if (rows->columns[i % rows->column_count].type == PHYLONN_TEXT && cell.integer >= 0)
            cell.integer += shift;
        add_cell(into->ctx, into->all, cell);
    }
    return table_status(into->ctx, into->all);
}

phylonn_status table_emit(phylonn_context *ctx, phylonn_table_sink sink, void *user,
                          const phylonn_table *rows)
{
    ctx->message[0] = '\0';
    phylonn_status status = sink(user, rows);
    if (status != PHYLONN_OK && !ctx->message[0])
        ctx_set_message(ctx, "the function that receives the rows stopped the call");
    return status;
}

phylonn_status table_send(phylonn_context *ctx, phylonn_status status, phylonn_table *rows,
                          phylonn_table_sink sink, void *user)
{
    if (status == PHYLONN_OK) status = table_status(ctx, rows);
    if (status == PHYLONN_OK) status = table_emit(ctx, sink, user, rows);
    phylonn_table_free(rows);
    return status;
}

phylonn_status table_emit_columns(phylonn_context *ctx, phylonn_table_sink sink, void *user,
                                  const table_column *columns, int64_t count)
{
    phylonn_table *empty;
    RETURN_IF_FAILED(table_create(ctx, columns, count, &empty));
    return table_send(ctx, PHYLONN_OK, empty, sink, user);
}

phylonn_status metadata_table(phylonn_context *ctx, json_t *metadata, const char *omitted,
                              phylonn_table **out)
{
    static const table_column columns[] = {{"property", PHYLONN_TEXT}, {"value", PHYLONN_TEXT}};
    phylonn_table *table;
    RETURN_IF_FAILED(table_create(ctx, columns, COUNT_OF(columns), &table));
    for (void *at = json_object_iter(metadata); at; at = json_object_iter_next(metadata, at)) {
        if (omitted && strcmp(json_object_iter_key(at), omitted) == 0) continue;
        table_add_text(ctx, table, json_object_iter_key(at));
        table_add_text(ctx, table, json_string_value(json_object_iter_value(at)));
    }
    return table_deliver(ctx, PHYLONN_OK, table, out);
}

int64_t phylonn_table_rows(const phylonn_table *table)
{
    return table && table->column_count ? table->cell_count / table->column_count : 0;
}

int64_t phylonn_table_columns(const phylonn_table *table)
{
    return table ? table->column_count : 0;
}

int64_t phylonn_table_find(const phylonn_table *table, const char *name)
{
    for (int64_t i = 0; table && name && i < table->column_count; i++)
        if (strcmp(table->columns[i].name, name) == 0) return i;
    return -1;
}

phylonn_type phylonn_table_type(const phylonn_table *table, int64_t column)
{
    bool exists = table && column >= 0 && column < table->column_count;
    return exists ? table->columns[column].type : PHYLONN_NO_COLUMN;
}

const char *phylonn_table_name(const phylonn_table *table, int64_t column)
{
    return phylonn_table_type(table, column) ? table->columns[column].name : NULL;
}

static const table_cell *find_cell(const phylonn_table *table, int64_t row, int64_t column,
                                   phylonn_type type)
{
    if (phylonn_table_type(table, column) != type || row < 0 || row >= phylonn_table_rows(table))
        return NULL;
    return &table->cells[row * table->column_count + column];
}

int64_t phylonn_table_integer(const phylonn_table *table, int64_t row, int64_t column)
{
    const table_cell *cell = find_cell(table, row, column, PHYLONN_INTEGER);
    return cell ? cell->integer : PHYLONN_MISSING_INTEGER;
}

double phylonn_table_real(const phylonn_table *table, int64_t row, int64_t column)
{
    const table_cell *cell = find_cell(table, row, column, PHYLONN_REAL);
    if (cell) return cell->real;
    int64_t integer = phylonn_table_integer(table, row, column);
    return integer == PHYLONN_MISSING_INTEGER ? (double)NAN : (double)integer;
}

const char *phylonn_table_text(const phylonn_table *table, int64_t row, int64_t column)
{
    const table_cell *cell = find_cell(table, row, column, PHYLONN_TEXT);
    return cell && cell->integer >= 0 ? table->pool.data + cell->integer : NULL;
}
