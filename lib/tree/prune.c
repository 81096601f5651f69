#include "tree/prune.h"

#include "core/memory.h"
#include "tree/extinct.h"
#include "tree/formats/token.h"

#include <math.h>
#include <stdlib.h>

/* Gives the letters of a name by which it is compared. */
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

/* 0 at the end. */
static unsigned char next_letter(name_cursor *name)
{
    if (name->quote && *name->at == name->quote) name->at++; /* it is doubled, or the last */
    const char c = *name->at++;
    return (unsigned char)(c == '_' ? ' ' : c);
}

int compare_tip_names(const void *one, const void *other)
{
    name_cursor a = open_name(*(const char *const *)one),
                b = open_name(*(const char *const *)other);
    for (;;) {
        const int letter = next_letter(&a), difference = letter - next_letter(&b);
        if (difference || !letter) return difference;
    }
}

int compare_names_in_any_case(const char *one, const char *other)
{
    name_cursor a = open_name(one), b = open_name(other);
    for (;;) {
        const char letter = lower_case((char)next_letter(&a));
        const int difference = letter - lower_case((char)next_letter(&b));
        if (difference || !letter) return difference;
    }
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
    int32_t living;      /* tips below it that are not extinct, whether they stay or not */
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

/* Set `kept`, `named` and `living` at the tips, and name the extinct ones in `note`. */
static phylonn_status mark_tips(phylonn_context *ctx, const pruning *cuts, const phylonn_tree *tree,
                                node_fate *fates, text_buffer *note)
{
    bool *is_dropped = mem_zeroed(ctx, 3 * tree->node_count, sizeof *is_dropped);
    if (!is_dropped) return PHYLONN_ERR_MEMORY;
    bool *is_named = is_dropped + tree->node_count, *is_extinct = is_named + tree->node_count;
    phylonn_status status = name_list_mark(ctx, &cuts->drop, tree, is_dropped);
    if (status == PHYLONN_OK) status = name_list_mark(ctx, &cuts->clade, tree, is_named);
    if (status == PHYLONN_OK && cuts->drops_extinct)
        status = mark_extinct_tips(ctx, tree, cuts->tolerance, is_dropped, is_extinct, note);
    for (int64_t i = 0; i < tree->node_count; i++) {
        fates[i].living = !tree->nodes[i].children && !is_extinct[i];
        fates[i].kept = fates[i].living && !is_dropped[i];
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
        parent->living += fates[i].living;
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

/* Without its extinct relatives, a clade's stem reaches back to the last split from a living one,
 * or else to the start of the tree. */
static double living_stem(const phylonn_tree *tree, int64_t crown, const node_fate *fates)
{
    double stem = tree->nodes[crown].length;
    for (int64_t up = tree->nodes[crown].parent; up >= 0 && fates[up].living == fates[crown].living;
         up = tree->nodes[up].parent)
        if (!isnan(tree->nodes[up].length)) stem += tree->nodes[up].length;
    return isinf(stem) ? (double)NAN : stem;
}

static phylonn_status prune(phylonn_context *ctx, const pruning *cuts, const phylonn_tree *tree,
                            node_fate *fates, phylonn_tree *out)
{
    const bool is_shapeless = tree->shapeless;
    if (out != tree) {
        tree_clear(out);
        RETURN_IF_FAILED(tree_copy_node_texts(ctx, tree, out));
        RETURN_IF_FAILED(tree_copy_details(ctx, tree, out));
        RETURN_IF_FAILED(MEM_RESERVE(ctx, out->nodes, tree->node_count));
    }
    RETURN_IF_FAILED(mark_tips(ctx, cuts, tree, fates, &out->note));
    int64_t crown = find_crown(tree, fates);
    if (crown < 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "fewer than two tips are left after dropping");
    const double stem =
        cuts->drops_extinct ? living_stem(tree, crown, fates) : tree->nodes[crown].length;
    rebuild(tree, crown, fates, out);
    out->nodes[0].length = stem;
    out->shapeless = is_shapeless;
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
        name_cursor name = open_name(phylonn_tree_label(tree, i));
        for (unsigned char letter; (letter = next_letter(&name));) {
            hash = (hash ^ letter) * UINT64_C(0x9E3779B97F4A7C15);
            hash ^= hash >> 29;
        }
        sum += hash;
    }
    return sum;
}
