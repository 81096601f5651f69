/* Reads the blocks, the commands and the matrix of a NEXUS file (Maddison et al. 1997). */
#include "sequence/alignment/formats/scanner.h"

typedef enum block_kind { BETWEEN_BLOCKS, IGNORED_BLOCK, TAXA_BLOCK, DATA_BLOCK } block_kind;

typedef struct nexus_file {
    scanner text;
    bool needs_datatype; /* a block that does not say that it holds sequences is passed over */
    block_kind block;
    int64_t count, sites; /* as this block declares them, or 0 */
    bool is_interleaved;
    bool has_datatype; /* this block says that it holds sequences */
    int64_t taxa;      /* the ntax of the last block of taxa, or 0 */
    bool has_several_taxa_blocks;
} nexus_file;

static phylonn_status read_setting(phylonn_context *ctx, nexus_file *file, alignment_draft *draft)
{
    bool has_labels = true, is_unreadable = false;
    const known_setting known[] = {
        {"ntax", .count = file->block == TAXA_BLOCK ? &file->taxa : &file->count},
        {"nchar", .count = &file->sites},
        {"datatype", .datatype = draft},
        {"interleave", .is_on = &file->is_interleaved},
        {"gap", .symbol = &draft->symbols.gap},
        {"missing", .symbol = &draft->symbols.missing},
        {"matchchar", .symbol = &draft->symbols.match},
        {"labels", .is_on = &has_labels},
        {"nolabels", .is_on = &is_unreadable},
        {"transpose", .is_on = &is_unreadable},
        {"tokens", .is_on = &is_unreadable},
        {"equate", .is_on = &is_unreadable}};
    const char *name;
    RETURN_IF_FAILED(scanner_read_setting(ctx, &file->text, known, COUNT_OF(known), &name));
    if (has_labels && !is_unreadable) return PHYLONN_OK;
    return fail_at_line(ctx, scanner_line(&file->text),
                        "a matrix with this '%s' setting cannot be read; export it as FASTA", name);
}

static phylonn_status read_settings(phylonn_context *ctx, nexus_file *file, alignment_draft *draft)
{
    while (*skip_filler(file->text.at) != ';') RETURN_IF_FAILED(read_setting(ctx, file, draft));
    return PHYLONN_OK;
}

/* The datatype is looked up first, since the other settings of a block of traits mean nothing to
 * the sequences. */
static phylonn_status read_format(phylonn_context *ctx, nexus_file *file, alignment_draft *draft)
{
    scanner *text = &file->text;
    const char *start = text->at;
    while (file->needs_datatype && *skip_filler(text->at) != ';') {
        const char *name;
        RETURN_IF_FAILED(
            scanner_read_setting(ctx, text, &(known_setting){.name = "datatype"}, 1, &name));
        if (!name) continue;
        file->has_datatype = !word_is(text, "standard") && !word_is(text, "continuous") &&
                             !word_is(text, "restriction");
    }
    if (file->needs_datatype && !file->has_datatype) return PHYLONN_OK;
    if (draft->count)
        return fail_at_line(
            ctx, scanner_line(text),
            "a second block of sequences begins here; put each alignment in a file of its own");
    text->at = start;
    return read_settings(ctx, file, draft);
}

/* Returns the code for a set such as {AG} or (A,G), or '?' if there is none. */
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

/* Takes what stands for one site. Whatever is wrong with it is left for the draft to refuse. */
static char take_residue(scanner *text, const alignment_draft *draft)
{
    const char *at = text->at++;
    if (*at != '{' && *at != '(') return *at;
    const char *close = at + 1 + strcspn(at + 1, "{}();\r\n");
    if (*close != (*at == '{' ? '}' : ')')) return *at;
    text->at = close + 1;
    return code_of_set(draft, at + 1, close);
}

/* Puts the residues of the rest of the line in `word`; or, since a line may hold several sequences,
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

static phylonn_status read_line(phylonn_context *ctx, nexus_file *file, alignment_draft *draft,
                                int64_t row)
{
    scanner *text = &file->text;
    const int64_t line = scanner_line(text);
    const bool may_share_line = !file->is_interleaved && draft_length(draft, row) == 0;
    RETURN_IF_FAILED(take_line(ctx, text, draft, may_share_line ? file->sites : -1));
    const char *residues = text_string(&text->word);
    return draft_extend_within(ctx, draft, row, residues, residues + text->word.length, line,
                               file->sites);
}

static bool has_more(scanner *text)
{
    text->at = skip_filler(text->at);
    return *text->at && *text->at != ';';
}

static phylonn_status read_name(phylonn_context *ctx, nexus_file *file, block_order *order,
                                alignment_draft *draft, int64_t *row)
{
    scanner *text = &file->text;
    RETURN_IF_FAILED(scanner_take_word(ctx, text, ";"));
    const char *name = text_string(&text->word), *end = name + text->word.length;
    const int64_t line = scanner_line(text);
    if (file->is_interleaved) return draft_take_name(ctx, draft, order, name, end, line, row);
    *row = draft->count;
    if (!file->count || *row < file->count) return draft_begin_row(ctx, draft, name, end, line);
    return fail_at_line(ctx, line, "'%.40s' follows the %lld sequences that are declared", name,
                        (long long)file->count);
}

/* Reads from just after MATRIX to its semicolon. If there is no `count`, the matrix gives it. */
static phylonn_status read_rows(phylonn_context *ctx, nexus_file *file, alignment_draft *draft)
{
    scanner *text = &file->text;
    RETURN_IF_FAILED(alignment_require_size(ctx, file->count, file->sites));
    block_order order = {.count = file->count, .is_loose = true};
    while (has_more(text)) {
        int64_t row = 0;
        RETURN_IF_FAILED(read_name(ctx, file, &order, draft, &row));
        do {
            RETURN_IF_FAILED(read_line(ctx, file, draft, row));
        } while (!file->is_interleaved && draft_length(draft, row) < file->sites && has_more(text));
        if (draft_length(draft, row) > file->sites) break;
    }
    if (!file->count && *text->at != ';' && !has_more(text))
        return fail_at_line(ctx, scanner_line(text), "the matrix has no end; is it cut short?");
    return draft_require_shape(ctx, draft, file->count, file->sites);
}

static phylonn_status read_matrix(phylonn_context *ctx, nexus_file *file, alignment_draft *draft)
{
    if (draft->count)
        return fail_at_line(
            ctx, scanner_line(&file->text),
            "a second block of characters begins here; put each alignment in a file of its own");
    if ((file->count == 0 && file->taxa == 0) || file->sites == 0)
        return fail_at_line(ctx, scanner_line(&file->text),
                            "DIMENSIONS must give ntax and nchar before the matrix");
    if (file->count == 0 && !file->has_several_taxa_blocks) file->count = file->taxa;
    file->block = IGNORED_BLOCK;
    draft->expects_matches = draft->symbols.gap && !draft->symbols.match;
    return read_rows(ctx, file, draft);
}

static phylonn_status begin_block(phylonn_context *ctx, nexus_file *file)
{
    scanner *text = &file->text;
    RETURN_IF_FAILED(scanner_take_word(ctx, text, ";"));
    file->block = word_is(text, "data") || word_is(text, "characters") ? DATA_BLOCK
                  : word_is(text, "taxa")                              ? TAXA_BLOCK
                                                                       : IGNORED_BLOCK;
    if (file->block == TAXA_BLOCK && file->taxa) file->has_several_taxa_blocks = true;
    file->count = file->sites = 0;
    file->is_interleaved = file->has_datatype = false;
    return PHYLONN_OK;
}

static phylonn_status read_command(phylonn_context *ctx, nexus_file *file, alignment_draft *draft)
{
    scanner *text = &file->text;
    RETURN_IF_FAILED(scanner_take_word(ctx, text, ";"));
    if (word_is(text, ";")) return PHYLONN_OK;
    if (word_is(text, "begin")) {
        RETURN_IF_FAILED(begin_block(ctx, file));
    } else if (file->block == BETWEEN_BLOCKS) {
        return PHYLONN_OK; /* a title has no semicolon to pass over to */
    } else if (word_is(text, "end") || word_is(text, "endblock")) {
        file->block = BETWEEN_BLOCKS;
    } else if (file->block != IGNORED_BLOCK && word_is(text, "dimensions")) {
        return read_settings(ctx, file, draft);
    } else if (file->block == DATA_BLOCK && word_is(text, "format")) {
        return read_format(ctx, file, draft);
    } else if (file->block == DATA_BLOCK && word_is(text, "matrix") &&
               (file->has_datatype || !file->needs_datatype)) {
        return read_matrix(ctx, file, draft);
    }
    text->at = find_outside_quotes(text->at, text->at, ";");
    return PHYLONN_OK;
}

static phylonn_status read_blocks(phylonn_context *ctx, const text_line *line, bool needs_datatype,
                                  alignment_draft *draft)
{
    nexus_file file = {.text = scanner_after(line, "#nexus"), .needs_datatype = needs_datatype};
    phylonn_status status = PHYLONN_OK;
    while (status == PHYLONN_OK && *skip_filler(file.text.at)) {
        status = read_command(ctx, &file, draft);
        if (status == PHYLONN_OK) status = ctx_poll(ctx);
    }
    text_release(&file.text.word);
    return status;
}

/* A block without a datatype holds traits if another holds sequences, and otherwise sequences. */
phylonn_status nexus_read(phylonn_context *ctx, text_line line, alignment_draft *draft)
{
    RETURN_IF_FAILED(read_blocks(ctx, &line, true, draft));
    if (!draft->count) RETURN_IF_FAILED(read_blocks(ctx, &line, false, draft));
    if (draft->count) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "this NEXUS file has no DATA or CHARACTERS block with a MATRIX");
}
