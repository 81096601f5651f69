/* Clustal's format: a header, and then blocks in which each line has a name and some residues. */
#include "sequence/formats/formats.h"

bool is_clustal_header(const text_line *line)
{
    static const char *const programs[] = {"clustal",  "muscle", "mafft", "t-coffee",
                                           "probcons", "kalign", "prank", "msaprobs"};
    for (int64_t i = 0; i < COUNT_OF(programs); i++)
        if (starts_with_word(line->first, programs[i])) return true;
    return line_contains(line, "multiple sequence alignment");
}

phylonn_status clustal_read(phylonn_context *ctx, text_line line, alignment_draft *draft)
{
    block_order order = {0};
    while (next_line(&line)) {
        if (line_has_only(&line, "*:. \t")) continue; /* the marks under conserved columns */
        const char *name_end = word_end(line.first), *residues = skip_spaces(name_end);
        const char *end = word_end(residues), *count = skip_spaces(end);
        const bool is_row = residues < end && count + strspn(count, "0123456789 \t") == line.end;
        if (!is_row && is_clustal_header(&line)) return refuse_second_alignment(ctx, &line);
        if (!is_row)
            return fail_at_line(ctx, line.number,
                                "in Clustal's format, a line has a name and then residues, with no "
                                "blank inside either");
        int64_t row;
        RETURN_IF_FAILED(
            draft_take_name(ctx, draft, &order, line.first, name_end, line.number, &row));
        RETURN_IF_FAILED(draft_extend(ctx, draft, row, residues, end, line.number));
    }
    return PHYLONN_OK;
}
