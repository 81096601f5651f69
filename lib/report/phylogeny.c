/* The figure of the tree itself, with the subclade that does not fit in red. */
#include "report/figures.h"

enum { NAME_FONT = 9, NAMED_ROW = 12, UNNAMED_HEIGHT = 720, MOST_NAME_WIDTH = 260, MARGIN = 16 };
enum { MOST_NAMED_TIPS = 160 };
#define UNSEEN_HEIGHT 0.3 /* a clade thinner than this is drawn as one line */

typedef struct tree_layout {
    panel on;
    const binary_tree *binary;
    double *heights;            /* by node, in pixels */
    int64_t shifted, shift_end; /* the nodes of the subclade that does not fit */
    double row;
} tree_layout;

static void place_nodes(tree_layout *layout)
{
    const binary_node *nodes = layout->binary->nodes;
    int64_t tip = layout->binary->tips;
    for (int64_t i = layout->binary->count - 1; i >= 0; i--)
        layout->heights[i] = nodes[i].second < 0
                                 ? layout->on.top + ((double)--tip + 0.5) * layout->row
                                 : (layout->heights[i + 1] + layout->heights[nodes[i].second]) / 2;
}

static void draw_branches(const tree_layout *layout, bool shifted)
{
    const binary_node *nodes = layout->binary->nodes;
    drawing *d = layout->on.d;
    double last_x = 0, last_y = -1;
    DRAW(d, "<path d=\"");
    for (int64_t i = 1; i < layout->binary->count; i++) {
        const bool is_thin = nodes[i].tips * layout->row < UNSEEN_HEIGHT,
                   is_shifted = i >= layout->shifted && i < layout->shift_end;
        double x = panel_x(&layout->on, nodes[nodes[i].parent].age), y = layout->heights[i];
        double from = layout->heights[nodes[i].parent];
        bool is_hidden = is_thin && y - last_y < UNSEEN_HEIGHT && x >= last_x && fabs(y - from) < 1;
        if (is_shifted == shifted && !is_hidden) {
            DRAW(d, "M%.1f %.1fV%.1fH%.1f", x, from, y,
                 panel_x(&layout->on, is_thin ? 0 : nodes[i].age));
            last_x = is_thin ? x : last_x;
            last_y = is_thin ? y : last_y;
        }
        int64_t end = i + 2 * (int64_t)nodes[i].tips - 1;
        if (is_thin && !(i < layout->shifted && layout->shifted < end)) i = end - 1;
    }
    DRAW(d, "\" fill=\"none\" stroke=\"%s\" stroke-width=\"%.2f\"/>\n", shifted ? RED : INK,
         fmax(0.25, fmin(0.35 * layout->row, 1)) * (shifted ? 1.6 : 1));
}

static const char *tip_name(drawing *d, const phylonn_tree *tree, const binary_node *tip)
{
    const char *name = LABEL(d, "%.400s", phylonn_tree_label(tree, tip->source));
    for (int64_t i = 0; i < d->label.length; i++)
        if (name[i] == '_') d->label.data[i] = ' ';
    return name;
}

static void draw_tree(drawing *d, const assessment *whole, const binary_tree *binary,
                      double *heights)
{
    const phylonn_tree *tree = whole->group->clade.tree;
    const binary_node *nodes = binary->nodes;
    const bool has_names = binary->tips <= MOST_NAMED_TIPS;
    tree_layout layout = {.binary = binary, .heights = heights};
    double names = 0;
    for (int64_t i = 0; i < binary->count; i++) {
        if (has_names && nodes[i].second < 0)
            names = fmax(names, NAME_FONT * text_width(tip_name(d, tree, &nodes[i])));
        if (!whole->shift.tips || nodes[i].source != whole->shift.node) continue;
        layout.shifted = i;
        layout.shift_end = i + 2 * (int64_t)nodes[i].tips - 1;
    }
    names = fmin(names, MOST_NAME_WIDTH);
    layout.row = has_names ? fmax(NAMED_ROW, fmin(240.0 / (double)binary->tips, 2 * NAMED_ROW))
                           : UNNAMED_HEIGHT / (double)binary->tips;
    layout.on = (panel){d,
                        MARGIN,
                        whole->shift.tips ? LEGEND_HEIGHT : 6,
                        FIGURE_WIDTH - 2 * MARGIN - names,
                        layout.row * (double)binary->tips + 4,
                        .x = {nodes[0].age, 0, .label = AGE_LABEL}};
    drawing_begin(d, layout.on.top + layout.on.height + 42);
    place_nodes(&layout);
    panel_draw_axes(&layout.on);
    draw_branches(&layout, false);
    if (whole->shift.tips) {
        draw_branches(&layout, true);
        draw_legend(d, &(legend_entry){{RED, SOLID}, "the subclade whose rate differs most"}, 1);
    }
    for (int64_t i = 0; has_names && i < binary->count; i++)
        if (nodes[i].second < 0)
            draw_text(d, MARGIN + layout.on.width + 4, heights[i] + 3,
                      (text_style){NAME_FONT, "start", names, "font-style=\"italic\""},
                      tip_name(d, tree, &nodes[i]));
}

phylonn_status draw_phylogeny(drawing *d, const assessment *whole)
{
    const clade_data *clade = &whole->group->clade;
    binary_tree binary = {0};
    double *heights = NULL;
    phylonn_status status = binary_tree_fill(d->ctx, clade->tree, clade->dated, &binary);
    if (status == PHYLONN_OK) heights = mem_alloc(d->ctx, binary.count, sizeof *heights);
    if (status == PHYLONN_OK && !heights) status = PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK) draw_tree(d, whole, &binary, heights);
    mem_free(heights);
    binary_tree_release(&binary);
    return status;
}
