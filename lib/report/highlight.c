#include "report/highlight.h"

#include "core/characters.h"
#include "figure/tree_drawing.h"

#include <string.h>

/* Returns the length of the genus in a name such as Homo_sapiens, or 0 if it is no such name. */
static size_t genus_length(const char *name)
{
    static const char small_letters[] = "abcdefghijklmnopqrstuvwxyz";
    if (*name < 'A' || *name > 'Z') return 0;
    const size_t length = 1 + strspn(name + 1, small_letters);
    if (length < 2 || (name[length] != '_' && name[length] != ' ')) return 0;
    return strspn(name + length + 1, small_letters) >= 2 ? length : 0;
}

/* Counts the tips of the same genus as `name`, among the nodes from `first` up to `end`. */
static int64_t count_congeners(const phylonn_tree *tree, int64_t first, int64_t end,
                               const char *name)
{
    const size_t length = genus_length(name);
    int64_t count = 0;
    for (int64_t node = first; length && node < end; node++) {
        const char *other = phylonn_tree_label(tree, node);
        count += !tree->nodes[node].children && strncmp(other, name, length) == 0 &&
                 (other[length] == '_' || other[length] == ' ');
    }
    return count;
}

clade_name name_highlight(const assessment *whole)
{
    const phylonn_tree *tree = whole->group->tree;
    const shape_check *shift = &whole->shift;
    const char *names[2];
    const int count = subclade_names(tree, shift, names);
    if (count == 0)
        return (clade_name){.lead = shift->tips == 1 ? "An unnamed tip" : "An unnamed clade"};
    clade_name found = {.lead = count == 1 ? "The tip" : "The clade spanned by"};
    int64_t end = shift->node + 1;
    while (end < tree->node_count && tree->nodes[end].parent >= shift->node) end++;
    const int64_t in_tree = count_congeners(tree, 0, tree->node_count, names[0]);
    for (int i = 0; i < count; i++) found.taxa[i] = readable_name(names[i]);
    /* A genus says nothing if the whole tree belongs to it. */
    if (count == 1 || in_tree == tree->tips ||
        count_congeners(tree, shift->node, end, names[0]) != shift->tips)
        return found;
    found.lead = in_tree == shift->tips ? "The genus" : "A clade within the genus";
    found.taxa[0].text[MIN(genus_length(names[0]), sizeof(phrase) - 1)] = '\0';
    *found.taxa[1].text = '\0';
    return found;
}

static void add_name(phylonn_context *ctx, const assessment *whole, text_buffer *text)
{
    const clade_name name = name_highlight(whole);
    text_add(ctx, text, name.lead);
    if (*name.taxa[0].text) text_printf(ctx, text, " %s", name.taxa[0].text);
    if (*name.taxa[1].text) text_printf(ctx, text, " and %s", name.taxa[1].text);
}

void add_highlight_rate(phylonn_context *ctx, const shape_check *shift, text_buffer *text)
{
    if (shift->tips == 1)
        text_add(ctx, text, "has not split for too long");
    else if (isinf(shift->ratio))
        text_add(ctx, text, "holds all the later splits");
    else
        text_printf(ctx, text, "splits at %.*f times the rate", shift->ratio < 1 ? 2 : 1,
                    shift->ratio);
}

void describe_highlight(phylonn_context *ctx, const assessment *whole, text_buffer *text)
{
    const shape_check *shift = &whole->shift;
    add_name(ctx, whole, text);
    if (shift->tips > 1) text_printf(ctx, text, " has %lld tips. It", (long long)shift->tips);
    text_add(ctx, text, " ");
    add_highlight_rate(ctx, shift, text);
    if (has_ratio(shift)) text_add(ctx, text, " of the rest of the tree");
    text_add(ctx, text, ".");
}
