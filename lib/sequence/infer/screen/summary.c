/* Describes an alignment in one row, with the remarks that screening gives it. */
#include "sequence/alignment/patterns.h"
#include "sequence/infer/screen/screen.h"
#include "table/table.h"

phylonn_status phylonn_alignment_describe(phylonn_context *ctx, const phylonn_alignment *alignment,
                                          phylonn_table **out)
{
    static const table_column columns[] = {
        {"sequences", PHYLONN_INTEGER}, {"sites", PHYLONN_INTEGER},
        {"alphabet", PHYLONN_TEXT},     {"gaps", PHYLONN_REAL},
        {"ambiguous", PHYLONN_REAL},    {"identical", PHYLONN_INTEGER}};
    if (out) *out = NULL;
    if (!ctx || !alignment || !out) return ctx_null_argument(ctx, __func__);
    RETURN_IF_FAILED(alignment_inspect(ctx, alignment));
    int64_t counts[256] = {0}, copies;
    for (int64_t i = 0; i < alignment->count; i++) {
        RETURN_IF_FAILED(ctx_poll(ctx));
        for (const char *at = alignment_row(alignment, i); *at; at++) counts[(unsigned char)*at]++;
    }
    const int64_t cells = alignment->count * alignment->sites;
    int64_t ambiguous = cells - counts['-'];
    for (const char *state = state_letters[alignment->letters]; *state; state++)
        ambiguous -= counts[(unsigned char)*state];
    RETURN_IF_FAILED(count_repeated_sequences(ctx, alignment, &copies));

    phylonn_table *row;
    RETURN_IF_FAILED(table_create(ctx, columns, COUNT_OF(columns), &row));
    table_add_integer(ctx, row, alignment->count);
    table_add_integer(ctx, row, alignment->sites);
    table_add_text(ctx, row, alphabet_names[alignment->letters]);
    table_add_real(ctx, row, (double)counts['-'] / (double)cells);
    table_add_real(ctx, row, (double)ambiguous / (double)cells);
    table_add_integer(ctx, row, copies);
    return table_deliver(ctx, PHYLONN_OK, row, out);
}
