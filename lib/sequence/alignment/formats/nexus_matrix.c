/* Reads the MATRIX command of a NEXUS file. */
#include "sequence/alignment/formats/nexus.h"

/* The code for a set such as {AG} or (A,G), or '?' if there is none. */
static char code_of_set(const alignment_draft *draft, const char *start, const char *end)
{
    uint32_t states = 0;
    for (const char *at = start; at < end; at++) {
        if (is_blank(*at) || *at == ',' || *at == '/') continue;
        const char member = upper_case(*at);
        const uint32_t own = residue_states(
            draft->letters, (char)(member == 'U' && draft->letters == DNA ? 'T' : member));
        states |= own ? own : UINT32_MAX;
    }
    for (int code = 'A'; draft->has_alphabet && states && code <= 'Z'; code++)
        if (residue_states(draft->letters, (char)code) == states) return (char)code;
    return '?';
}

/* Take what stands for one site. Whatever is wrong with it is left for the draft to refuse. */
static char take_residue(scanner *text, const alignment_draft *draft)
{
    const char *at = text->at++;
    if (*at != '{' && *at != '(') return *at;
    const char *close = at + 1 + strcspn(at + 1, "{}();\r\n");
    if (*close != (*at == '{' ? '}' : ')')) return *at;
    text->at = close + 1;
    return code_of_set(draft, at + 1, close);
}

/* Put the residues of the rest of the line in `word`; or, since a line may hold several sequences,
 * only those up to a blank after `enough`. */
static phylonn_status take_line(phylonn_context *ctx, scanner *text, const alignment_draft *draft,
                                int64_t enough)
{
    text_buffer *residues = &text->word;
    text_truncate(residues, 0);
    while (!strchr(";\r\n", *text->at) && !residues->failed) {
        if (*text->at == '[') {
            const char *end = skip_comment(text->at);
            if (!end) return fail_at_line(ctx, scanner_line(text), "this comment is never closed");
            text->at = end;
        } else if (is_blank(*text->at)) {
            if (residues->length == enough) break;
            text->at++;
        } else {
            const char residue = take_residue(text, draft);
            text_append(ctx, residues, &residue, 1);
        }
    }
    return text_status(ctx, residues);
}

static phylonn_status read_line(phylonn_context *ctx, scanner *text, const nexus_layout *layout,
                                alignment_draft *draft, int64_t row)
{
    const int64_t line = scanner_line(text);
    const bool may_share_line = !layout->is_interleaved && draft_length(draft, row) == 0;
    RETURN_IF_FAILED(take_line(ctx, text, draft, may_share_line ? layout->sites : -1));
    const char *residues = text_string(&text->word);
    return draft_extend_within(ctx, draft, row, residues, residues + text->word.length, line,
                               layout->sites);
}

static bool has_more(scanner *text)
{
    text->at = skip_filler(text->at);
    return *text->at && *text->at != ';';
}

static phylonn_status read_name(phylonn_context *ctx, scanner *text, const nexus_layout *layout,
                                block_order *order, alignment_draft *draft, int64_t *row)
{
    RETURN_IF_FAILED(scanner_take_word(ctx, text, ";"));
    const char *name = text_string(&text->word), *end = name + text->word.length;
    const int64_t line = scanner_line(text);
    if (layout->is_interleaved) return draft_take_name(ctx, draft, order, name, end, line, row);
    *row = draft->count;
    if (!layout->count || *row < layout->count) return draft_begin_row(ctx, draft, name, end, line);
    return fail_at_line(ctx, line, "'%.40s' follows the %lld sequences that are declared", name,
                        (long long)layout->count);
}

phylonn_status nexus_read_matrix(phylonn_context *ctx, scanner *text, const nexus_layout *layout,
                                 alignment_draft *draft)
{
    RETURN_IF_FAILED(draft_require_size(ctx, layout->count, layout->sites));
    block_order order = {.count = layout->count, .is_loose = true};
    while (has_more(text)) {
        int64_t row = 0;
        RETURN_IF_FAILED(read_name(ctx, text, layout, &order, draft, &row));
        do {
            RETURN_IF_FAILED(read_line(ctx, text, layout, draft, row));
        } while (!layout->is_interleaved && draft_length(draft, row) < layout->sites &&
                 has_more(text));
        if (draft_length(draft, row) > layout->sites) break;
    }
    if (!layout->count && *text->at != ';' && !has_more(text))
        return fail_at_line(ctx, scanner_line(text), "the matrix has no end; is it cut short?");
    return draft_require_shape(ctx, draft, layout->count, layout->sites);
}
