#include "sequence/formats/nexus.h"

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
static char take_residue(nexus_file *file, const alignment_draft *draft, int64_t row, int64_t site)
{
    const char *at = file->at++, symbol = upper_case(*at);
    if (*at == '{' || *at == '(') {
        const char *close = at + 1 + strcspn(at + 1, "{}();\r\n");
        if (*close != (*at == '{' ? '}' : ')')) return *at;
        file->at = close + 1;
        return code_of_set(draft, at + 1, close);
    }
    if (symbol == file->match)
        return (char)(row > 0 && site < draft_length(draft, 0) ? draft->rows[0].residues.data[site]
                                                               : '\0');
    return (char)(symbol == file->gap ? '-' : symbol == file->missing ? '?' : *at);
}

/* Put the residues of the rest of the line in `word`; or, since a line may hold several sequences,
 * only those up to a blank after `enough`. */
static phylonn_status take_line(phylonn_context *ctx, nexus_file *file,
                                const alignment_draft *draft, int64_t row, int64_t enough)
{
    text_buffer *residues = &file->word;
    text_truncate(residues, 0);
    while (!strchr(";\r\n", *file->at) && !residues->failed) {
        if (*file->at == '[') {
            const char *end = skip_comment(file->at);
            if (!end) return fail_at_line(ctx, nexus_line(file), "this comment is never closed");
            file->at = end;
        } else if (is_blank(*file->at)) {
            if (residues->length == enough) break;
            file->at++;
        } else {
            const int64_t site = draft_length(draft, row) + residues->length;
            const char residue = take_residue(file, draft, row, site);
            if (!residue)
                return fail_at_line(ctx, nexus_line(file),
                                    "sequence '%.200s' has the matchchar at site %lld, where the "
                                    "first sequence gives no residue",
                                    draft_name(draft, row), (long long)site + 1);
            text_append(ctx, residues, &residue, 1);
        }
    }
    return text_status(ctx, residues);
}

static phylonn_status read_line(phylonn_context *ctx, nexus_file *file, alignment_draft *draft,
                                int64_t row)
{
    const int64_t line = nexus_line(file);
    const bool may_share_line = !file->is_interleaved && draft_length(draft, row) == 0;
    RETURN_IF_FAILED(take_line(ctx, file, draft, row, may_share_line ? file->sites : -1));
    const char *residues = text_string(&file->word);
    return draft_extend_within(ctx, draft, row, residues, residues + file->word.length, line,
                               file->sites);
}

static bool has_more(nexus_file *file)
{
    file->at = skip_filler(file->at);
    return *file->at && *file->at != ';';
}

static phylonn_status read_name(phylonn_context *ctx, nexus_file *file, alignment_draft *draft,
                                int64_t row)
{
    RETURN_IF_FAILED(nexus_take_word(ctx, file, ";"));
    const char *name = text_string(&file->word);
    if (row == file->count)
        return fail_at_line(ctx, nexus_line(file),
                            "'%.40s' follows the %lld sequences that are declared", name,
                            (long long)file->count);
    if (row == draft->count)
        return draft_begin_row(ctx, draft, name, name + file->word.length, nexus_line(file));
    if (same_word(name, draft_name(draft, row))) return PHYLONN_OK;
    return fail_at_line(ctx, nexus_line(file),
                        "expected more of sequence '%.200s', not '%.200s'; each block must have "
                        "the %lld sequences in one order",
                        draft_name(draft, row), name, (long long)file->count);
}

phylonn_status nexus_read_matrix(phylonn_context *ctx, nexus_file *file, alignment_draft *draft)
{
    if (file->count == 0 || file->sites == 0)
        return fail_at_line(ctx, nexus_line(file),
                            "DIMENSIONS must give ntax and nchar before the matrix");
    RETURN_IF_FAILED(draft_require_size(ctx, file->count, file->sites));
    for (int64_t names = 0; has_more(file); names++) {
        const int64_t row = file->is_interleaved ? names % file->count : names;
        RETURN_IF_FAILED(read_name(ctx, file, draft, row));
        RETURN_IF_FAILED(read_line(ctx, file, draft, row));
        while (!file->is_interleaved && draft_length(draft, row) < file->sites && has_more(file))
            RETURN_IF_FAILED(read_line(ctx, file, draft, row));
        if (draft_length(draft, row) > file->sites) break;
    }
    return draft_require_shape(ctx, draft, file->count, file->sites);
}
