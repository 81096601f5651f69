#include "figure/plot/result_table.h"

#include "table/cell.h"
#include "table/table_format.h"

#include <math.h>
#include <string.h>

enum { ROWS_BETWEEN_POLLS = 1 << 14 };

/* No axis can be laid out around numbers beyond this, or nearer to 0 than its inverse. */
#define LARGEST_DRAWN 1e100

static const char *const column_names[COLUMNS] = {
    [TIPS] = "tips",
    [SPECIES] = "species",
    [CROWN_AGE] = "crown_age",
    [ESTIMATE] = "estimate",
    [LOWER] = "lower",
    [UPPER] = "upper",
    [PROBABILITY] = "probability",
    [TIMING_P] = "adequacy_timing",
    [SHAPE_P] = "adequacy_shape",
    [STATISTIC] = "statistic",
    [P_VALUE] = "p_value",
    [CRITICAL] = "critical",
    [POWER] = "power",
    [MEAN] = "mean",
    [MEDIAN] = "median",
    [REPLICATE_COUNT] = "replicates",
    [REFUSED_COUNT] = "refused",
    [FILE_NAME] = "file",
    [TREE_NUMBER] = "tree",
    [TREE_NAME] = "name",
    [MODEL] = "model",
    [METHOD] = "method",
    [PARAMETER] = "parameter",
    [STATUS] = "status",
    [UNIT] = "unit",
    [BRANCH] = "branch",
    [BIAS] = "bias",
    [REPLICATE] = "replicate",
};

phylonn_status result_table_open(phylonn_context *ctx, const phylonn_table *table,
                                 result_table *from)
{
    from->ctx = ctx;
    from->table = table;
    for (int i = 0; i < COLUMNS; i++)
        RETURN_IF_FAILED(table_column_named(ctx, table, column_names[i], &from->places[i]));
    return PHYLONN_OK;
}

bool has_column(const result_table *from, int column)
{
    return from->places[column] >= 0;
}

const char *result_text(const result_table *from, int64_t row, int column)
{
    const char *text = phylonn_table_text(from->table, row, from->places[column]);
    /* A file has an apostrophe before any text that a spreadsheet would run as a formula. */
    if (text && from->table->path && text[0] == '\'' && text[1] && strchr(FORMULA_SIGNS, text[1]))
        text++;
    return text && *text ? text : NULL;
}

phylonn_status result_number(const result_table *from, int64_t row, int column, double *out)
{
    const char *text = result_text(from, row, column);
    *out = -INFINITY; /* Results may hold this, although the tables that users type may not. */
    if (text && same_word(text, "-Inf")) return PHYLONN_OK;
    RETURN_IF_FAILED(table_number(from->ctx, from->table, row, from->places[column], out));
    if (fabs(*out) > LARGEST_DRAWN) *out = copysign(INFINITY, *out);
    if (fabs(*out) < 1 / LARGEST_DRAWN) *out = 0;
    return PHYLONN_OK;
}

phylonn_status recognise_result(const result_table *from, result_kind *kind)
{
    const char *origin = table_origin(from->table);
    if (has_column(from, REPLICATE))
        return ctx_fail(from->ctx, PHYLONN_ERR_FORMAT,
                        "%s holds replicates. Plot the results that they belong to, and give this "
                        "table as the option replicates",
                        origin);
    const bool has_estimates = has_column(from, PARAMETER) && has_column(from, ESTIMATE);
    const bool has_tests = has_column(from, STATISTIC) && has_column(from, P_VALUE);
    const bool has_probabilities = has_column(from, PROBABILITY) && !has_column(from, PARAMETER);
    if (!has_column(from, MODEL) || !has_column(from, STATUS) ||
        !(has_estimates || has_tests || has_probabilities))
        return ctx_fail(from->ctx, PHYLONN_ERR_FORMAT,
                        "%s does not have the columns of a result of estimate, compare, bootstrap "
                        "or lrtest, and only those can be plotted",
                        origin);
    if (has_estimates)
        *kind = has_column(from, BIAS) ? OF_BOOTSTRAP : OF_ESTIMATE;
    else
        *kind = has_tests ? OF_LRTEST : OF_COMPARE;
    return PHYLONN_OK;
}

phylonn_status read_tree_source(const result_table *from, int64_t row, tree_key *key)
{
    if (row % ROWS_BETWEEN_POLLS == 0) RETURN_IF_FAILED(ctx_poll(from->ctx));
    *key = (tree_key){result_text(from, row, FILE_NAME), result_text(from, row, TREE_NAME),
                      .number = 0};
    return table_count(from->ctx, from->table, row, from->places[TREE_NUMBER], &key->number);
}

int compare_sources(const tree_key *a, const tree_key *b)
{
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    const int by_file = strcmp(a->file ? a->file : "", b->file ? b->file : "");
    return by_file ? by_file : strcmp(a->name ? a->name : "", b->name ? b->name : "");
}

phylonn_status read_tree_key(const result_table *from, int64_t row, tree_key *key)
{
    RETURN_IF_FAILED(read_tree_source(from, row, key));
    for (int i = 0; i < TREE_FACTS; i++) {
        RETURN_IF_FAILED(result_number(from, row, i, &key->facts[i]));
        if (isnan(key->facts[i])) key->facts[i] = 0;
    }
    return PHYLONN_OK;
}

phylonn_status read_plot_row(const result_table *from, int64_t row, plot_row *out)
{
    *out = (plot_row){.is_present = true};
    for (int i = 0; i < ROW_NUMBERS; i++)
        RETURN_IF_FAILED(result_number(from, row, i, &out->numbers[i]));
    const char *status = result_text(from, row, STATUS);
    while (out->status < STATUS_FAILED && !same_text(status, status_name(out->status)))
        out->status++;
    if (same_text(status, status_name(out->status))) return PHYLONN_OK;
    ctx_set_message(from->ctx, "'%.60s' is not a status that phylonn gives", status ? status : "");
    return table_blame_row(from->ctx, from->table, row);
}
