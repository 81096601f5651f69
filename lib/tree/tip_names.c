#include "tree/tip_names.h"

#include "core/memory.h"
#include "tree/formats/token.h"

#include <stdlib.h>

/* Goes through the letters by which a name is compared. */
typedef struct name_cursor {
    const char *at;
    char quote; /* that encloses the name, or 0 */
} name_cursor;

static name_cursor open_name(const char *name)
{
    const char *close = is_quote(*name) ? find_closing_quote(name) : name;
    if (close > name && *close == *name && !close[1]) return (name_cursor){name + 1, *name};
    return (name_cursor){name, 0};
}

/* Returns the name's next letter, or 0 at its end. */
static unsigned char next_letter(name_cursor *name)
{
    if (name->quote && *name->at == name->quote) name->at++; /* it is doubled, or the last */
    const char c = *name->at++;
    return (unsigned char)(c == '_' ? ' ' : c);
}

int compare_tip_names(const void *left, const void *right)
{
    name_cursor a = open_name(*(const char *const *)left),
                b = open_name(*(const char *const *)right);
    for (;;) {
        const int letter = next_letter(&a), difference = letter - next_letter(&b);
        if (difference || !letter) return difference;
    }
}

int compare_names_in_any_case(const char *left, const char *right)
{
    name_cursor a = open_name(left), b = open_name(right);
    for (;;) {
        const char letter = lower_case((char)next_letter(&a));
        const int difference = letter - lower_case((char)next_letter(&b));
        if (difference || !letter) return difference;
    }
}

/* Appends the name that starts at `at`, and returns what follows it. */
static const char *take_name(phylonn_context *ctx, const char *at, text_buffer *out)
{
    const char *close = is_quote(*at) ? find_closing_quote(at) : at;
    if (close > at && *close == *at) {
        append_unquoted(ctx, out, at, close);
        at = close + 1;
    }
    size_t length = strcspn(at, ",\r\n"), trimmed = length;
    while (trimmed > 0 && is_blank(at[trimmed - 1])) trimmed--;
    text_append(ctx, out, at, (int64_t)trimmed);
    text_append(ctx, out, "", 1);
    return at + length;
}

phylonn_status name_list_parse(phylonn_context *ctx, const char *option, const char *text,
                               name_list *list)
{
    if (!text) return PHYLONN_OK;
    int64_t count = 0;
    for (; *(text += strspn(text, ", \t\r\n")); count++) text = take_name(ctx, text, &list->text);
    RETURN_IF_FAILED(text_status(ctx, &list->text));
    if (count == 0)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the option %s names no tip", option);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, list->names, count));
    const char *name = list->text.data;
    for (int64_t i = 0; i < count; i++, name += strlen(name) + 1) list->names[i] = name;
    qsort((void *)list->names, (size_t)count, sizeof *list->names, compare_tip_names);
    for (int64_t i = 0; i < count; i++)
        if (i == 0 || compare_tip_names(&list->names[i], &list->names[list->count - 1]) != 0)
            list->names[list->count++] = list->names[i];
    return PHYLONN_OK;
}

/* Returns the name of a tip that contains `wanted`, or else that of the last tip. */
static const char *tip_to_suggest(const phylonn_tree *tree, const char *wanted)
{
    int64_t node = 0;
    while (node < tree->node_count - 1 &&
           (tree->nodes[node].children || !strstr(phylonn_tree_label(tree, node), wanted)))
        node++;
    return phylonn_tree_label(tree, node);
}

phylonn_status name_list_mark(phylonn_context *ctx, const name_list *list, const phylonn_tree *tree,
                              bool *is_named)
{
    if (list->count == 0) return PHYLONN_OK;
    bool *is_found = mem_zeroed(ctx, list->count, sizeof *is_found);
    if (!is_found) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < tree->node_count; i++) {
        if (tree->nodes[i].children) continue;
        const char *label = phylonn_tree_label(tree, i);
        const char **match =
            (const char **)bsearch((const void *)&label, (const void *)list->names,
                                   (size_t)list->count, sizeof label, compare_tip_names);
        if (!match) continue;
        is_found[match - list->names] = true;
        is_named[i] = true;
    }
    int64_t absent = 0;
    while (absent < list->count && is_found[absent]) absent++;
    mem_free(is_found);
    if (absent == list->count) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "no tip is named '%.200s'; write it as the tree does, such as '%.200s'",
                    list->names[absent], tip_to_suggest(tree, list->names[absent]));
}

void name_list_add(phylonn_context *ctx, text_buffer *list, const char *name)
{
    if (list->length) text_add(ctx, list, ",");
    if (strchr(name, ',') || is_quote(*name))
        text_add_quoted(ctx, list, name, '\'');
    else
        text_add(ctx, list, name);
}

uint64_t tip_name_hash(const char *name)
{
    uint64_t hash = 1;
    name_cursor cursor = open_name(name);
    for (unsigned char letter; (letter = next_letter(&cursor));) {
        hash = (hash ^ letter) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    return hash;
}

uint64_t tip_names_hash(const phylonn_tree *tree)
{
    uint64_t sum = 0;
    for (int64_t i = 0; i < tree->node_count; i++)
        if (!tree->nodes[i].children) sum += tip_name_hash(phylonn_tree_label(tree, i));
    return sum;
}

/* The name comes first, so that compare_tip_names() can order these too. */
typedef struct numbered_name {
    const char *name;
    int32_t number;
    bool is_taken;
} numbered_name;

/* Names that differ only in underscores and spaces are still two, where both are given. */
static int compare_exactly(const void *left, const void *right)
{
    const numbered_name *a = left, *b = right;
    const int order = compare_tip_names(a, b);
    return order ? order : strcmp(a->name, b->name);
}

static phylonn_status number_tips(phylonn_context *ctx, const phylonn_tree *tree,
                                  numbered_name *sorted, int64_t count, int32_t *numbers)
{
    for (int64_t i = 0; i < tree->node_count; i++) {
        if (tree->nodes[i].children) continue;
        numbered_name key = {.name = phylonn_tree_label(tree, i)};
        numbered_name *match = bsearch(&key, sorted, (size_t)count, sizeof key, compare_exactly);
        if (!match) match = bsearch(&key, sorted, (size_t)count, sizeof key, compare_tip_names);
        if (!match || match->is_taken)
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the tree has %s '%.200s'",
                            match ? "two tips called" : "an unknown tip,", key.name);
        match->is_taken = true;
        numbers[i] = match->number;
    }
    for (int64_t i = 0; i < count; i++)
        if (!sorted[i].is_taken)
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the tree lacks the tip '%.200s'",
                            sorted[i].name);
    return PHYLONN_OK;
}

phylonn_status match_tips(phylonn_context *ctx, const phylonn_tree *tree, const char *const *names,
                          int64_t count, int32_t *numbers)
{
    numbered_name *sorted = mem_alloc(ctx, count, sizeof *sorted);
    if (!sorted) return PHYLONN_ERR_MEMORY;
    for (int32_t i = 0; i < count; i++) sorted[i] = (numbered_name){names[i], i, false};
    qsort(sorted, (size_t)count, sizeof *sorted, compare_exactly);
    const phylonn_status status = number_tips(ctx, tree, sorted, count, numbers);
    mem_free(sorted);
    return status;
}

void list_tip_names(const phylonn_tree *tree, const char **names)
{
    for (int64_t i = 0; i < tree->node_count; i++)
        if (!tree->nodes[i].children) *names++ = phylonn_tree_label(tree, i);
}
