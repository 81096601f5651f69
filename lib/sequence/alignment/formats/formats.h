/* Declares the reader of each format, and the tools with which they read lines. All text is ended
 * by a NUL. */
#ifndef PHYLONN_SEQUENCE_ALIGNMENT_FORMATS_FORMATS_H
#define PHYLONN_SEQUENCE_ALIGNMENT_FORMATS_FORMATS_H

#include "sequence/alignment/formats/draft.h"

#include <string.h>

/* One line of a text. To begin, set `end` to the text and `number` to 1, and call next_line(). */
typedef struct text_line {
    const char *start, *end; /* without the line break */
    const char *first;       /* character that is not blank */
    int64_t number;
} text_line;

/* Moves to the next line that is not blank, and returns whether there is one. */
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

/* Returns whether the line is made of these characters alone. */
static inline bool line_has_only(const text_line *line, const char *characters)
{
    return line->first + strspn(line->first, characters) >= line->end;
}

/* Reads digits as a number, which stops growing far above any limit, and returns their end. */
static inline const char *scan_count(const char *at, int64_t *out)
{
    for (*out = 0; is_digit(*at); at++) *out = MIN(10 * *out + (*at - '0'), INT64_C(1) << 40);
    return at;
}

/* The longest word that a title may have. A longer one is taken to be residues. */
enum { LONGEST_TITLE_WORD = 24 };

/* Returns whether the line holds the phrase, in any letter case. */
bool line_contains(const text_line *line, const char *phrase);

/* Returns the number of residues in the text, or -1 if it has anything besides residues and
 * blanks. */
int64_t count_residues(const char *start, const char *end);

/* Returns whether a line seems to be a sequence. To pass over such a line as a title would lose a
 * sequence whose header is damaged. */
bool looks_like_residues(const text_line *line);

/* Returns whether the line has a name and one word of residues, and after those only `trailing`
 * characters. */
bool is_named_line(const text_line *line, const char *trailing);

/* Adds the residues of such a line to the sequence that it names. */
phylonn_status read_named_line(phylonn_context *ctx, const text_line *line, block_order *order,
                               alignment_draft *draft);

/* Fails, saying that a second alignment begins at this line. */
phylonn_status refuse_second_alignment(phylonn_context *ctx, const text_line *line);

/* Remarks that the text from this line on was left out. */
void remark_on_unread_text(phylonn_context *ctx, text_line line);

/* Cuts each name down to its first word, unless two would then be the same. */
phylonn_status drop_descriptions(phylonn_context *ctx, alignment_draft *draft);

/* Each of these returns whether the line begins a file of its format. */
bool is_phylip_header(const text_line *line);
bool is_clustal_header(const text_line *line);
bool is_stockholm_header(const text_line *line);
bool is_mega_header(const text_line *line);

/* Returns whether the records that begin at this line are PIR's, and not FASTA's. */
bool is_pir(text_line line);

/* Each reader fills an empty draft, from the line at which its format begins. */
typedef phylonn_status format_reader(phylonn_context *ctx, text_line line, alignment_draft *draft);
format_reader fasta_read, phylip_read, nexus_read, clustal_read, stockholm_read, mega_read,
    pir_read;

/* Finds the format of the text, and reads it. */
phylonn_status read_any_format(phylonn_context *ctx, const char *text, alignment_draft *draft);

#endif
