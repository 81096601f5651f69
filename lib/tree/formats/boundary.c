/* Finds where a tree starts and ends in text that holds other things too. */
#include "tree/formats/token.h"

#include <string.h>

/* What tells Newick from a sentence with parentheses in it. */
typedef struct line_marks {
    int64_t depth, lengths;
    bool has_comma, has_space, is_nested; /* within parentheses */
} line_marks;

static line_marks read_marks(const char *line, const char *end)
{
    line_marks marks = {0};
    for (const char *at = line; at < end; at++) {
        marks.is_nested |= *at == '(' && marks.depth > 0 && (at[-1] == '(' || at[-1] == ',');
        marks.depth += (*at == '(') - (*at == ')');
        marks.has_comma |= marks.depth > 0 && *at == ',';
        marks.has_space |= marks.depth > 0 && *at == ' ';
        if (*at != ':') continue;
        const char *number = at[1] == ' ' ? at + 2 : at + 1;
        if (is_digit(*number)) marks.lengths++;
    }
    return marks;
}

/* A damaged tree must not pass for a title, or it would vanish without a word. */
const char *find_tree_in_line(const char *line, const char *end)
{
    if (*line == '#') return NULL;
    line_marks marks = read_marks(line, end);
    if (marks.depth < 0 && *end == ';' && (marks.lengths || end[-1] == ')')) return line;
    const char *open = memchr(line, '(', (size_t)(end - line));
    if (!open) return NULL;
    bool is_cut_short = marks.depth > 0 && (marks.lengths || !marks.has_space);
    bool is_whole = marks.is_nested ||
                    (marks.has_comma && (marks.lengths > 1 || (!marks.has_space && *end == ';')));
    return is_cut_short || is_whole ? open : NULL;
}

/* Returns whether the text after a line break belongs to something else. `last` is the mark before
 * it. */
static bool starts_anew(const char *next, int64_t depth, char last)
{
    if (depth > 0) return *next == '(' && !strchr("(,]", last);
    char mark = next[strcspn(next, "(;\r\n")];
    return *next != ':' && mark != ';' && mark != '\0';
}

const char *find_tree_end(const char *start)
{
    const char *at = find_outside_quotes(start, start, ";\r\n");
    if (*at != '\r' && *at != '\n') return at; /* the usual case: one line */
    int64_t depth = 0;
    for (at = start; *(at = find_outside_quotes(start, at, "();\r\n")) && *at != ';';) {
        if (*at == '(' || *at == ')') {
            depth += *at == '(' ? 1 : -1;
            at++;
            continue;
        }
        const char *last = at, *next = skip_filler(at);
        while (last > start && is_blank(*last)) last--;
        if (*next != '[' && starts_anew(next, depth, *last)) return at;
        at = next;
    }
    return at;
}
