#include "tree/token.h"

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
    int64_t depth = 0;
    for (; (at = strpbrk(at, "[]")); at++) {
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

const char *skip_brackets_in_name(const char *at, const char *stops)
{
    const char *end = at;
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
