#include "tree/formats/translation.h"

#include "core/memory.h"
#include "tree/formats/token.h"

#include <stdlib.h>
#include <string.h>

/* Bytes of names that a tree may take beyond each name once. Without a bound, one long name on
 * every tip would make gigabytes of a small file. */
enum { MOST_REPEATED_BYTES = 1 << 20 };

struct translation {
    int64_t holders, count;
    text_buffer pairs; /* key, NUL, name, NUL, ... */
    const char **keys; /* sorted */
};

translation *translation_share(translation *names)
{
    if (names) names->holders++;
    return names;
}

void translation_release(translation *names)
{
    if (!names || --names->holders > 0) return;
    text_release(&names->pairs);
    mem_free(names->keys);
    mem_free(names);
}

/* Appends a quoted token, or a bare one that runs to one of `stops`. Returns where the next is. */
static const char *read_token(phylonn_context *ctx, const char *at, const char *stops,
                              text_buffer *out)
{
    const char *end = is_quote(*at) ? find_closing_quote(at) : at;
    if (end > at && *end == *at) {
        append_unquoted(ctx, out, at, end++);
    } else {
        for (end = at + strcspn(at, stops); *end == '[';) {
            const char *rest = skip_brackets_in_name(end, " \t\r\n,[");
            if (rest == end) break;
            end = rest + strcspn(rest, stops);
        }
        while (end > at && is_blank(end[-1])) end--;
        if (*at == '_' || !strchr(stops, ' ')) at = find_bracketed_start(at);
        text_append(ctx, out, at, end - at);
    }
    text_append(ctx, out, "", 1);
    return skip_filler(end);
}

/* Releases `*names`, and puts an empty translation in its place. */
static phylonn_status begin_translation(phylonn_context *ctx, translation **names)
{
    translation_release(*names);
    *names = mem_copy(ctx, &(translation){.holders = 1}, sizeof **names);
    return *names ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

static phylonn_status sort_keys(phylonn_context *ctx, translation *names, int64_t count)
{
    RETURN_IF_FAILED(text_status(ctx, &names->pairs));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, names->keys, count));
    const char *at = names->pairs.data;
    for (int64_t i = 0; i < 2 * count; i++, at += strlen(at) + 1)
        if (i % 2 == 0) names->keys[names->count++] = at;
    qsort(names->keys, (size_t)count, sizeof *names->keys, compare_strings);
    return PHYLONN_OK;
}

phylonn_status translation_parse(phylonn_context *ctx, const char *text, translation **out)
{
    RETURN_IF_FAILED(begin_translation(ctx, out));
    text_buffer *pairs = &(*out)->pairs;
    int64_t count = 0;
    for (const char *at = skip_filler(text); *at && *at != '['; count++) {
        at = read_token(ctx, at, " \t\r\n,[", pairs);
        at = read_token(ctx, at, "\r\n,[", pairs);
        if (*at == ',') at = skip_filler(at + 1);
    }
    return sort_keys(ctx, *out, count);
}

phylonn_status translation_number_taxa(phylonn_context *ctx, const char *text, translation **out)
{
    RETURN_IF_FAILED(begin_translation(ctx, out));
    text_buffer *pairs = &(*out)->pairs;
    int64_t count = 0;
    for (const char *at = skip_filler(text); *at && *at != '[' && !pairs->failed;) {
        text_printf(ctx, pairs, "%lld%c", (long long)++count, '\0');
        int64_t start = pairs->length;
        at = read_token(ctx, at, " \t\r\n[", pairs);
        const char *name = text_string(pairs) + start;
        if (pairs->failed || name[strspn(name, "0123456789")]) continue;
        translation_release(*out);
        *out = NULL;
        return PHYLONN_OK;
    }
    return sort_keys(ctx, *out, count);
}

phylonn_status translation_apply(phylonn_context *ctx, const translation *names, const char *file,
                                 phylonn_tree *tree)
{
    const int64_t start = tree->labels.length;
    for (int64_t node = 0; names && node < tree->node_count; node++) {
        if (tree->nodes[node].children) continue;
        const char *label = phylonn_tree_label(tree, node);
        const char *const *key =
            bsearch(&label, names->keys, (size_t)names->count, sizeof *key, compare_strings);
        if (!key) continue;
        const char *name = *key + strlen(*key) + 1;
        tree_set_label(ctx, tree, node, name, (int64_t)strlen(name));
        if (tree->labels.length - start > names->pairs.length + MOST_REPEATED_BYTES)
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "%s: too many tips share a translated name, such as '%.40s'; check the "
                            "file's TRANSLATE table",
                            file ? file : "the text", name);
    }
    return text_status(ctx, &tree->labels);
}
