/* What the readers ask of a line, and say about one. */
#include "sequence/alignment/formats/formats.h"

bool line_contains(const text_line *line, const char *phrase)
{
    return contains_word(line->first, line->end, phrase);
}

int64_t count_residues(const char *start, const char *end)
{
    int64_t count = 0;
    for (const char *at = start; at < end; at++) {
        if (is_blank(*at)) continue;
        if (!is_residue(*at)) return -1;
        count++;
    }
    return count;
}

bool looks_like_residues(const text_line *line)
{
    int64_t letters = 0;
    const char *at = line->first;
    for (; at < line->end && is_residue(*at); at++) letters += is_letter(*at);
    return letters > LONGEST_TITLE_WORD && skip_spaces(at) == line->end;
}

bool is_named_line(const text_line *line, const char *trailing)
{
    const char *residues = skip_spaces(word_end(line->first)), *end = word_end(residues);
    return residues < end && end + strspn(end, trailing) == line->end;
}

/* When the first name returns, a new block begins only if it stands further from the line above
 * than rows do. Otherwise two sequences have that name, as happens when names are cut short. */
static phylonn_status require_new_block(phylonn_context *ctx, const text_line *line,
                                        block_order *order, const alignment_draft *draft)
{
    const int64_t spacing = line->number - order->last_line;
    order->last_line = line->number;
    if (!order->count)
        order->row_spacing = order->names > 2 ? MIN(order->row_spacing, spacing) : spacing;
    if (order->names != order->count + 1 || !order->count || spacing > order->row_spacing)
        return PHYLONN_OK;
    int64_t pair[2];
    RETURN_IF_FAILED(draft_find_namesakes(ctx, draft, pair));
    if (pair[1]) return PHYLONN_OK; /* an earlier fault, which has a message of its own */
    return fail_at_line(ctx, line->number,
                        "two sequences of one block are both called '%.200s'; rename one, or put a "
                        "blank line here if a new block begins",
                        draft_name(draft, 0));
}

phylonn_status read_named_line(phylonn_context *ctx, const text_line *line, block_order *order,
                               alignment_draft *draft)
{
    const char *name_end = word_end(line->first), *residues = skip_spaces(name_end);
    int64_t row;
    RETURN_IF_FAILED(draft_take_name(ctx, draft, order, line->first, name_end, line->number, &row));
    RETURN_IF_FAILED(require_new_block(ctx, line, order, draft));
    return draft_extend(ctx, draft, row, residues, word_end(residues), line->number);
}

phylonn_status refuse_second_alignment(phylonn_context *ctx, const text_line *line)
{
    return fail_at_line(ctx, line->number,
                        "another alignment begins here; put each alignment in a file of its own");
}

void remark_on_unread_text(phylonn_context *ctx, text_line line)
{
    enum { MOST_SHOWN = 40 };
    const char *start = line.first, *end = start;
    while (end - start < MOST_SHOWN && (unsigned char)*end >= ' ' &&
           utf8_length((const unsigned char *)end))
        end += utf8_length((const unsigned char *)end);
    while (end > start && is_blank(end[-1])) end--;
    const long long number = line.number;
    int64_t lines = 1;
    while (next_line(&line)) lines++;
    ctx_remark(ctx,
               "%lld %s of text after the alignment %s not read, starting at line %lld with '%.*s'",
               (long long)lines, plural(lines, "line", "lines"), plural(lines, "was", "were"),
               number, (int)(end - start), start);
}
