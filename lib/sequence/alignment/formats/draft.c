#include "sequence/alignment/formats/draft.h"

#include "core/memory.h"

#include <stdio.h>
#include <stdlib.h>

void draft_release(alignment_draft *draft)
{
    for (int64_t i = 0; i < draft->count; i++) text_release(&draft->rows[i].residues);
    mem_free(draft->rows);
    text_release(&draft->names);
    *draft = (alignment_draft){0};
}

void blame_line(phylonn_context *ctx, int64_t line)
{
    char place[32];
    snprintf(place, sizeof place, "line %lld", (long long)line);
    if (line > 0) ctx_prefix_message(ctx, place);
}

phylonn_status draft_begin_row(phylonn_context *ctx, alignment_draft *draft, const char *name,
                               const char *end, int64_t line)
{
    const long long number = draft->count + 1;
    RETURN_IF_FAILED(alignment_require_size(ctx, number, 0));
    while (name < end && is_blank(*name)) name++;
    while (name < end && is_blank(end[-1])) end--;
    if (name == end) return fail_at_line(ctx, line, "sequence %lld has no name", number);
    if (end - name > MAX_NAME_BYTES) {
        ctx_set_message(ctx, "the name of sequence %lld passes the limit of %d bytes", number,
                        MAX_NAME_BYTES);
        blame_line(ctx, line);
        return PHYLONN_ERR_LIMIT;
    }
    for (const char *at = name; at < end; at++)
        if ((unsigned char)*at < ' ' && *at != '\t')
            return fail_at_line(ctx, line, "the name of sequence %lld has a control character",
                                number);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, draft->rows, number));
    draft->rows[draft->count++] = (draft_row){.name = draft->names.length, .line = line};
    text_append(ctx, &draft->names, name, end - name);
    text_append(ctx, &draft->names, "", 1);
    return text_status(ctx, &draft->names);
}

static char loose_letter(char c)
{
    return (char)(c == '_' ? ' ' : upper_case(c));
}

static bool is_name_of(const alignment_draft *draft, int64_t row, const char *name, const char *end,
                       bool is_loose)
{
    const char *own = draft_name(draft, row);
    for (; name < end; name++, own++)
        if (is_loose ? loose_letter(*name) != loose_letter(*own) : *name != *own) return false;
    return *own == '\0';
}

phylonn_status draft_take_name(phylonn_context *ctx, alignment_draft *draft, block_order *order,
                               const char *name, const char *end, int64_t line, int64_t *row)
{
    if (!order->count && draft->count > 1 && is_name_of(draft, 0, name, end, order->is_loose))
        order->count = draft->count;
    *row = order->count ? order->names % order->count : order->names;
    order->names++;
    if (*row == draft->count) return draft_begin_row(ctx, draft, name, end, line);
    if (is_name_of(draft, *row, name, end, order->is_loose)) return PHYLONN_OK;
    return fail_at_line(ctx, line,
                        "expected more of sequence '%.200s', not '%.*s'; each block must list the "
                        "%lld sequences in the same order, and their names must differ",
                        draft_name(draft, *row), (int)MIN(end - name, 200), name,
                        (long long)order->count);
}

static phylonn_status refuse_character(phylonn_context *ctx, const alignment_draft *draft,
                                       int64_t row, const char *at, int64_t line)
{
    char shown[16];
    int length = utf8_length((const unsigned char *)at);
    if (length > 1 || (*at > ' ' && *at <= '~'))
        snprintf(shown, sizeof shown, "'%.*s'", MAX(length, 1), at);
    else
        snprintf(shown, sizeof shown, "the byte 0x%02X", (unsigned char)*at);
    return fail_at_line(
        ctx, line,
        "sequence '%.200s' has %s at site %lld, which is not a nucleotide or an amino acid",
        draft_name(draft, row), shown, (long long)draft_length(draft, row) + 1);
}

/* Returns what a character stands for at the next site of a row, or 0 for a match that has nothing
 * to repeat. */
static char translate(const alignment_draft *draft, int64_t row, char symbol)
{
    const declared_symbols *declared = &draft->symbols;
    const int64_t site = draft_length(draft, row);
    if (symbol == '.' && draft->dots != DOTS_UNKNOWN) return symbol;
    if (symbol == declared->match)
        return (char)(site < draft_length(draft, 0) ? draft_residues(draft, 0)[site] : '\0');
    return (char)(symbol == declared->gap ? '-' : symbol == declared->missing ? '?' : symbol);
}

phylonn_status draft_extend(phylonn_context *ctx, alignment_draft *draft, int64_t row,
                            const char *start, const char *end, int64_t line)
{
    text_buffer *to = &draft->rows[row].residues;
    const int64_t before = to->length;
    RETURN_IF_FAILED(ctx_poll(ctx));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, to->data, before + (end - start) + 1));
    const bool has_symbols = draft->symbols.gap || draft->symbols.missing || draft->symbols.match;
    for (const char *at = start; at < end; at++) {
        char residue = upper_case(*at);
        if (has_symbols) residue = translate(draft, row, residue);
        if (!is_residue(residue)) {
            if (!residue)
                return fail_at_line(ctx, line,
                                    "sequence '%.200s' has the match character at site %lld, where "
                                    "the first sequence gives no residue",
                                    draft_name(draft, row), (long long)to->length + 1);
            if (!is_blank(*at)) return refuse_character(ctx, draft, row, at, line);
            continue;
        }
        if (!draft->first_not_dna.letter && is_only_in_protein(residue))
            draft->first_not_dna = (draft_letter){row, to->length, line, *at};
        to->data[to->length++] = residue;
    }
    to->data[to->length] = '\0';
    draft->residues += to->length - before;
    return alignment_require_size(ctx, 1, draft->residues);
}

phylonn_status draft_extend_within(phylonn_context *ctx, alignment_draft *draft, int64_t row,
                                   const char *start, const char *end, int64_t line, int64_t sites)
{
    const int64_t before = draft_length(draft, row);
    int64_t after = before;
    for (const char *at = start; at < end; at++) {
        const bool continues_character = (*at & 0xC0) == 0x80; /* in UTF-8 */
        if (!is_blank(*at) && !continues_character) after++;
    }
    if (after <= sites || before == 0) return draft_extend(ctx, draft, row, start, end, line);
    return fail_at_line(ctx, line,
                        "sequence '%.200s' has %lld sites before this line and %lld with it, but "
                        "the file declares %lld",
                        draft_name(draft, row), (long long)before, (long long)after,
                        (long long)sites);
}

phylonn_status draft_require_shape(phylonn_context *ctx, const alignment_draft *draft,
                                   int64_t count, int64_t sites)
{
    for (int64_t i = 0; sites && i < draft->count; i++)
        if (draft_length(draft, i) != sites)
            return fail_at_line(ctx, draft->rows[i].line,
                                "sequence '%.200s' has %lld sites, but the file declares %lld",
                                draft_name(draft, i), (long long)draft_length(draft, i),
                                (long long)sites);
    if (!count || draft->count == count) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the file declares %lld sequences, but has %lld",
                    (long long)count, (long long)draft->count);
}

typedef struct named_row {
    const char *name;
    int64_t row;
} named_row;

static int compare_rows(const void *left, const void *right)
{
    const named_row *a = left, *b = right;
    const int order = strcmp(a->name, b->name);
    return order ? order : (a->row > b->row) - (a->row < b->row);
}

phylonn_status draft_find_namesakes(phylonn_context *ctx, const alignment_draft *draft,
                                    int64_t pair[2])
{
    pair[0] = pair[1] = 0;
    named_row *sorted = mem_alloc(ctx, draft->count, sizeof *sorted);
    if (!sorted) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < draft->count; i++) sorted[i] = (named_row){draft_name(draft, i), i};
    qsort(sorted, (size_t)draft->count, sizeof *sorted, compare_rows);
    for (int64_t i = 1; i < draft->count && !pair[1]; i++) {
        if (strcmp(sorted[i - 1].name, sorted[i].name) != 0) continue;
        pair[0] = sorted[i - 1].row;
        pair[1] = sorted[i].row;
    }
    mem_free(sorted);
    return PHYLONN_OK;
}
