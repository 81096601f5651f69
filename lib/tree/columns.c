#include "tree/columns.h"

#include "core/number.h"
#include "tree/formats/token.h"

#include <math.h>
#include <string.h>

/* One name and its value, as they stand in an annotation. A quoted value still has its quotes. */
typedef struct field {
    const char *name, *name_end, *value, *value_end;
} field;

static const char *find_name_end(const char *at)
{
    return at + strcspn(at, "=,[]{}\"' \t\v\f\r\n");
}

/* Returns the end of the quoted text at `at`, or NULL if it is not closed within its comment. */
static const char *find_quoted_end(const char *at)
{
    const char quote = *at;
    const char stops[] = {quote, '[', ']', '\r', '\n', '\0'};
    do {
        at += 1 + strcspn(at + 1, stops);
        if (*at != quote) return NULL;
        at++;
    } while (*at == quote); /* a doubled quote stands for itself */
    return at;
}

/* Returns the end of the set at `at`, or NULL if it is not closed. Sets may nest. */
static const char *find_set_end(const char *at)
{
    int64_t depth = 0;
    do {
        at += strcspn(at, "{}\"[]\r\n");
        if (*at == '{' || *at == '}')
            depth += *at++ == '{' ? 1 : -1;
        else
            at = *at == '"' ? find_quoted_end(at) : NULL;
    } while (at && depth > 0);
    return at;
}

/* Returns the end of the value at `at`, or NULL if none starts there. */
static const char *find_value_end(const char *at)
{
    if (is_quote(*at)) return find_quoted_end(at);
    if (*at == '{') return find_set_end(at);
    const char *end = at + strcspn(at, "=,[]{}\r\n");
    while (end > at && is_blank(end[-1])) end--;
    return end > at ? end : NULL;
}

/* Reads the field that follows the '&' or ',' at `at`. Returns the ',' or ']' that ends it, or NULL
 * if it is malformed. */
static const char *read_field(const char *at, field *out)
{
    const bool is_mrbayes = strncmp(at, "&B ", 3) == 0 && *skip_blanks(at + 3) != '=';
    out->name = skip_blanks(at + (is_mrbayes ? 3 : 1));
    out->name_end = find_name_end(out->name);
    at = skip_blanks(out->name_end);
    if (out->name_end == out->name || *out->name == '&') return NULL;
    if (!is_mrbayes && *at != '=') return NULL;
    out->value = is_mrbayes ? at : skip_blanks(at + 1);
    out->value_end = find_value_end(out->value);
    if (!out->value_end) return NULL;
    at = skip_blanks(out->value_end);
    return *at == ',' || *at == ']' ? at : NULL;
}

static bool is_well_formed(const char *comment)
{
    field unused;
    const char *at = comment + 1;
    while (at && *at != ']') at = read_field(at, &unused);
    return at != NULL;
}

/* Returns a node's annotations, which are whole comments side by side. */
static const char *annotations_of(const phylonn_tree *tree, int64_t node)
{
    const int32_t start = tree->nodes[node].annotation;
    return start < 0 ? "" : tree->annotations.data + start;
}

/* Reads the next field of a well-formed comment. `at` is the start of a node's annotations, or what
 * the last call returned. Returns NULL when no field is left. */
static const char *next_field(const char *at, field *out)
{
    if (*at == ',') return read_field(at, out);
    if (*at == ']') at++;
    while (*at && !is_well_formed(at)) at = skip_comment(at);
    return *at ? read_field(at + 1, out) : NULL;
}

static bool has_name(const field *item, const char *name)
{
    const size_t length = (size_t)(item->name_end - item->name);
    return strncmp(item->name, name, length) == 0 && name[length] == '\0';
}

const char *tree_get_value(phylonn_context *ctx, const phylonn_tree *tree, int64_t node,
                           const char *name, text_buffer *buffer)
{
    field item, last = {0};
    for (const char *at = annotations_of(tree, node); (at = next_field(at, &item));)
        if (has_name(&item, name)) last = item;
    if (!last.value) return NULL;
    text_truncate(buffer, 0);
    if (is_quote(*last.value))
        append_unquoted(ctx, buffer, last.value, last.value_end - 1);
    else
        text_append(ctx, buffer, last.value, last.value_end - last.value);
    return buffer->failed ? NULL : buffer->data;
}

void tree_annotate(phylonn_context *ctx, phylonn_tree *tree, int64_t node, const char *start,
                   const char *end)
{
    /* A node's further comments overwrite the NUL that ended its last. */
    int32_t *annotation = &tree->nodes[node].annotation;
    tree->annotations.length -= *annotation >= 0;
    const int32_t offset = node_text_add(ctx, &tree->annotations, start, end - start);
    if (*annotation < 0 || offset < 0) *annotation = offset;
}

/* Appends a node's fields, except any that is called `omitted`, as an annotation without its ']'.
 * Returns whether there were any. */
static bool append_fields(phylonn_context *ctx, const phylonn_tree *tree, int64_t node,
                          const char *omitted, text_buffer *out)
{
    bool has_fields = false;
    field item;
    for (const char *at = annotations_of(tree, node); (at = next_field(at, &item));) {
        if (has_name(&item, omitted)) continue;
        text_add(ctx, out, has_fields ? "," : "[&");
        text_append(ctx, out, item.name, item.name_end - item.name);
        text_add(ctx, out, "=");
        text_append(ctx, out, item.value, item.value_end - item.value);
        has_fields = true;
    }
    return has_fields;
}

void tree_format_annotation(phylonn_context *ctx, const phylonn_tree *tree, int64_t node,
                            text_buffer *out)
{
    if (append_fields(ctx, tree, node, "", out)) text_add(ctx, out, "]");
}

static void append_value(phylonn_context *ctx, const char *value, text_buffer *out)
{
    const char *end = find_value_end(value);
    const bool is_whole = end && *end == '\0';
    if (is_whole && (*value == '{' || !strpbrk(value, " \t\v\f\"'")))
        text_add(ctx, out, value);
    else
        text_add_quoted(ctx, out, value, '"');
}

phylonn_status tree_set_value(phylonn_context *ctx, phylonn_tree *tree, int64_t node,
                              const char *name, const char *value)
{
    const bool is_word = *name && *name != '&' && !*find_name_end(name);
    if (!is_word || (value && strpbrk(value, "[]\r\n")))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "an annotation cannot hold %.80s=%.80s", name,
                        value ? value : "");
    text_buffer comment = {0};
    const bool has_others = append_fields(ctx, tree, node, name, &comment);
    if (value) {
        text_printf(ctx, &comment, "%s%s=", has_others ? "," : "[&", name);
        append_value(ctx, value, &comment);
    }
    if (comment.length) text_add(ctx, &comment, "]");
    tree->annotations.failed |= comment.failed;
    tree->nodes[node].annotation =
        node_text_add(ctx, &tree->annotations, text_string(&comment), comment.length);
    text_release(&comment);
    return text_status(ctx, &tree->annotations);
}

phylonn_status tree_set_number(phylonn_context *ctx, phylonn_tree *tree, int64_t node,
                               const char *name, double value)
{
    if (!isfinite(value)) return tree_set_value(ctx, tree, node, name, NULL);
    char digits[NUMBER_SIZE];
    number_format_exact(digits, value);
    return tree_set_value(ctx, tree, node, name, digits);
}
