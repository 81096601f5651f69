#include "analysis/stream.h"
#include "core/options.h"

static const phylonn_check_options defaults = {.tolerance = DEFAULT_TOLERANCE};

static const table_column columns[] = {
    {"file", PHYLONN_TEXT},         {"tree", PHYLONN_INTEGER},
    {"tips", PHYLONN_INTEGER},      {"crown_age", PHYLONN_REAL},
    {"total_length", PHYLONN_REAL}, {"status", PHYLONN_TEXT},
    {"note", PHYLONN_TEXT},         NAME_COLUMN,
};

void phylonn_check_options_init(phylonn_check_options *options, size_t size)
{
    options_init(options, size, &defaults, sizeof defaults);
}

static phylonn_status add_rows(phylonn_context *ctx, UNUSED const void *shared,
                               UNUSED void *scratch, const stream_entry *entries, int64_t count,
                               stream_rows *out)
{
    phylonn_table *rows = out->rows;

    for (const stream_entry *entry = entries; entry < entries + count; entry++) {
        stream_begin_row(ctx, rows, entry);
        table_add_integer(ctx, rows, entry->dated.tips);
        table_add_real(ctx, rows, entry->dated.crown_age);
        table_add_real(ctx, rows, entry->dated.total_length);
        table_add_text(ctx, rows, tree_status_names[entry->dated.status]);
        table_add_text(ctx, rows, text_string(&entry->dated.note));
        stream_end_row(ctx, rows, entry);
    }
    return PHYLONN_OK;
}

phylonn_status phylonn_check_stream(phylonn_context *ctx, phylonn_reader *reader,
                                    const phylonn_check_options *options, phylonn_table_sink sink,
                                    void *user)
{
    if (!ctx || !reader || !sink) return ctx_null_argument(ctx, __func__);
    phylonn_check_options own;
    RETURN_IF_FAILED(options_import(ctx, &own, options, &defaults, sizeof own));
    tree_analysis analysis = {
        .stage = "checking",
        .columns = columns,
        .column_count = COUNT_OF(columns),
        .required = {.tolerance = own.tolerance, .min_tips = MIN_TIPS_FOR_RATES},
        .analyse = add_rows};
    return stream_trees(ctx, reader, &analysis, sink, user);
}

DEFINE_COLLECTING_CALL(check)
