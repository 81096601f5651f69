/* The tree coloured by the speciation rate of each branch, with its shifts marked and numbered. */
#include "figure/plot/plots.h"
#include "figure/plot/shift_list.h"
#include "figure/plot/table_tree.h"
#include "math/numeric.h"

#include <math.h>
#include <stdio.h>

/* The colours span at least this ratio of rates, so that a small difference looks small. */
#define LEAST_RATIO 8.0

/* Shade 0 is that of a branch without a rate. The others run from slow to fast. */
enum { RATE_SHADES = 32, SHADES = 1 + RATE_SHADES };
enum { KEY_LEFT = 200, KEY_WIDTH = 320, KEY_HEIGHT = 10, MOST_LISTED_SHIFTS = 10 };

/* The colours grow steadily lighter, from indigo through magenta to amber. So their order is plain
 * to colour-blind readers, and in grey print. */
static void fill_shades(branch_shade *shades)
{
    static const double stops[][3] = {
        {16, 16, 110}, {94, 28, 160}, {176, 48, 140}, {232, 104, 84}, {250, 182, 40}};
    shades[0] = (branch_shade){GREY, 1};
    for (int i = 0; i < RATE_SHADES; i++) {
        const double along = (i + 0.5) / RATE_SHADES * (COUNT_OF(stops) - 1);
        const int stop = (int)along;
        unsigned char parts[3];
        for (int j = 0; j < 3; j++)
            parts[j] = (unsigned char)lround(
                stops[stop][j] + (along - stop) * (stops[stop + 1][j] - stops[stop][j]));
        branch_shade *shade = &shades[1 + i];
        (void)snprintf(shade->colour, sizeof shade->colour, "#%02X%02X%02X", parts[0], parts[1],
                       parts[2]);
        shade->weight = COLOURED_WEIGHT;
    }
}

/* Reads a branch's rate, which is NaN unless a logarithmic axis can hold it. */
static phylonn_status read_rate(const result_table *from, int64_t row, double *rate)
{
    RETURN_IF_FAILED(result_number(from, row, LAMBDA, rate));
    if (!(*rate > 0) || isinf(*rate)) *rate = NAN;
    return PHYLONN_OK;
}

/* Finds the scale of the colours, and gives each branch its shade. */
static phylonn_status shade_branches(const result_table *from, table_tree *read, plot_axis *scale,
                                     bool *lacks_rate)
{
    const node_row *end = read->rows + read->row_count;
    double low = NAN, high = NAN, rate;
    for (const node_row *own = read->rows; own < end; own++) {
        RETURN_IF_FAILED(read_rate(from, own->row, &rate));
        low = fmin(low, rate);
        high = fmax(high, rate);
    }
    if (isnan(low)) low = high = 1;
    const double spare = sqrt(fmax(1, LEAST_RATIO * low / high));
    *scale = (plot_axis){low / spare, high * spare, .is_log = true};
    for (const node_row *own = read->rows; own < end; own++) {
        RETURN_IF_FAILED(read_rate(from, own->row, &rate));
        *lacks_rate |= isnan(rate) && own->node > 0;
        if (isnan(rate)) continue;
        const double step = fmax(0, fmin(axis_share(scale, rate) * RATE_SHADES, RATE_SHADES - 1));
        read->drawn.nodes[own->node].shade = 1 + (int)step;
    }
    return PHYLONN_OK;
}

static void draw_colour_key(sheet *s, const branch_shade *shades, plot_axis scale, const char *unit)
{
    const phrase label = axis_label("Speciation rate", unit_of_kind(KIND_SPECIATION, unit));
    scale.label = label.text;
    scale.is_key = true;
    const panel key = {
        &s->d, KEY_LEFT, s->y + 6, KEY_WIDTH, KEY_HEIGHT, scale, {0, 1, .label = NULL}};
    /* Each block runs to the key's end, under the later ones, so that no seams show. */
    for (int i = 0; i < RATE_SHADES; i++)
        panel_box(&key, axis_value(&scale, (double)i / RATE_SHADES), 0, scale.to, 1,
                  (pen){shades[1 + i].colour, BLOCK});
    panel_draw_axes(&key);
    s->y += KEY_HEIGHT + AXIS_HEIGHT + 10;
}

/* The numbered marks that have been placed. */
typedef struct placed_marks {
    figure_point at[MOST_LISTED_SHIFTS];
    int64_t count;
} placed_marks;

static bool is_free(const placed_marks *marks, figure_point at)
{
    for (const figure_point *other = marks->at; other < marks->at + marks->count; other++)
        if (hypot(at.x - other->x, at.y - other->y) < 2 * SHIFT_MARK_RADIUS + 1) return false;
    return true;
}

/* Returns the first free point of a spiral around `wanted` that lies among the branches. */
static figure_point find_room(const panel *on, const placed_marks *marks, figure_point wanted)
{
    enum { TRIES = 2000, SPACING = 5 };
    for (int turn = 0; turn < TRIES; turn++) {
        const double reach = SPACING * sqrt(turn), angle = 2 * M_PI * golden_fraction(turn);
        const figure_point at = {wanted.x + reach * cos(angle), wanted.y + reach * sin(angle)};
        if (at.x > SHIFT_MARK_RADIUS && at.x < on->left + on->width - 2 && at.y > on->top &&
            at.y < on->top + on->height - SHIFT_MARK_RADIUS && is_free(marks, at))
            return at;
    }
    return wanted;
}

/* The clades of a fan are so small that a mark would hide them, so it goes outside if there is room
 * nearby. */
static figure_point place_mark(const tree_drawing *tree, const placed_marks *marks,
                               figure_point branch, double place)
{
    enum { FARTHEST = 70 };
    for (int slide = 0; tree->is_fan && slide < FARTHEST; slide++) {
        for (int side = -1; side <= 1; side += 2) {
            const figure_point at = beside_fan(tree, place + side * slide / tree->row);
            if (is_free(marks, at)) return at;
        }
    }
    return find_room(&tree->on, marks, branch);
}

/* Marks the middle of the branch of each shift. `nodes` has the node of each. A number that must
 * stand elsewhere is joined to a small circle on its branch. */
static void draw_marks(const tree_drawing *tree, const shift_list *list, const int64_t *nodes)
{
    drawing *d = tree->on.d;
    placed_marks marks = {.count = 0};
    for (int64_t i = 0; i < list->count; i++) {
        const drawn_node *node = &tree->nodes[nodes[i]];
        const double start = tree->nodes[MAX(node->parent, 0)].age;
        const figure_point middle = tree_point(tree, (start + node->age) / 2, node->place);
        if (i < MOST_LISTED_SHIFTS) {
            const figure_point at = place_mark(tree, &marks, middle, node->place);
            marks.at[marks.count++] = at;
            if (at.x == middle.x && at.y == middle.y) continue;
            DRAW(d, "<path d=\"M%.1f %.1f %.1f %.1f", middle.x, middle.y, at.x, at.y);
            end_path(d, (pen){INK, THIN});
        }
        draw_shift_dot(d, middle, &list->shifts[i]);
    }
    for (int64_t i = 0; i < marks.count; i++) draw_shift_mark(d, marks.at[i], list, i);
}

static phylonn_status draw_rate_tree(sheet *s, const plot_tree *tree, table_tree *read,
                                     const shift_list *list, int64_t *shifted)
{
    const result_table *from = &s->data->from;
    branch_shade shades[SHADES];
    fill_shades(shades);
    plot_axis scale;
    bool lacks_rate = false;
    RETURN_IF_FAILED(shade_branches(from, read, &scale, &lacks_rate));
    for (int64_t i = 0; i < list->count; i++) {
        RETURN_IF_FAILED(find_node(from, read, list->shifts[i].row, &shifted[i]));
        read->drawn.nodes[shifted[i]].stands_out = true;
    }
    draw_colour_key(s, shades, scale, tree->unit);
    draw_table_tree(s, read, shades, SHADES);
    draw_marks(&read->drawn, list, shifted);
    RETURN_IF_FAILED(draw_shift_list(s, list, MOST_LISTED_SHIFTS));
    if (list->count > MOST_LISTED_SHIFTS)
        draw_note(s, "The other shifts have only small circles, without numbers.");
    if (lacks_rate) draw_note(s, "A thin grey branch has no rate in the table.");
    draw_tree_omissions(s, tree, read);
    return PHYLONN_OK;
}

phylonn_status plot_branch_rates(sheet *s, const plot_tree *tree)
{
    table_tree read = {0};
    shift_list list = {0};
    int64_t *shifted = NULL;
    phylonn_status status = table_tree_read(s->data, tree, &read);
    if (status == PHYLONN_OK)
        status = shift_list_read(&s->data->from, tree->rows, tree->row_count, &list);
    if (status == PHYLONN_OK) shifted = mem_alloc(s->d.ctx, list.count + 1, sizeof *shifted);
    if (status == PHYLONN_OK && !shifted) status = PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK) status = draw_rate_tree(s, tree, &read, &list, shifted);
    mem_free(shifted);
    mem_free(list.shifts);
    table_tree_release(&read);
    return status;
}
