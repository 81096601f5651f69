/* The figure of the tree itself, with the subclade that does not fit highlighted and named. */
#include "report/figures.h"
#include "report/highlight.h"

enum { NAME_FONT = 9, NAMED_ROW = 12, UNNAMED_HEIGHT = 720, MOST_NAME_WIDTH = 260, MARGIN = 16 };
enum { TAG_FONT = 10, TAG_ROW = 13, TAG_GAP = 8, LEAST_TAG_WIDTH = 180, MOST_TAG_WIDTH = 240 };
#define UNSEEN_HEIGHT 0.3 /* a clade thinner than this is drawn as one line */

typedef struct tree_layout {
    panel on;
    const binary_tree *binary;
    double *heights;            /* by node, in pixels */
    int64_t shifted, shift_end; /* the nodes of the subclade that does not fit */
    double row;
    double tag_width; /* It is 0 if no clade is highlighted. */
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

static phrase tip_name(const phylonn_tree *tree, const binary_node *tip)
{
    return readable_name(phylonn_tree_label(tree, tip->source));
}

/* Returns the width of the margin that holds the tag. */
static double tag_width(const assessment *whole)
{
    const clade_name name = name_highlight(whole);
    const double longest = fmax(text_width(name.taxa[0].text), text_width(name.taxa[1].text));
    return fmax(LEAST_TAG_WIDTH, fmin(TAG_FONT * longest + 2 * TAG_GAP, MOST_TAG_WIDTH));
}

/* Draws a line of the tag, and moves `y` down to the next. */
static void draw_tag_line(const tree_layout *layout, double *y, const char *attributes,
                          const char *text)
{
    const text_style style = {TAG_FONT, "start", layout->tag_width - 2 * TAG_GAP, attributes};
    draw_text(layout->on.d, FIGURE_WIDTH - layout->tag_width + TAG_GAP, *y, style, text);
    *y += TAG_ROW;
}

/* Draws a bar beside the highlighted clade, and a tag that gives its name, size and rate. */
static void draw_tag(const tree_layout *layout, const assessment *whole)
{
    const panel *on = &layout->on;
    drawing *d = on->d;
    const shape_check *shift = &whole->shift;
    const double bottom = layout->heights[layout->shift_end - 1] + fmax(0.4 * layout->row, 1);
    const double top = bottom - fmax(((double)shift->tips - 0.2) * layout->row, 2);
    DRAW(d, "<path d=\"M%.1f %.1fV%.1f", FIGURE_WIDTH - layout->tag_width, top, bottom);
    end_path(d, (pen){RED, SOLID});

    const clade_name name = name_highlight(whole);
    const int taxa = (*name.taxa[0].text != '\0') + (*name.taxa[1].text != '\0');
    const double height = TAG_ROW * (2 + taxa + (taxa == 2) + (shift->tips > 1) + has_ratio(shift));
    double y =
        TAG_FONT + fmax(on->top, fmin((top + bottom - height) / 2, on->top + on->height - height));
    draw_tag_line(layout, &y, NULL, name.lead);
    for (int i = 0; i < taxa; i++) {
        if (i) draw_tag_line(layout, &y, NULL, "and");
        draw_tag_line(layout, &y, "font-style=\"italic\"", name.taxa[i].text);
    }
    if (shift->tips > 1)
        draw_tag_line(layout, &y, NULL, LABEL(d, "(%lld tips)", (long long)shift->tips));
    text_truncate(&d->label, 0);
    add_highlight_rate(d->ctx, shift, &d->label);
    draw_tag_line(layout, &y, NULL, text_string(&d->label));
    if (has_ratio(shift)) draw_tag_line(layout, &y, NULL, "of the rest of the tree");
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
        if (has_names && nodes[i].second < 0) {
            const phrase name = tip_name(tree, &nodes[i]);
            names = fmax(names, NAME_FONT * text_width(name.text));
        }
        if (!whole->shift.tips || nodes[i].source != whole->shift.node) continue;
        layout.shifted = i;
        layout.shift_end = i + 2 * (int64_t)nodes[i].tips - 1;
    }
    names = fmin(names, MOST_NAME_WIDTH);
    layout.row = has_names ? fmax(NAMED_ROW, fmin(240.0 / (double)binary->tips, 2 * NAMED_ROW))
                           : UNNAMED_HEIGHT / (double)binary->tips;
    if (whole->shift.tips) layout.tag_width = tag_width(whole);
    const phrase ages = age_label(whole);
    layout.on = (panel){d,
                        MARGIN,
                        whole->shift.tips ? LEGEND_HEIGHT : 6,
                        FIGURE_WIDTH - 2 * MARGIN - names - layout.tag_width,
                        layout.row * (double)binary->tips + 4,
                        .x = {nodes[0].age, 0, .label = ages.text}};
    drawing_begin(d, layout.on.top + layout.on.height + 42);
    place_nodes(&layout);
    panel_draw_axes(&layout.on);
    draw_branches(&layout, false);
    if (whole->shift.tips) {
        draw_branches(&layout, true);
        draw_legend(d, &(legend_entry){{RED, SOLID}, "the clade whose rate differs most"}, 1);
        draw_tag(&layout, whole);
    }
    for (int64_t i = 0; has_names && i < binary->count; i++) {
        if (nodes[i].second >= 0) continue;
        const phrase name = tip_name(tree, &nodes[i]);
        draw_text(d, MARGIN + layout.on.width + 4, heights[i] + 3,
                  (text_style){NAME_FONT, "start", names, "font-style=\"italic\""}, name.text);
    }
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
