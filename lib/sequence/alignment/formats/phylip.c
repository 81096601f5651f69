/* A PHYLIP file says neither how its lines are laid out nor where its names end, so each way is
 * tried, and the counts in its first line decide. */
#include "sequence/alignment/formats/phylip.h"

typedef enum name_style {
    ONE_WORD,    /* "relaxed" */
    TEN_COLUMNS, /* "strict" */
    TO_WIDE_GAP, /* to a tab or two spaces, as in PAML */
    NAME_STYLES
} name_style;

typedef struct attempt {
    alignment_draft draft;
    text_line line;   /* the last that it read */
    text_line unread; /* where the text after the sequences begins; {0} if there is none */
    phylonn_status status;
} attempt;

/* PAML allows a '>' before a name, as in FASTA. */
static text_line past_name_mark(text_line line)
{
    if (*line.first == '>') line.start = line.first = skip_spaces(line.first + 1);
    return line;
}

static const char *name_end(const text_line *line, name_style style)
{
    if (style == ONE_WORD) return word_end(line->first);
    if (style == TEN_COLUMNS) return line->start + MIN(10, line->end - line->start);
    const char *at = line->first;
    while (at < line->end && *at != '\t' && (*at != ' ' || at[1] != ' ')) at++;
    return at;
}

/* Returns where the residues from `start` end, in a sequence that has `before` of them already. In
 * PAML's files, the number of the last site may follow. */
static const char *residues_end(const text_line *line, const char *start, int64_t before)
{
    const char *number = line->end;
    while (number > start && is_blank(number[-1])) number--;
    if (number == start || !is_digit(number[-1])) return line->end;
    while (number > start && is_digit(number[-1])) number--;
    int64_t site;
    scan_count(number, &site);
    const int64_t count = count_residues(start, number);
    return count > 0 && site == before + count ? number : line->end;
}

static phylonn_status read_first_line(phylonn_context *ctx, name_style style, attempt *way)
{
    const text_line line = past_name_mark(way->line);
    const char *end = name_end(&line, style);
    RETURN_IF_FAILED(draft_begin_row(ctx, &way->draft, line.start, end, line.number));
    return draft_extend(ctx, &way->draft, way->draft.count - 1, end, residues_end(&line, end, 0),
                        line.number);
}

static phylonn_status read_sequential(phylonn_context *ctx, const phylip_header *header,
                                      name_style style, attempt *way)
{
    text_line *line = &way->line;
    for (int64_t row = 0; row < header->count && next_line(line); row++) {
        RETURN_IF_FAILED(read_first_line(ctx, style, way));
        while (draft_length(&way->draft, row) < header->sites && next_line(line)) {
            const char *end = residues_end(line, line->first, draft_length(&way->draft, row));
            RETURN_IF_FAILED(draft_extend_within(ctx, &way->draft, row, line->first, end,
                                                 line->number, header->sites));
        }
        if (draft_length(&way->draft, row) != header->sites) break;
    }
    return draft_require_shape(ctx, &way->draft, header->count, header->sites);
}

/* Some programs repeat the names in every block. */
static const char *past_name(const text_line *line, const char *name)
{
    const int64_t length = (int64_t)strnlen(name, (size_t)(line->end - line->first));
    const bool has_name = length < line->end - line->first && is_blank(line->first[length]) &&
                          memcmp(line->first, name, (size_t)length) == 0;
    return line->first + (has_name ? length : 0);
}

/* Moves to the line for this row, unless the last block has ended. PAML numbers the sites on lines
 * of their own. */
static bool goes_on(const phylip_header *header, attempt *way, int64_t row)
{
    if (row == 0 && way->draft.count && draft_length(&way->draft, 0) >= header->sites) return false;
    while (next_line(&way->line))
        if (!is_line_of_numbers(&way->line)) return true;
    return false;
}

static phylonn_status read_interleaved(phylonn_context *ctx, const phylip_header *header,
                                       name_style style, attempt *way)
{
    text_line *line = &way->line;
    while (way->draft.count < header->count && next_line(line))
        RETURN_IF_FAILED(read_first_line(ctx, style, way));
    bool block_has_names = false;
    for (int64_t row = 0; goes_on(header, way, row); row = (row + 1) % header->count) {
        const char *name = draft_name(&way->draft, row), *rest = past_name(line, name);
        if (row == 0) block_has_names = rest > line->first;
        if (block_has_names && rest == line->first)
            return fail_at_line(ctx, line->number, "expected more of sequence '%.200s'", name);
        const char *start = block_has_names ? rest : line->first;
        const char *end = residues_end(line, start, draft_length(&way->draft, row));
        RETURN_IF_FAILED(draft_extend(ctx, &way->draft, row, start, end, line->number));
    }
    return draft_require_shape(ctx, &way->draft, header->count, header->sites);
}

static void try_reading(phylonn_context *ctx, const phylip_header *header, name_style style,
                        layout lines, attempt *way)
{
    way->line = header->line;
    way->status = lines == SEQUENTIAL ? read_sequential(ctx, header, style, way)
                                      : read_interleaved(ctx, header, style, way);
    if (way->status != PHYLONN_OK || !next_line(&way->line)) return;
    way->unread = way->line;
    way->status = phylip_check_ending(ctx, header, way->line);
}

static bool same_sequences(const alignment_draft *first, const alignment_draft *second)
{
    for (int64_t i = 0; i < first->count; i++)
        if (strcmp(draft_name(first, i), draft_name(second, i)) != 0 ||
            strcmp(first->rows[i].residues.data, second->rows[i].residues.data) != 0)
            return false;
    return true;
}

/* Of the attempts that fail, the one that got furthest has the message worth giving. */
typedef struct best_failure {
    int64_t whole_rows, line;
    name_style style;
    phylonn_status status;
    char message[MESSAGE_SIZE];
} best_failure;

static void note_failure(const phylonn_context *ctx, const attempt *way, int64_t sites,
                         name_style style, best_failure *best)
{
    int64_t whole_rows = 0;
    for (int64_t i = 0; i < way->draft.count; i++)
        whole_rows += draft_length(&way->draft, i) == sites;
    if (whole_rows < best->whole_rows) return;
    if (whole_rows == best->whole_rows && (style != best->style || way->line.number <= best->line))
        return;
    *best = (best_failure){whole_rows, way->line.number, style, way->status, ""};
    memcpy(best->message, ctx->message, sizeof best->message);
}

/* `draft` stays empty if neither layout fits. */
static phylonn_status try_layouts(phylonn_context *ctx, const phylip_header *header,
                                  name_style style, best_failure *best, alignment_draft *draft,
                                  text_line *unread)
{
    const alignment_draft empty = *draft;
    phylonn_status status = PHYLONN_OK;
    for (layout lines = SEQUENTIAL; status == PHYLONN_OK && lines < LAYOUTS; lines++) {
        if (!header->allows[lines]) continue;
        attempt way = {.draft = empty};
        try_reading(ctx, header, style, lines, &way);
        if (way.status == PHYLONN_OK && draft->count == 0) {
            *draft = way.draft;
            *unread = way.unread;
            continue;
        }
        if (way.status == PHYLONN_ERR_FORMAT || way.status == PHYLONN_ERR_LIMIT)
            note_failure(ctx, &way, header->sites, style, best);
        else if (way.status != PHYLONN_OK)
            status = way.status;
        else if (!same_sequences(draft, &way.draft))
            status = fail_at_line(ctx, header->line.number,
                                  "the file can be read as sequential or as interleaved; add S or "
                                  "I to this line to say which");
        draft_release(&way.draft);
    }
    return status;
}

/* `draft` stays empty if no style fits. */
static phylonn_status try_styles(phylonn_context *ctx, const phylip_header *header,
                                 best_failure *best, alignment_draft *draft)
{
    *best = (best_failure){.whole_rows = -1, .status = PHYLONN_ERR_FORMAT};
    text_line unread = {0};
    for (name_style style = ONE_WORD; style < NAME_STYLES && !draft->count; style++)
        RETURN_IF_FAILED(try_layouts(ctx, header, style, best, draft, &unread));
    if (unread.first) remark_on_unread_text(ctx, unread);
    return PHYLONN_OK;
}

phylonn_status phylip_read(phylonn_context *ctx, text_line line, alignment_draft *draft)
{
    phylip_header header;
    RETURN_IF_FAILED(phylip_read_header(ctx, &line, &header));
    draft->expects_matches = true;
    best_failure best;
    RETURN_IF_FAILED(try_styles(ctx, &header, &best, draft));
    header.allows_notes = true; /* only now, since a way that reads the whole file is better */
    if (!draft->count) RETURN_IF_FAILED(try_styles(ctx, &header, &best, draft));
    return draft->count ? PHYLONN_OK : ctx_fail(ctx, best.status, "%s", best.message);
}
