/* The readers, and the lines that they read. All text is NUL-ended. */
#ifndef PHYLONN_SEQUENCE_ALIGNMENT_FORMATS_FORMATS_H
#define PHYLONN_SEQUENCE_ALIGNMENT_FORMATS_FORMATS_H

#include "sequence/alignment/formats/draft.h"

#include <string.h>

/* Start with `end` at the text and `number` 1. */
typedef struct text_line {
    const char *start, *end; /* without the line break */
    const char *first;       /* character that is not blank */
    int64_t number;
} text_line;

/* Move to the next line that is not blank, if there is one. */
static inline bool next_line(text_line *line)
{
    const char *at = line->start = line->end;
    for (; is_blank(*at); at++) {
        if (*at != '\n' && (*at != '\r' || at[1] == '\n')) continue;
        line->number++;
        line->start = at + 1;
    }
    line->first = at;
    line->end = at + strcspn(at, "\r\n");
    return *at != '\0';
}

static inline const char *word_end(const char *at)
{
    while (*at && !is_blank(*at)) at++;
    return at;
}

static inline const char *skip_spaces(const char *at)
{
    return at + strspn(at, " \t");
}

static inline bool line_has_only(const text_line *line, const char *characters)
{
    return line->first + strspn(line->first, characters) >= line->end;
}

/* Read digits, to a value that stops growing far above any limit. Gives their end. */
static inline const char *scan_count(const char *at, int64_t *out)
{
    for (*out = 0; is_digit(*at); at++) *out = MIN(10 * *out + (*at - '0'), INT64_C(1) << 40);
    return at;
}

/* A longer word is taken to be residues. */
enum { LONGEST_TITLE_WORD = 24 };

/* In any letter case. */
bool line_contains(const text_line *line, const char *phrase);

/* Gives -1 if there is anything besides residues and blanks. */
int64_t count_residues(const char *start, const char *end);

/* To pass over such a line as a title would lose a sequence whose header is damaged. */
bool looks_like_residues(const text_line *line);

/* Whether the line has a name and one word of residues, and after those only `trailing` characters.
 */
bool is_named_line(const text_line *line, const char *trailing);

/* Add the residues of such a line to the sequence that it names. */
phylonn_status read_named_line(phylonn_context *ctx, const text_line *line, block_order *order,
                               alignment_draft *draft);

phylonn_status refuse_second_alignment(phylonn_context *ctx, const text_line *line);

/* Say that the text from this line on was left out. */
void remark_on_unread_text(phylonn_context *ctx, text_line line);

/* Cut each name down to its first word, unless two would then be the same. */
phylonn_status drop_descriptions(phylonn_context *ctx, alignment_draft *draft);

bool is_phylip_header(const text_line *line);
bool is_clustal_header(const text_line *line);
bool is_stockholm_header(const text_line *line);
bool is_mega_header(const text_line *line);

/* Whether the records that begin at this line are PIR's, and not FASTA's. */
bool is_pir(text_line line);

/* A reader is given the line at which its format begins, and an empty draft. */
typedef phylonn_status format_reader(phylonn_context *ctx, text_line line, alignment_draft *draft);
format_reader fasta_read, phylip_read, nexus_read, clustal_read, stockholm_read, mega_read,
    pir_read;

/* Find the format of the text, and read it. */
phylonn_status read_any_format(phylonn_context *ctx, const char *text, alignment_draft *draft);

#endif
