#include "tree/tree.h"

#include "core/memory.h"
#include "core/number.h"

#include <math.h>

void tree_clear(phylonn_tree *tree)
{
    tree->node_count = tree->tips = 0;
    tree->shapeless = false;
    tree->clock_rate = 0;
    text_truncate(&tree->labels, 0);
    text_truncate(&tree->annotations, 0);
    text_truncate(&tree->name, 0);
    text_truncate(&tree->note, 0);
}

void tree_release(phylonn_tree *tree)
{
    mem_free(tree->nodes);
    mem_free(tree->file);
    text_release(&tree->labels);
    text_release(&tree->annotations);
    text_release(&tree->name);
    text_release(&tree->note);
    *tree = (phylonn_tree){0};
}

phylonn_status phylonn_tree_copy(phylonn_context *ctx, const phylonn_tree *tree, phylonn_tree **out)
{
    if (out) *out = NULL;
    if (!ctx || !tree || !out) return ctx_null_argument(ctx, __func__);
    return tree_clone(ctx, tree, NULL, 0, out);
}

void phylonn_tree_free(phylonn_tree *tree)
{
    if (tree) tree_release(tree);
    mem_free(tree);
}

phylonn_status tree_add_node(phylonn_context *ctx, phylonn_tree *tree, int64_t parent,
                             double length)
{
    if (tree->node_count == TREE_MAX_NODES)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT, "the tree has more than the limit of %d nodes",
                        TREE_MAX_NODES);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, tree->nodes, tree->node_count + 1));
    tree->nodes[tree->node_count++] = (tree_node){length, (int32_t)parent, 0, -1, -1};
    /* A first child takes its parent's place as a tip. */
    if (parent < 0 || tree->nodes[parent].children > 0) tree->tips++;
    if (parent >= 0) tree->nodes[parent].children++;
    return PHYLONN_OK;
}

int32_t node_text_add(phylonn_context *ctx, text_buffer *texts, const char *text, int64_t length)
{
    /* This runs for every tip that is read, and two calls of text_append() cost much more. */
    const int64_t start = texts->length;
    texts->failed |=
        start > INT32_MAX || MEM_RESERVE(ctx, texts->data, start + length + 2) != PHYLONN_OK;
    if (texts->failed) return -1;
    char *copy = memcpy(texts->data + start, text, (size_t)length);
    copy[length] = copy[length + 1] = '\0';
    texts->length += length + 1;
    return (int32_t)start;
}

void tree_set_label(phylonn_context *ctx, phylonn_tree *tree, int64_t node, const char *label,
                    int64_t length)
{
    tree->nodes[node].label = node_text_add(ctx, &tree->labels, label, length);
}

phylonn_status phylonn_tree_set_name(phylonn_context *ctx, phylonn_tree *tree, const char *name)
{
    if (!ctx || !tree) return ctx_null_argument(ctx, __func__);
    text_buffer copy = {0}; /* `name` may point into the old one */
    if (name && *name) text_add(ctx, &copy, name);
    RETURN_IF_FAILED(text_status(ctx, &copy));
    text_release(&tree->name);
    tree->name = copy;
    return PHYLONN_OK;
}

const char *phylonn_tree_name(const phylonn_tree *tree)
{
    return tree && tree->name.length ? tree->name.data : NULL;
}

/* Appends nothing for an empty text, so that a copy of it takes no memory. */
static phylonn_status copy_text(phylonn_context *ctx, const text_buffer *from, text_buffer *to)
{
    if (from->length) text_append(ctx, to, from->data, from->length);
    return text_status(ctx, to);
}

phylonn_status tree_copy(phylonn_context *ctx, const phylonn_tree *from, phylonn_tree *to)
{
    tree_clear(to);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, to->nodes, from->node_count));
    memcpy(to->nodes, from->nodes, (size_t)from->node_count * sizeof *from->nodes);
    to->node_count = from->node_count;
    to->tips = from->tips;
    to->clock_rate = from->clock_rate;
    to->shapeless = from->shapeless;
    RETURN_IF_FAILED(copy_text(ctx, &from->labels, &to->labels));
    RETURN_IF_FAILED(copy_text(ctx, &from->annotations, &to->annotations));
    RETURN_IF_FAILED(copy_text(ctx, &from->name, &to->name));
    return copy_text(ctx, &from->note, &to->note);
}

void tree_describe_reading(phylonn_context *ctx, const phylonn_tree *tree, text_buffer *note)
{
    if (tree->clock_rate != 0)
        text_add_remark(
            ctx, note,
            "the branch lengths were divided by MrBayes' clockrate, to turn them into times");
    text_add_remark(ctx, note, tree->note.data);
}

int32_t tree_crown(const phylonn_tree *tree)
{
    int32_t crown = 0;
    while (tree->nodes[crown].children == 1) crown++;
    return crown;
}

bool tree_find_depths(const phylonn_tree *tree, double *depths)
{
    depths[0] = 0;
    for (int64_t i = 1; i < tree->node_count; i++) {
        depths[i] = depths[tree->nodes[i].parent] + tree->nodes[i].length;
        if (!isfinite(depths[i])) return false;
    }
    return true;
}

phylonn_status tree_number_tips(phylonn_context *ctx, phylonn_tree *tree)
{
    char label[1 + NUMBER_SIZE] = "t";
    double tip = 0;
    for (int64_t node = 0; node < tree->node_count; node++)
        if (tree->nodes[node].children == 0)
            tree_set_label(ctx, tree, node, label, 1 + number_format(label + 1, ++tip));
    return text_status(ctx, &tree->labels);
}

phylonn_status tree_deliver(phylonn_status status, phylonn_tree *tree, phylonn_tree **out)
{
    *out = status == PHYLONN_OK ? tree : NULL;
    if (status != PHYLONN_OK) phylonn_tree_free(tree);
    return status;
}

phylonn_status tree_clone(phylonn_context *ctx, const phylonn_tree *tree, const char *file,
                          int64_t position, phylonn_tree **out)
{
    *out = NULL;
    phylonn_tree *copy = mem_zeroed(ctx, 1, sizeof *copy);
    if (!copy) return PHYLONN_ERR_MEMORY;
    copy->file = file ? mem_string(ctx, file) : NULL;
    copy->position = position;
    return tree_deliver(file && !copy->file ? PHYLONN_ERR_MEMORY : tree_copy(ctx, tree, copy), copy,
                        out);
}

int64_t phylonn_tree_tips(const phylonn_tree *tree)
{
    return tree ? tree->tips : 0;
}

int64_t phylonn_tree_nodes(const phylonn_tree *tree)
{
    return tree ? tree->node_count : 0;
}

/* Returns whether there is a tree, and `node` is one of its nodes. */
static bool has_node(const phylonn_tree *tree, int64_t node)
{
    return tree && node >= 0 && node < tree->node_count;
}

int64_t phylonn_tree_parent(const phylonn_tree *tree, int64_t node)
{
    return has_node(tree, node) ? tree->nodes[node].parent : -1;
}

void phylonn_tree_copy_nodes(const phylonn_tree *tree, int64_t *parents, double *lengths)
{
    for (int64_t node = 0; has_node(tree, node); node++) {
        if (parents) parents[node] = tree->nodes[node].parent;
        if (lengths) lengths[node] = tree->nodes[node].length;
    }
}

double phylonn_tree_length(const phylonn_tree *tree, int64_t node)
{
    return has_node(tree, node) ? tree->nodes[node].length : (double)NAN;
}

const char *phylonn_tree_label(const phylonn_tree *tree, int64_t node)
{
    bool labelled = has_node(tree, node) && tree->nodes[node].label >= 0;
    return labelled ? tree->labels.data + tree->nodes[node].label : "";
}
