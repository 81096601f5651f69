/* The three readers, and the lines that they read. All text is NUL-ended. */
#ifndef PHYLONN_SEQUENCE_FORMATS_FORMATS_H
#define PHYLONN_SEQUENCE_FORMATS_FORMATS_H

#include "sequence/formats/draft.h"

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

/* Read digits, to a value that stops growing far above any limit. Gives their end. */
static inline const char *scan_count(const char *at, int64_t *out)
{
    for (*out = 0; is_digit(*at); at++) *out = MIN(10 * *out + (*at - '0'), INT64_C(1) << 40);
    return at;
}

bool is_phylip_header(const text_line *line);

/* Each is given the line at which its format begins, and an empty draft. */
phylonn_status fasta_read(phylonn_context *ctx, text_line line, alignment_draft *draft);
phylonn_status phylip_read(phylonn_context *ctx, text_line line, alignment_draft *draft);
phylonn_status nexus_read(phylonn_context *ctx, text_line line, alignment_draft *draft);

#endif
