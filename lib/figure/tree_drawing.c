#include "figure/tree_drawing.h"

#include <math.h>

enum { NAME_FONT = 9, NAMED_ROW = 12, MOST_NAME_WIDTH = 260, NAME_GAP = 7, MARGIN = 16 };
enum { LEAST_HEIGHT = 720, MOST_HEIGHT = 1000, AXIS_ROOM = 42 };
enum { LEAST_FAN_TIPS = 701, FAN_RADIUS = 330, FAN_MARGIN = 26, LONGEST_CHORD = 6 };

#define UNSEEN_WIDTH 0.9        /* A clade that is thinner than this is drawn as one stroke. */
#define COVERED_WIDTH 0.3       /* A stroke that is this near to a longer one is left out. */
#define FAN_ANGLE (1.98 * M_PI) /* The gap parts the last tip from the first. */
#define RING "#E2E2E2"

phrase readable_name(const char *name)
{
    phrase readable = {{0}};
    const int length = utf8_cut_length(name, sizeof readable.text - 1);
    for (int i = 0; i < length; i++) readable.text[i] = (char)(name[i] == '_' ? ' ' : name[i]);
    return readable;
}

static double branch_length(const drawn_node *nodes, int64_t node)
{
    return node ? nodes[nodes[node].parent].age - nodes[node].age : -HUGE_VAL;
}

/* Counts the tips of each clade. Until order_tips(), `first_tip` counts those of later sisters. */
static void count_tips(drawn_node *nodes, int64_t count)
{
    for (int64_t i = count - 1; i > 0; i--) {
        drawn_node *node = &nodes[i], *parent = &nodes[node->parent];
        if (!node->is_split) node->tips = 1;
        node->first_tip = parent->tips;
        parent->tips += node->tips;
        parent->is_split = true;
        const int64_t longest =
            branch_length(nodes, node->longest) > branch_length(nodes, i) ? node->longest : i;
        if (branch_length(nodes, longest) > branch_length(nodes, parent->longest))
            parent->longest = longest;
    }
}

/* Gives each tip its place, and puts each split midway between its first and last children. */
static void order_tips(drawn_node *nodes, int64_t count)
{
    for (drawn_node *node = nodes + 1; node < nodes + count; node++) {
        const drawn_node *parent = &nodes[node->parent];
        node->first_tip = parent->first_tip + parent->tips - node->first_tip - node->tips;
    }
    for (drawn_node *node = nodes + count - 1; node > nodes; node--) {
        drawn_node *parent = &nodes[node->parent];
        if (!node->is_split) node->place = (double)node->first_tip + 0.5;
        if (node->first_tip == parent->first_tip) parent->place += node->place / 2;
        if (node->first_tip + node->tips == parent->first_tip + parent->tips)
            parent->place += node->place / 2;
    }
}

static void merge_thin_clades(tree_drawing *tree)
{
    drawn_node *nodes = tree->nodes;
    for (int64_t i = 1; i < tree->count; i++)
        nodes[i].is_merged = (double)nodes[i].tips * tree->row < UNSEEN_WIDTH;
    for (int64_t i = tree->count - 1; i > 0; i--)
        if (nodes[i].stands_out || !nodes[i].is_merged) nodes[nodes[i].parent].is_merged = false;
}

static double width_of_names(const tree_drawing *tree)
{
    double width = 0;
    for (const drawn_node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        if (node->is_split || !node->name) continue;
        const phrase name = readable_name(node->name);
        width = fmax(width, NAME_FONT * text_width(name.text));
    }
    return fmin(width, MOST_NAME_WIDTH);
}

double place_tree(drawing *d, tree_drawing *tree, double top, double spare, const char *age_label)
{
    count_tips(tree->nodes, tree->count);
    order_tips(tree->nodes, tree->count);
    const double tips = (double)tree->nodes[0].tips, crown_age = tree->nodes[0].age;
    const bool has_names = tips <= MOST_NAMED_TIPS;
    tree->is_fan = tree->may_be_fan && tips >= LEAST_FAN_TIPS;
    tree->name_width = has_names ? width_of_names(tree) : 0;
    tree->row = has_names ? fmax(NAMED_ROW, fmin(240 / tips, 2 * NAMED_ROW))
                          : fmax(LEAST_HEIGHT, fmin(2 * tips, MOST_HEIGHT)) / tips;
    tree->on = (panel){d,
                       MARGIN,
                       top,
                       FIGURE_WIDTH - 2 * MARGIN - tree->name_width - spare,
                       tree->row * tips + 4,
                       .x = {crown_age > 0 ? crown_age : 1, 0, .label = age_label}};
    if (tree->is_fan) {
        /* The axis lies under the right half of the fan, and so spans one radius. */
        tree->row = FAN_ANGLE * FAN_RADIUS / tips;
        tree->on.left = FIGURE_WIDTH / 2.0;
        tree->on.width = FAN_RADIUS;
        tree->on.height = 2 * (FAN_RADIUS + FAN_MARGIN);
    }
    merge_thin_clades(tree);
    return tree->on.height + AXIS_ROOM;
}

static figure_point fan_point(const tree_drawing *tree, double radius, double place)
{
    const double angle = place * tree->row / FAN_RADIUS;
    return (figure_point){tree->on.left + radius * sin(angle),
                          tree->on.top + tree->on.height / 2 - radius * cos(angle)};
}

figure_point beside_fan(const tree_drawing *tree, double place)
{
    return fan_point(tree, FAN_RADIUS + FAN_MARGIN / 2.0, place);
}

figure_point tree_point(const tree_drawing *tree, double age, double place)
{
    const panel *on = &tree->on;
    if (!tree->is_fan) return (figure_point){panel_x(on, age), on->top + place * tree->row};
    return fan_point(tree, panel_x(on, age) - on->left, place);
}

/* Adds a branch to a path. It runs across from its parent, and then on to the age `end`. */
static void add_branch(const tree_drawing *tree, const drawn_node *node, double end)
{
    drawing *d = tree->on.d;
    const drawn_node *parent = &tree->nodes[node->parent];
    const figure_point from = tree_point(tree, parent->age, parent->place),
                       corner = tree_point(tree, parent->age, node->place),
                       to = tree_point(tree, end, node->place);
    if (!tree->is_fan) {
        DRAW(d, "M%.1f %.1fV%.1fH%.1f", from.x, from.y, to.y, to.x);
        return;
    }
    const double radius = panel_x(&tree->on, parent->age) - tree->on.left;
    const double angle = (node->place - parent->place) * tree->row / FAN_RADIUS;
    DRAW(d, "M%.1f %.1f", from.x, from.y);
    if (fabs(angle) * radius > LONGEST_CHORD)
        DRAW(d, "A%.1f %.1f 0 %d %d %.1f %.1fl", radius, radius, fabs(angle) > M_PI, angle > 0,
             corner.x, corner.y);
    else
        DRAW(d, "l%.1f %.1f ", corner.x - from.x, corner.y - from.y);
    DRAW(d, "%.1f %.1f", to.x - corner.x, to.y - corner.y);
}

/* Adds the part of a merged clade that has this shade. Beyond its stem, the clade takes the shade
 * of its longest branch. Returns whether the stem has the shade. */
static bool add_merged(const tree_drawing *tree, const drawn_node *node, int shade)
{
    const drawn_node *longest = node->longest ? &tree->nodes[node->longest] : node;
    const double end = node->is_split ? 0 : node->age;
    if (node->shade == shade) {
        add_branch(tree, node, longest->shade == shade ? end : node->age);
    } else if (longest->shade == shade) {
        const figure_point from = tree_point(tree, node->age, node->place),
                           to = tree_point(tree, end, node->place);
        DRAW(tree->on.d, "M%.1f %.1f %.1f %.1f", from.x, from.y, to.x, to.y);
    }
    return node->shade == shade && longest->shade == shade;
}

/* Returns whether a merged clade would be hidden by an earlier one. */
static bool is_covered(const tree_drawing *tree, const drawn_node *node, const drawn_node *earlier)
{
    const drawn_node *parent = &tree->nodes[node->parent];
    return earlier && fabs(node->place - earlier->place) * tree->row < COVERED_WIDTH &&
           parent->age <= tree->nodes[earlier->parent].age &&
           fabs(node->place - parent->place) * tree->row < 1;
}

static void draw_shade(const tree_drawing *tree, const branch_shade *shades, int shade)
{
    drawing *d = tree->on.d;
    const int64_t before = d->svg.length;
    DRAW(d, "<path d=\"");
    const int64_t empty = d->svg.length;
    const drawn_node *last_merged = NULL;
    for (const drawn_node *node = tree->nodes + 1; node < tree->nodes + tree->count; node++) {
        if (tree->nodes[node->parent].is_merged) continue;
        if (!node->is_merged && node->shade == shade) add_branch(tree, node, node->age);
        if (node->is_merged && !is_covered(tree, node, last_merged) &&
            add_merged(tree, node, shade))
            last_merged = node;
    }
    if (d->svg.length == empty) {
        text_truncate(&d->svg, before);
        return;
    }
    DRAW(d, "\" fill=\"none\" stroke=\"%s\" stroke-width=\"%.2f\"/>\n", shades[shade].colour,
         fmax(0.3, fmin(0.33 * tree->row, 1)) * shades[shade].weight);
}

/* Draws a pale circle at the age of each tick, and a line from it down to that tick. */
static void draw_rings(const panel *on)
{
    double ticks[MOST_TICKS];
    const int count = panel_x_ticks(on, ticks);
    DRAW(on->d, "<path d=\"M%.1f %.1f", on->left, on->top);
    for (int i = 0; i < count; i++) {
        const double x = panel_x(on, ticks[i]), radius = x - on->left;
        DRAW(on->d, "M%.1f %.1fV%.1f", x, on->top + on->height, on->top + on->height / 2);
        for (int side = -1; side <= 1; side += 2)
            DRAW(on->d, "a%.1f %.1f 0 0 0 %.1f 0", radius, radius, side * 2 * radius);
    }
    end_path(on->d, (pen){RING, THIN});
}

void draw_tree(const tree_drawing *tree, const branch_shade *shades, int count)
{
    const panel *on = &tree->on;
    if (tree->is_fan) draw_rings(on);
    panel_draw_axes(on);
    for (int shade = 0; shade < count; shade++) draw_shade(tree, shades, shade);
    const text_style style = {NAME_FONT, "start", tree->name_width, "font-style=\"italic\""};
    for (const drawn_node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        if (tree->name_width == 0 || node->is_split || !node->name) continue;
        const phrase name = readable_name(node->name);
        draw_text(on->d, on->left + on->width + NAME_GAP, tree_point(tree, 0, node->place).y + 3,
                  style, name.text);
    }
}
