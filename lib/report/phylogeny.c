/* The figure of the tree itself, with the subclade that does not fit highlighted and named. */
#include "report/figures.h"
#include "report/highlight.h"

enum { TAG_FONT = 10, TAG_ROW = 13, TAG_GAP = 8, LEAST_TAG_WIDTH = 180, MOST_TAG_WIDTH = 240 };
enum { PLAIN, HIGHLIGHTED, SHADES };

typedef struct tree_layout {
    tree_drawing tree;
    const drawn_node *shifted; /* The root of the highlighted clade, or NULL. */
    double tag_width;          /* It is 0 if no clade is highlighted. */
} tree_layout;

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
    draw_text(layout->tree.on.d, FIGURE_WIDTH - layout->tag_width + TAG_GAP, *y, style, text);
    *y += TAG_ROW;
}

/* Draws a bar beside the highlighted clade, and a tag that gives its name, size and rate. */
static void draw_tag(const tree_layout *layout, const assessment *whole)
{
    const panel *on = &layout->tree.on;
    drawing *d = on->d;
    const shape_check *shift = &whole->shift;
    const double row = layout->tree.row, last = (double)(layout->shifted->first_tip + shift->tips);
    const double bottom = tree_point(&layout->tree, 0, last - 0.5).y + fmax(0.4 * row, 1);
    const double top = bottom - fmax(((double)shift->tips - 0.2) * row, 2);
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

static void draw_binary_tree(drawing *d, const assessment *whole, const binary_tree *binary,
                             drawn_node *nodes)
{
    static const branch_shade shades[SHADES] = {[PLAIN] = {INK, 1}, [HIGHLIGHTED] = {RED, 1.6}};
    tree_layout layout = {.tree = {nodes, .count = binary->count}};
    for (int64_t i = 0; i < binary->count; i++) {
        const binary_node *own = &binary->nodes[i];
        const bool is_shifted = whole->shift.tips && own->source == whole->shift.node;
        nodes[i] = (drawn_node){own->parent, own->age, .stands_out = is_shifted};
        if (own->second < 0)
            nodes[i].name = phylonn_tree_label(whole->group->clade.tree, own->source);
        if (is_shifted || (i && nodes[own->parent].shade == HIGHLIGHTED))
            nodes[i].shade = HIGHLIGHTED;
        if (is_shifted) layout.shifted = &nodes[i];
    }
    if (layout.shifted) layout.tag_width = tag_width(whole);
    const phrase ages = age_label(whole);
    const double top = layout.shifted ? LEGEND_HEIGHT : 6;
    drawing_begin(d, top + place_tree(d, &layout.tree, top, layout.tag_width, ages.text));
    draw_tree(&layout.tree, shades, SHADES);
    if (!layout.shifted) return;
    draw_legend(d, &(legend_entry){{RED, SOLID}, "the clade whose rate differs most"}, 1);
    draw_tag(&layout, whole);
}

phylonn_status draw_phylogeny(drawing *d, const assessment *whole)
{
    const clade_data *clade = &whole->group->clade;
    binary_tree binary = {0};
    drawn_node *nodes = NULL;
    phylonn_status status = binary_tree_fill(d->ctx, clade->tree, clade->dated, &binary);
    if (status == PHYLONN_OK) nodes = mem_alloc(d->ctx, binary.count, sizeof *nodes);
    if (status == PHYLONN_OK && !nodes) status = PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK) draw_binary_tree(d, whole, &binary, nodes);
    mem_free(nodes);
    binary_tree_release(&binary);
    return status;
}
