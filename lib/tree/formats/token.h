/* Scans what Newick and NEXUS share: comments, quotes, places in the text, and the bounds of a
 * tree. All text is ended by a NUL. */
#ifndef PHYLONN_TREE_FORMATS_TOKEN_H
#define PHYLONN_TREE_FORMATS_TOKEN_H

#include "core/text.h"

typedef struct text_place {
    int64_t line, column; /* from 1 */
} text_place;

/* Returns the place that is reached by reading from `start`, which is at `place`, up to `end`. */
text_place place_after(text_place place, const char *start, const char *end);

/* Returns what follows the comment that opens at `at`, or NULL if it never closes. Comments
 * nest. */
const char *skip_comment(const char *at);

/* Returns what follows the blanks and comments at `at`. It stops at a comment that never closes. */
static inline const char *skip_filler(const char *at)
{
    for (;;) {
        at = skip_blanks(at);
        const char *end = *at == '[' ? skip_comment(at) : NULL;
        if (!end) return at;
        at = end;
    }
}

static inline bool is_quote(char c)
{
    return c == '\'' || c == '"';
}

/* Returns the mark that closes the quote which opens at `at`. If there is none, returns the end of
 * the line or text, so that a stray mark cannot swallow other trees. */
const char *find_closing_quote(const char *at);

/* Appends the text between two quotation marks, in which a doubled mark stands for one. */
void append_unquoted(phylonn_context *ctx, text_buffer *out, const char *open, const char *close);

/* Returns the true start of the bare name at `at`. NCBI puts a doubtful genus in brackets, as in
 * [Clostridium] scindens. If such a genus was passed over as a comment just before `at`, the name
 * starts at its '['. */
const char *find_bracketed_start(const char *at);

/* Returns where a bare name goes on after the brackets that open at `at`, or `at` itself if they
 * are a comment. They are part of the name if it goes on after them, as in Ara[12].1, or if they
 * hold one word after an underscore, as in Aus_[Bus]. The name cannot go on with any of `stops`. */
const char *skip_brackets_in_name(const char *at, const char *stops);

/* Returns the first of `marks` from `at` on that is outside comments and quotes, or else the end of
 * the text. The text begins at `start`, and there may be up to 8 marks. */
const char *find_outside_quotes(const char *start, const char *at, const char *marks);

/* Returns where a tree starts on a line that begins with something else, such as a name or a
 * trace's numbers. Returns NULL if the line is a title. `end` is the line's first semicolon, or its
 * end. */
const char *find_tree_in_line(const char *line, const char *end);

/* Returns the tree's semicolon. If it has none, returns the line break before whatever follows the
 * tree, or else the end of the text. */
const char *find_tree_end(const char *start);

#endif
