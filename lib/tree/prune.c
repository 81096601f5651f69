#include "tree/prune.h"

#include "core/memory.h"
#include "tree/token.h"

#include <math.h>
#include <stdlib.h>

static unsigned char name_letter(char c)
{
    return (unsigned char)(c == '_' ? ' ' : c);
}

int compare_tip_names(const void *one, const void *other)
{
    const char *a = *(const char *const *)one, *b = *(const char *const *)other;
    for (; *a && name_letter(*a) == name_letter(*b); a++) b++;
    return name_letter(*a) - name_letter(*b);
}

/* Append the name that starts at `at`, and give what follows it. */
static const char *take_name(phylonn_context *ctx, const char *at, text_buffer *out)
{
    const char *close = is_quote(*at) ? find_closing_quote(at) : at;
    if (close > at && *close == *at) {
        append_unquoted(ctx, out, at, close);
        at = close + 1;
    }
    size_t length = strcspn(at, ",\r\n"), kept = length;
    while (kept > 0 && is_blank(at[kept - 1])) kept--;
    text_append(ctx, out, at, (int64_t)kept);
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
    if (count == 0) return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s names no tip", option);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, list->names, count));
    const char *name = list->text.data;
    for (int64_t i = 0; i < count; i++, name += strlen(name) + 1) list->names[i] = name;
    qsort((void *)list->names, (size_t)count, sizeof *list->names, compare_tip_names);
    for (int64_t i = 0; i < count; i++)
        if (i == 0 || compare_tip_names(&list->names[i], &list->names[list->count - 1]) != 0)
            list->names[list->count++] = list->names[i];
    return PHYLONN_OK;
}

phylonn_status pruning_parse(phylonn_context *ctx, const char *drop, const char *clade,
                             pruning *cuts)
{
    RETURN_IF_FAILED(name_list_parse(ctx, "drop", drop, &cuts->drop));
    RETURN_IF_FAILED(name_list_parse(ctx, "clade", clade, &cuts->clade));
    if (cuts->clade.count != 1) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "a clade needs two tips or more, whose common ancestor is its crown");
}

void pruning_release(pruning *cuts)
{
    text_release(&cuts->drop.text);
    text_release(&cuts->clade.text);
    mem_free(cuts->drop.names);
    mem_free(cuts->clade.names);
    *cuts = (pruning){0};
}

typedef struct node_fate {
    int32_t kept, named; /* tips below it that stay, and that the clade's list names */
    int32_t branches;    /* children that keep a tip */
    int32_t place;       /* in the new tree, of it or its nearest ancestor there */
    double above;        /* length from that ancestor, if the node itself is passed through */
    bool is_inside;
} node_fate;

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
                    list->names[absent], phylonn_tree_label(tree, tree->node_count - 1));
}

/* Set `kept` and `named` at the tips. */
static phylonn_status mark_tips(phylonn_context *ctx, const pruning *cuts, const phylonn_tree *tree,
                                node_fate *fates)
{
    bool *is_dropped = mem_zeroed(ctx, 2 * tree->node_count, sizeof *is_dropped);
    if (!is_dropped) return PHYLONN_ERR_MEMORY;
    bool *is_named = is_dropped + tree->node_count;
    phylonn_status status = name_list_mark(ctx, &cuts->drop, tree, is_dropped);
    if (status == PHYLONN_OK) status = name_list_mark(ctx, &cuts->clade, tree, is_named);
    for (int64_t i = 0; i < tree->node_count; i++) {
        fates[i].kept = !tree->nodes[i].children && !is_dropped[i];
        fates[i].named = is_named[i];
    }
    mem_free(is_dropped);
    return status;
}

/* The first node with two branches that stay, at or below the named tips' common ancestor. */
static int64_t find_crown(const phylonn_tree *tree, node_fate *fates)
{
    for (int64_t i = tree->node_count - 1; i > 0; i--) {
        node_fate *parent = &fates[tree->nodes[i].parent];
        parent->kept += fates[i].kept;
        parent->named += fates[i].named;
        parent->branches += fates[i].kept > 0;
    }
    int64_t top = 0, crown;
    for (int64_t i = 0; fates[0].named && i < tree->node_count; i++)
        if (fates[i].named == fates[0].named) top = i;
    if (fates[top].kept < 2) return -1;
    for (crown = top; fates[crown].branches < 2;) crown++;
    return crown;
}

/* Nodes only move towards the front, so the new tree may overwrite the old. */
static void rebuild(const phylonn_tree *tree, int64_t crown, node_fate *fates, phylonn_tree *out)
{
    const int64_t end = tree->node_count;
    int64_t count = 0;
    for (int64_t i = crown; i < end; i++) {
        tree_node node = tree->nodes[i];
        node_fate *fate = &fates[i];
        const node_fate *parent = i > crown ? &fates[node.parent] : NULL;
        fate->is_inside = fate->kept > 0 && (!parent || parent->is_inside);
        if (!fate->is_inside) continue;
        node.length += parent ? parent->above : 0;
        fate->place = node.parent = parent ? parent->place : -1;
        node.children = fate->branches;
        fate->above = fate->branches == 1 ? node.length : 0;
        if (fate->branches == 1) continue;
        fate->place = (int32_t)count;
        out->nodes[count++] = node;
    }
    out->node_count = count;
    out->tips = fates[crown].kept;
}

static phylonn_status prune(phylonn_context *ctx, const pruning *cuts, const phylonn_tree *tree,
                            node_fate *fates, phylonn_tree *out)
{
    RETURN_IF_FAILED(mark_tips(ctx, cuts, tree, fates));
    int64_t crown = find_crown(tree, fates);
    if (crown < 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "fewer than two tips are left after dropping");
    if (out != tree) {
        tree_clear(out);
        text_append(ctx, &out->labels, tree->labels.data, tree->labels.length);
        RETURN_IF_FAILED(text_status(ctx, &out->labels));
        RETURN_IF_FAILED(tree_set_name(ctx, out, phylonn_tree_name(tree)));
        RETURN_IF_FAILED(MEM_RESERVE(ctx, out->nodes, tree->node_count));
    }
    rebuild(tree, crown, fates, out);
    return PHYLONN_OK;
}

phylonn_status pruning_apply(phylonn_context *ctx, const pruning *cuts, const phylonn_tree *tree,
                             phylonn_tree *out)
{
    node_fate *fates = mem_zeroed(ctx, tree->node_count, sizeof *fates);
    phylonn_status status = fates ? prune(ctx, cuts, tree, fates, out) : PHYLONN_ERR_MEMORY;
    mem_free(fates);
    return status;
}

void name_list_add(phylonn_context *ctx, text_buffer *list, const char *name)
{
    if (list->length) text_add(ctx, list, ",");
    if (strchr(name, ',') || is_quote(*name))
        text_add_quoted(ctx, list, name, '\'');
    else
        text_add(ctx, list, name);
}

uint64_t tip_names_hash(const phylonn_tree *tree)
{
    uint64_t sum = 0;
    for (int64_t i = 0; i < tree->node_count; i++) {
        if (tree->nodes[i].children) continue;
        uint64_t hash = 1;
        for (const char *at = phylonn_tree_label(tree, i); *at; at++) {
            hash = (hash ^ name_letter(*at)) * UINT64_C(0x9E3779B97F4A7C15);
            hash ^= hash >> 29;
        }
        sum += hash;
    }
    return sum;
}
