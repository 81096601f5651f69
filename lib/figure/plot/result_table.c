#include "figure/plot/result_table.h"

#include "figure/tree_drawing.h"
#include "table/cell.h"
#include "table/table_format.h"
#include "tree/tip_names.h"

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
    [DEPENDENT] = "dependent",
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
    [NOTE] = "note",
    [TREE_TIPS] = "tree_tips",
    [CLADE_TIPS] = "tips",
    [NODE] = "node",
    [PARENT] = "parent",
    [AGE] = "age",
    [LENGTH] = "length",
    [LAMBDA] = "lambda",
    [DIFFER] = "differ",
    [SUPPORT] = "support",
    [RATIO] = "ratio",
    [JUMP_RATIO] = "jump_ratio",
    [TIP] = "tip",
    [TRAIT] = "trait",
    [STATE] = "state",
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

phylonn_status refuse_row(const result_table *from, int64_t row, const char *why)
{
    ctx_set_message(from->ctx, "%s", why);
    return table_blame_row(from->ctx, from->table, row);
}

phylonn_status read_branch_name(const result_table *from, int64_t row, phrase *out)
{
    const char *text = result_text(from, row, BRANCH);
    double tips;
    RETURN_IF_FAILED(result_number(from, row, CLADE_TIPS, &tips));
    if (text && tips == 1) {
        *out = readable_name(text);
        return PHYLONN_OK;
    }
    name_list list = {0};
    const bool has_names = text && text[strspn(text, ", \t\r\n")];
    phylonn_status status = name_list_parse(from->ctx, "branch", has_names ? text : NULL, &list);
    text_buffer words = {0};
    for (int64_t i = 0; status == PHYLONN_OK && i < list.count; i++)
        text_printf(from->ctx, &words, "%s%s", i ? " and " : "", list.names[i]);
    *out = readable_name(text_string(&words));
    if (status == PHYLONN_OK) status = text_status(from->ctx, &words);
    text_release(&words);
    text_release(&list.text);
    mem_free((const void *)list.names);
    return status;
}

/* A table of `shifts` or `traits`, and the columns that it cannot be drawn without. */
typedef struct lineage_table {
    result_kind kind;
    const char *source;
    int mark;      /* No table before it in the list has this column. */
    int needed[7]; /* These end with a 0. */
} lineage_table;

static const lineage_table lineage_tables[] = {
    {OF_MODELS, "shifts with --rows models", MODEL, {STATUS, PARAMETER, ESTIMATE, PROBABILITY}},
    {OF_TIPS, "shifts with --rows tips", TIP, {STATUS, PARAMETER, ESTIMATE}},
    {OF_STATES, "traits with --rows states", ESTIMATE, {STATUS, STATE, PARAMETER}},
    {OF_NODES, "traits with --rows nodes", STATE, {STATUS, NODE, PARENT, AGE, PROBABILITY}},
    {OF_SHIFTS, "shifts with --rows shifts", DIFFER, {STATUS, BRANCH, RATIO}},
    {OF_BRANCHES,
     "shifts with --rows branches",
     BRANCH,
     {STATUS, NODE, PARENT, AGE, LENGTH, LAMBDA}}};

static phylonn_status recognise_lineages(result_table *from, result_kind *kind)
{
    const char *origin = table_origin(from->table);
    from->places[TIPS] = from->places[TREE_TIPS];
    for (int64_t i = 0; i < COUNT_OF(lineage_tables); i++) {
        const lineage_table *table = &lineage_tables[i];
        if (!has_column(from, table->mark)) continue;
        *kind = table->kind;
        for (const int *column = table->needed; *column; column++)
            if (!has_column(from, *column))
                return ctx_fail(
                    from->ctx, PHYLONN_ERR_FORMAT,
                    "%s cannot be drawn without the column %s. Run %s, and keep all its "
                    "columns",
                    origin, column_names[*column], table->source);
        return PHYLONN_OK;
    }
    return ctx_fail(from->ctx, PHYLONN_ERR_FORMAT,
                    "%s lacks the columns that a figure needs. For a tree, run shifts with --rows "
                    "branches or traits with --rows nodes, and keep all the columns",
                    origin);
}

phylonn_status recognise_result(result_table *from, result_kind *kind)
{
    const char *origin = table_origin(from->table);
    if (has_column(from, REPLICATE))
        return ctx_fail(from->ctx, PHYLONN_ERR_FORMAT,
                        "%s holds replicates. Plot the results that they belong to, and give this "
                        "table as the option replicates",
                        origin);
    const bool has_lineages = has_column(from, NODE) || has_column(from, TIP) ||
                              has_column(from, STATE) || has_column(from, DIFFER);
    if (has_column(from, TREE_TIPS) || (has_lineages && !has_column(from, MODEL)))
        return recognise_lineages(from, kind);
    const bool has_estimates = has_column(from, PARAMETER) && has_column(from, ESTIMATE);
    const bool has_tests = has_column(from, STATISTIC) && has_column(from, P_VALUE);
    const bool has_probabilities = has_column(from, PROBABILITY) && !has_column(from, PARAMETER);
    if (!has_column(from, MODEL) || !has_column(from, STATUS) ||
        !(has_estimates || has_tests || has_probabilities))
        return ctx_fail(from->ctx, PHYLONN_ERR_FORMAT,
                        "%s does not have the columns of a result of estimate, compare, shifts, "
                        "traits, bootstrap or lrtest, and only those can be plotted",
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
