#include "tree/formats/token.h"

#include <string.h>

text_place place_after(text_place place, const char *start, const char *end)
{
    size_t length = (size_t)(end - start);
    if (!memchr(start, '\n', length) && !memchr(start, '\r', length))
        return (text_place){place.line, place.column + end - start};
    for (const char *at = start; at < end; at++) {
        bool breaks = *at == '\n' || (*at == '\r' && at[1] != '\n');
        place =
            breaks ? (text_place){place.line + 1, 1} : (text_place){place.line, place.column + 1};
    }
    return place;
}

const char *skip_comment(const char *at)
{
    int64_t depth = 1;
    while ((at = strpbrk(at + 1, "[]"))) {
        depth += *at == '[' ? 1 : -1;
        if (depth == 0) return at + 1;
    }
    return NULL;
}

const char *find_closing_quote(const char *at)
{
    const char stops[] = {*at, '\n', '\r', '\0'};
    for (at++;; at += 2) {
        at += strcspn(at, stops);
        if (at[0] != stops[0] || at[1] != stops[0]) return at;
    }
}

void append_unquoted(phylonn_context *ctx, text_buffer *out, const char *open, const char *close)
{
    const char *at = open + 1;
    for (const char *mark; (mark = memchr(at, *open, (size_t)(close - at))); at = mark + 2)
        text_append(ctx, out, at, mark + 1 - at);
    text_append(ctx, out, at, close - at);
}

static bool is_small_letter(char c)
{
    return c >= 'a' && c <= 'z';
}

const char *find_bracketed_start(const char *at)
{
    const bool has_space = at[-1] == ' ' && is_small_letter(*at);
    const char *close = at - 1 - has_space;
    if (*close != ']' || (!has_space && *at != '_')) return at;
    const char *open = close - 1;
    while (is_small_letter(lower_case(*open))) open--;
    if (*open != '[') return at;
    /* Before a space, a comment is likelier unless the words look like a species' name. */
    const bool is_genus = close - open > 2 && !is_small_letter(open[1]) && is_small_letter(open[2]);
    return !has_space || is_genus ? open : at;
}

const char *skip_brackets_in_name(const char *at, const char *stops)
{
    const char *end = at;
    if (at[-1] == '_' && at[1] != '&' && at[1] != '%') {
        const char *close = at + 1 + strcspn(at + 1, "[] \t\r\n");
        if (*close == ']') return close + 1;
    }
    while (*end == '[' && end[1] != '&' && end[1] != '%') {
        end += 1 + strcspn(end + 1, "[]\r\n");
        if (*end != ']') return at;
        end++;
        if (!strchr(stops, ' ')) end += strspn(end, " ");
    }
    return strchr(stops, *end) ? at : end;
}

const char *find_outside_quotes(const char *start, const char *at, const char *marks)
{
    char stops[12] = "['\"";
    memcpy(stops + 3, marks, strlen(marks) + 1);
    for (;;) {
        at += strcspn(at, stops);
        if (*at != '[' && !is_quote(*at)) return at;
        if (*at == '[') {
            const char *end = skip_comment(at);
            at = end ? end : at + strlen(at);
        } else if (at == start || is_blank(at[-1]) || strchr("(),=]", at[-1])) {
            const char *close = find_closing_quote(at);
            if (!*close) return close;
            at = *close == *at ? close + 1 : at + 1;
        } else {
            at++; /* an apostrophe inside a bare label */
        }
    }
}
