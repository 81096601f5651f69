/* What Newick and NEXUS share: comments, quotes, and places in the text. All text is NUL-ended. */
#ifndef PHYLONN_TREE_FORMATS_TOKEN_H
#define PHYLONN_TREE_FORMATS_TOKEN_H

#include "core/text.h"

typedef struct text_place {
    int64_t line, column; /* from 1 */
} text_place;

/* The place reached by reading from `start`, which is at `place`, up to `end`. */
text_place place_after(text_place place, const char *start, const char *end);

/* Just past the comment that opens at `at`, or NULL if it never closes. Comments nest. */
const char *skip_comment(const char *at);

/* Past blanks and comments. Stops at a comment that never closes. */
static inline const char *skip_filler(const char *at)
{
    for (;;) {
        while (is_blank(*at)) at++;
        const char *end = *at == '[' ? skip_comment(at) : NULL;
        if (!end) return at;
        at = end;
    }
}

static inline bool is_quote(char c)
{
    return c == '\'' || c == '"';
}

/* The mark that closes the quote opening at `at`; or else the end of the line or text, which
 * keeps a stray mark from swallowing other trees. */
const char *find_closing_quote(const char *at);

/* Append what stands between two such marks, undoing doubled ones. */
void append_unquoted(phylonn_context *ctx, text_buffer *out, const char *open, const char *close);

/* NCBI puts a doubtful genus in brackets, as in [Clostridium] scindens. If one was passed over as a
 * comment just before the bare name at `at`, give its '['. Otherwise give `at`. */
const char *find_bracketed_start(const char *at);

/* `at` is at a '[' within a bare name. If the name goes on after the brackets, as in Ara[12].1, or
 * they hold one word after an underscore, as in Aus_[Bus], they are part of it: give where it goes
 * on. Otherwise they are a comment: give `at`. The name cannot go on with any of `stops`. */
const char *skip_brackets_in_name(const char *at, const char *stops);

/* From `at` on, in text that begins at `start`: the first of up to 8 `marks` outside comments and
 * quotes, or else the end of the text. */
const char *find_outside_quotes(const char *start, const char *at, const char *marks);

#endif
