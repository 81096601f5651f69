/* MEGA's format. A command runs from '!' to ';', and residues follow a name that starts with '#'.
 * The names come again in each block of an interleaved file, and in each gene or domain. */
#include "sequence/alignment/formats/prose.h"
#include "sequence/alignment/formats/scanner.h"

typedef struct mega_file {
    scanner text;
    int64_t count, sites; /* as declared, or 0 */
    block_order order;
    int64_t row; /* that is being read, or -1 */
} mega_file;

bool is_mega_header(const text_line *line)
{
    return starts_with_word(line->first, "#mega") &&
           word_end(line->first) == line->first + strlen("#mega");
}

static phylonn_status read_setting(phylonn_context *ctx, mega_file *file, alignment_draft *draft)
{
    const known_setting known[] = {{"DataType", .datatype = draft},
                                   {"NSeqs", .count = &file->count},
                                   {"NTaxa", .count = &file->count},
                                   {"NSites", .count = &file->sites},
                                   {"Indel", .symbol = &draft->symbols.gap},
                                   {"Missing", .symbol = &draft->symbols.missing},
                                   {"Identical", .symbol = &draft->symbols.match},
                                   {"MatchChar", .symbol = &draft->symbols.match}};
    const char *name;
    return scanner_read_setting(ctx, &file->text, known, COUNT_OF(known), &name);
}

/* A title often lacks its semicolon, so the next command or name ends a command too. */
static const char *command_end(const char *at)
{
    for (;;) {
        at += strcspn(at, ";\r\n");
        if (*at == ';') return at + 1;
        while (is_blank(*at)) at++;
        if (!*at || *at == '!' || *at == '#') return at;
    }
}

static phylonn_status read_command(phylonn_context *ctx, mega_file *file, alignment_draft *draft)
{
    scanner *text = &file->text;
    file->row = -1;
    text->at = skip_spaces(text->at + 1);
    if (!starts_with_word(text->at, "format")) {
        text->at = command_end(text->at);
        return PHYLONN_OK;
    }
    text->at += strlen("format");
    while (!strchr(";!#", *skip_filler(text->at))) RETURN_IF_FAILED(read_setting(ctx, file, draft));
    text->at = skip_filler(text->at);
    if (*text->at == ';') text->at++;
    return alignment_require_size(ctx, file->count, file->sites);
}

/* Returns where a comment or the next line begins. */
static const char *residues_end(const char *at)
{
    return at + strcspn(at, "[\"\r\n");
}

/* Returns whether this text seems to be words, beside the residues that follow it. */
static bool is_prose(const char *start, const char *end, const char *(*find_end)(const char *))
{
    enum { SHORTEST_WORD = 3 }; /* fewer letters may be part of a codon */
    const char *next = skip_filler(end);
    if (!is_letter(*start) || strchr("#!\"[", *next)) return false;
    const text_look own = look_at_text(start, end), residues = look_at_text(next, find_end(next));
    return own.has_only_residues && own.count >= SHORTEST_WORD &&
           judge_text(&own, &residues) == TEXT_IS_PROSE;
}

/* A name ends at a blank, so "human" in "#seq1 human" would be five amino acids. A declared number
 * of sites shows that by itself. */
static phylonn_status refuse_description(phylonn_context *ctx, const mega_file *file,
                                         const alignment_draft *draft, int64_t line)
{
    const char *start = skip_spaces(file->text.at), *end = residues_end(start);
    const char *first_end = MIN(word_end(start), end);
    if (file->sites ||
        !(is_prose(start, end, residues_end) || is_prose(start, first_end, word_end)))
        return PHYLONN_OK;
    return fail_at_line(ctx, line,
                        "'%.*s' after the name '%.200s' seems not to be residues; in MEGA's "
                        "format, join the words of a name with '_', and put a comment in double "
                        "quotes",
                        (int)MIN(first_end - start, 40), start, draft_name(draft, file->row));
}

/* The group in "#Human_{Mammal}" or "#Human{Mammal}" is no part of the name. */
static phylonn_status read_name(phylonn_context *ctx, mega_file *file, alignment_draft *draft)
{
    scanner *text = &file->text;
    const int64_t line = scanner_line(text);
    const char *name = skip_spaces(text->at + 1), *end = name + strcspn(name, "{ \t\r\n");
    text->at = end;
    if (*end == '{') {
        text->at += strcspn(end, "}\r\n");
        if (*text->at != '}') return fail_at_line(ctx, line, "this '{' is never closed");
        text->at++;
        if (end > name && end[-1] == '_') end--;
    }
    RETURN_IF_FAILED(draft_take_name(ctx, draft, &file->order, name, end, line, &file->row));
    return draft_length(draft, file->row) ? PHYLONN_OK : refuse_description(ctx, file, draft, line);
}

/* Early versions of MEGA have a title and comments in plain lines before the first name. */
static phylonn_status pass_plain_line(phylonn_context *ctx, scanner *text,
                                      const alignment_draft *draft)
{
    const text_line line = {.first = text->at, .end = text->at + strcspn(text->at, "\r\n")};
    if (draft->count || looks_like_residues(&line))
        return fail_at_line(ctx, scanner_line(text),
                            "in MEGA's format, residues must follow a name that starts with '#'");
    text->at = line.end;
    return PHYLONN_OK;
}

/* Reads what starts at `at`: a command, a name, a comment in quotes, or some residues. */
static phylonn_status read_item(phylonn_context *ctx, mega_file *file, alignment_draft *draft)
{
    scanner *text = &file->text;
    const char *start = text->at;
    if (*start == '#') return read_name(ctx, file, draft);
    if (*start == '!') return read_command(ctx, file, draft);
    if (*start == '[' || (*start == '"' && file->row >= 0)) {
        const char *close = *start == '"' ? strchr(start + 1, '"') : NULL;
        if (!close) return fail_at_line(ctx, scanner_line(text), "this comment is never closed");
        text->at = close + 1;
        return PHYLONN_OK;
    }
    if (file->row < 0) return pass_plain_line(ctx, text, draft);
    text->at = residues_end(start);
    return draft_extend(ctx, draft, file->row, start, text->at, scanner_line(text));
}

phylonn_status mega_read(phylonn_context *ctx, text_line line, alignment_draft *draft)
{
    mega_file file = {.text = scanner_after(&line, "#mega"), .row = -1};
    draft->expects_matches = true;
    phylonn_status status = PHYLONN_OK;
    while (status == PHYLONN_OK) {
        file.text.at = skip_filler(file.text.at);
        if (!*file.text.at) break;
        status = read_item(ctx, &file, draft);
    }
    text_release(&file.text.word);
    RETURN_IF_FAILED(status);
    return draft_require_shape(ctx, draft, file.count, file.sites);
}
