/* Stockholm, the format of Pfam, Rfam and HMMER. Lines of markup start with '#'. */
#include "sequence/alignment/formats/formats.h"

bool is_stockholm_header(const text_line *line)
{
    if (*line->first != '#') return false;
    const char *word = skip_spaces(line->first + 1);
    return starts_with_word(word, "stockholm") && is_digit(*skip_spaces(word_end(word)));
}

static phylonn_status read_past_end(phylonn_context *ctx, text_line line)
{
    if (!next_line(&line)) return PHYLONN_OK;
    const text_line first = line;
    do {
        if (is_stockholm_header(&line)) return refuse_second_alignment(ctx, &line);
    } while (next_line(&line));
    remark_on_unread_text(ctx, first);
    return PHYLONN_OK;
}

phylonn_status stockholm_read(phylonn_context *ctx, text_line line, alignment_draft *draft)
{
    block_order order = {0};
    draft->symbols.gap = '_';
    if (draft->dots == DOTS_UNKNOWN) draft->dots = DOTS_ARE_GAPS;
    while (next_line(&line)) {
        if (starts_with_word(line.first, "//")) return read_past_end(ctx, line);
        if (is_stockholm_header(&line)) return refuse_second_alignment(ctx, &line);
        /* Markup about one sequence does not part two blocks. */
        if (starts_with_word(line.first, "#=GR")) order.last_line = line.number;
        if (starts_with_word(line.first, "#=GS")) order.last_line++;
        if (*line.first == '#') continue;
        if (!is_named_line(&line, " \t"))
            return fail_at_line(ctx, line.number,
                                "in Stockholm, a line has a name and then residues, with no blank "
                                "inside either");
        RETURN_IF_FAILED(read_named_line(ctx, &line, &order, draft));
    }
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "the file ends before the line '//' that closes a Stockholm alignment; is it "
                    "cut short?");
}
