#include "figure/plot/table_tree.h"

#include <math.h>
#include <stdlib.h>

#define LARGEST_NODE 1e15

static bool is_node_number(double value)
{
    return value >= 0 && value <= LARGEST_NODE && value == floor(value);
}

static phylonn_status read_node_row(const result_table *from, int64_t row, node_row *out)
{
    double number, parent;
    RETURN_IF_FAILED(result_number(from, row, NODE, &number));
    RETURN_IF_FAILED(result_number(from, row, PARENT, &parent));
    if (!is_node_number(number) || !(isnan(parent) || (is_node_number(parent) && parent < number)))
        return refuse_row(from, row,
                          "the columns node and parent need whole numbers from 0, and the parent's "
                          "must be the smaller");
    *out = (node_row){row, (int64_t)number, isnan(parent) ? -1 : (int64_t)parent, 0};
    return PHYLONN_OK;
}

static int compare_numbers(const void *left, const void *right)
{
    const node_row *a = left, *b = right;
    return (a->number > b->number) - (a->number < b->number);
}

static int compare_node_rows(const void *left, const void *right)
{
    const node_row *a = left, *b = right;
    const int by_number = compare_numbers(a, b);
    return by_number ? by_number : (a->row > b->row) - (a->row < b->row);
}

static phylonn_status read_time(const result_table *from, int64_t row, int column, double *out)
{
    RETURN_IF_FAILED(result_number(from, row, column, out));
    if (*out >= 0 && isfinite(*out)) return PHYLONN_OK;
    return refuse_row(from, row, "this row's age or length is missing, negative or infinite");
}

/* Adds the node of row `index`. A table of branches has no row for the root, so the root is the
 * parent of its first row. */
static phylonn_status add_node(const plot_data *data, table_tree *out, int64_t index)
{
    const result_table *from = &data->from;
    node_row *own = &out->rows[index];
    drawn_node *nodes = out->drawn.nodes, added = {.parent = -1};
    const bool adds_root = data->kind == OF_BRANCHES && out->rows[0].parent >= 0;
    RETURN_IF_FAILED(read_time(from, own->row, AGE, &added.age));
    if (adds_root && index == 0) {
        double length;
        RETURN_IF_FAILED(read_time(from, own->row, LENGTH, &length));
        nodes[out->drawn.count++] = (drawn_node){.parent = -1, .age = added.age + length};
    }
    const node_row *parent = bsearch(&(node_row){.number = own->parent}, out->rows, (size_t)index,
                                     sizeof *own, compare_numbers);
    if (parent)
        added.parent = parent->node;
    else if (adds_root && own->parent == out->rows[0].parent)
        added.parent = 0;
    else if (index > 0)
        return refuse_row(from, own->row,
                          "the table has no row for this node's parent. To draw a tree, keep all "
                          "its rows, or all those of one clade");
    own->node = out->drawn.count++;
    nodes[own->node] = added;
    return PHYLONN_OK;
}

static phylonn_status link_nodes(const plot_data *data, table_tree *out)
{
    for (int64_t i = 0; i < out->row_count; i++) {
        node_row *own = &out->rows[i];
        if (i == 0 || own->number != own[-1].number)
            RETURN_IF_FAILED(add_node(data, out, i));
        else if (data->kind == OF_NODES && own->parent == own[-1].parent)
            own->node = own[-1].node;
        else
            return refuse_row(&data->from, own->row, REPEATED_NODE);
    }
    if (out->drawn.count > 1) return PHYLONN_OK;
    return refuse_row(&data->from, out->rows[0].row,
                      "this is the only node of its tree, so there is no branch to draw");
}

/* Names the tips, unless there are too many for their names to be drawn. */
static phylonn_status name_tips(const result_table *from, table_tree *out)
{
    drawn_node *nodes = out->drawn.nodes;
    int64_t tips = 0;
    for (int64_t i = out->drawn.count - 1; i > 0; i--) {
        nodes[nodes[i].parent].is_split = true;
        tips += !nodes[i].is_split;
    }
    if (tips > MOST_NAMED_TIPS) return PHYLONN_OK;
    phrase *name = out->tip_names = mem_alloc(from->ctx, tips, sizeof *name);
    if (!name) return PHYLONN_ERR_MEMORY;
    for (const node_row *own = out->rows; own < out->rows + out->row_count; own++) {
        drawn_node *node = &nodes[own->node];
        if (node->is_split || node->name) continue;
        RETURN_IF_FAILED(read_branch_name(from, own->row, name));
        node->name = name++->text;
    }
    return PHYLONN_OK;
}

phylonn_status table_tree_read(const plot_data *data, const plot_tree *tree, table_tree *out)
{
    const result_table *from = &data->from;
    out->age_label = axis_label("Age", unit_of_kind(KIND_DURATION, tree->unit));
    out->rows = mem_alloc(from->ctx, tree->row_count, sizeof *out->rows);
    out->drawn.nodes = mem_alloc(from->ctx, tree->row_count + 1, sizeof *out->drawn.nodes);
    if (!out->rows || !out->drawn.nodes) return PHYLONN_ERR_MEMORY;
    out->row_count = tree->row_count;
    for (int64_t i = 0; i < tree->row_count; i++)
        RETURN_IF_FAILED(read_node_row(from, tree->rows[i], &out->rows[i]));
    qsort(out->rows, (size_t)out->row_count, sizeof *out->rows, compare_node_rows);
    RETURN_IF_FAILED(link_nodes(data, out));
    return name_tips(from, out);
}

phylonn_status find_node(const result_table *from, const table_tree *read, int64_t row,
                         int64_t *node)
{
    node_row wanted = {0};
    RETURN_IF_FAILED(read_node_row(from, row, &wanted));
    const node_row *found =
        bsearch(&wanted, read->rows, (size_t)read->row_count, sizeof wanted, compare_numbers);
    *node = found->node;
    return PHYLONN_OK;
}

void table_tree_release(table_tree *read)
{
    mem_free(read->drawn.nodes);
    mem_free(read->rows);
    mem_free(read->tip_names);
}

void draw_table_tree(sheet *s, table_tree *read, const branch_shade *shades, int count)
{
    read->drawn.may_be_fan = true;
    s->y += place_tree(&s->d, &read->drawn, s->y, 0, read->age_label.text);
    draw_tree(&read->drawn, shades, count);
}

void draw_tree_omissions(sheet *s, const plot_tree *tree, const table_tree *read)
{
    const int64_t tips = read->drawn.nodes[0].tips;
    if ((double)tips < tree->key.facts[TIPS])
        draw_note(s, "The table has the rows of only a part of this tree.");
    if (read->drawn.is_fan)
        draw_note(s, "The root is at the centre, and the grey rings mark the ages on the axis.");
    if (tips > MOST_NAMED_TIPS)
        draw_note(s, WORDS(s, "The tips are not named, because there are more than %d.",
                           MOST_NAMED_TIPS));
}
