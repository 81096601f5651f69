/* Writes a tree as Newick. */
#include "core/number.h"
#include "tree/columns.h"
#include "tree/formats/newick.h"

#include <math.h>
#include <string.h>

static void add_node(phylonn_context *ctx, const phylonn_tree *tree, int64_t node, int style,
                     text_buffer *out)
{
    const char *label = phylonn_tree_label(tree, node);
    if (*label && strpbrk(label, " \t\v\f()[]{}':;,=\"\\"))
        text_add_quoted(ctx, out, label, '\'');
    else if (*label)
        text_add(ctx, out, label);
    if ((style & NEWICK_COLUMNS) && tree->nodes[node].annotation >= 0)
        tree_format_annotation(ctx, tree, node, out);
    double length = tree->nodes[node].length;
    if (isnan(length)) return;
    char digits[1 + NUMBER_SIZE] = ":";
    const int count = (style & NEWICK_EXACT) ? number_format_exact(digits + 1, length)
                                             : number_format(digits + 1, length);
    text_append(ctx, out, digits, 1 + count);
}

phylonn_status newick_format(phylonn_context *ctx, const phylonn_tree *tree, int style,
                             text_buffer *out)
{
    for (int64_t node = 0; node < tree->node_count; node++) {
        if (tree->nodes[node].children) {
            text_append(ctx, out, "(", 1);
            continue;
        }
        add_node(ctx, tree, node, style, out);
        /* Close the clades that end with this tip. */
        int64_t next_parent = phylonn_tree_parent(tree, node + 1);
        for (int64_t up = tree->nodes[node].parent; up != next_parent;
             up = tree->nodes[up].parent) {
            text_append(ctx, out, ")", 1);
            add_node(ctx, tree, up, style, out);
        }
        text_add(ctx, out, next_parent < 0 ? ";\n" : ",");
    }
    return text_status(ctx, out);
}

phylonn_status phylonn_tree_write(phylonn_context *ctx, const phylonn_tree *tree,
                                  phylonn_output *output)
{
    if (!ctx || !tree || !output) return ctx_null_argument(ctx, __func__);
    for (int64_t node = 0; node < tree->node_count; node++)
        if (strpbrk(phylonn_tree_label(tree, node), "\r\n"))
            return ctx_fail(
                ctx, PHYLONN_ERR_FORMAT,
                "the label of node %lld holds a line break, which cannot be written in Newick",
                (long long)node);
    text_buffer line = {0};
    phylonn_status status = newick_format(ctx, tree, NEWICK_EXACT, &line);
    if (status == PHYLONN_OK)
        status = phylonn_output_write(ctx, output, line.data, (size_t)line.length);
    text_release(&line);
    return status;
}
