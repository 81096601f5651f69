/* Clustal's format: a header, and then blocks in which each line has a name and some residues. */
#include "core/contents.h"
#include "sequence/alignment/formats/formats.h"

bool is_clustal_header(const text_line *line)
{
    text_line rest = *line;
    rest.first = skip_spaces(word_end(line->first));
    if (looks_like_residues(&rest)) return false; /* a sequence with a name such as "muscle_1" */
    return starts_with_aligner(line->first) || line_contains(line, "multiple sequence alignment");
}

phylonn_status clustal_read(phylonn_context *ctx, text_line line, alignment_draft *draft)
{
    block_order order = {0};
    while (next_line(&line)) {
        if (line_has_only(&line, "*:. \t")) continue; /* the marks under conserved columns */
        const bool is_row = is_named_line(&line, "0123456789 \t"); /* a count may follow */
        if (!is_row && is_clustal_header(&line)) return refuse_second_alignment(ctx, &line);
        if (!is_row)
            return fail_at_line(ctx, line.number,
                                "in Clustal's format, a line has a name and then residues, with no "
                                "blank inside either");
        RETURN_IF_FAILED(read_named_line(ctx, &line, &order, draft));
    }
    return PHYLONN_OK;
}
