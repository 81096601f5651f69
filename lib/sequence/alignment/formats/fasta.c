/* Reads FASTA, in which a line that starts with '>' names the sequence on the lines below. */
#include "sequence/alignment/formats/formats.h"

/* A name is a header's first word. But where those repeat, as the genus of "Homo sapiens" does, the
 * headers stay whole. */
phylonn_status drop_descriptions(phylonn_context *ctx, alignment_draft *draft)
{
    text_buffer headers = draft->names;
    draft->names = (text_buffer){0};
    text_append(ctx, &draft->names, headers.data, headers.length);
    phylonn_status status = text_status(ctx, &draft->names);
    for (int64_t i = 0; status == PHYLONN_OK && i < draft->count; i++)
        draft->names.data[word_end(draft_name(draft, i)) - draft->names.data] = '\0';
    int64_t pair[2] = {0};
    if (status == PHYLONN_OK) status = draft_find_namesakes(ctx, draft, pair);
    if (pair[1]) memcpy(draft->names.data, headers.data, (size_t)headers.length);
    text_release(&headers);
    return status;
}

phylonn_status fasta_read(phylonn_context *ctx, text_line line, alignment_draft *draft)
{
    do {
        if (*line.first == '>')
            RETURN_IF_FAILED(draft_begin_row(ctx, draft, line.first + 1, line.end, line.number));
        else if (*line.first != ';' && *line.first != '#')
            RETURN_IF_FAILED(
                draft_extend(ctx, draft, draft->count - 1, line.first, line.end, line.number));
    } while (next_line(&line));
    return drop_descriptions(ctx, draft);
}
