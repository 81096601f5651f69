#include "figure/plot/sheet.h"

#include "figure/plot/tree_labels.h"

#include <math.h>

enum {
    TREE_LABEL_ROOM = 170,
    WIDE_LABEL_ROOM = 240,
    LANE_NAME_ROOM = 70,
    HEADING_LABEL_ROOM = 380
};
enum { LINE_HEIGHT = 17, GAP = 8, TREE_PADDING = 3 };
enum { TEXT_ROOM = FIGURE_WIDTH - 2 * SHEET_MARGIN };

#define STRIPE "#F3F3F3"

void draw_tree_heading(sheet *s, const plot_tree *tree)
{
    text_truncate(&s->words, 0);
    add_tree_heading(s->d.ctx, &s->words, s->data, tree, (double)HEADING_LABEL_ROOM / LABEL_SIZE);
    draw_text(&s->d, SHEET_MARGIN, s->y + 18,
              (text_style){LABEL_SIZE, "start", TEXT_ROOM, BOLD_TEXT}, text_string(&s->words));
    s->y += 26;
}

static const char *short_tree_label(sheet *s, const plot_tree *tree)
{
    const bool has_room = s->data->parameter_count <= 2 && s->data->kind != OF_COMPARE;
    const double room = has_room ? WIDE_LABEL_ROOM : TREE_LABEL_ROOM;
    text_truncate(&s->d.label, 0);
    add_tree_label(s->d.ctx, &s->d.label, s->data, tree, room / SMALL_SIZE);
    return text_string(&s->d.label);
}

const char *lane_name(sheet *s, const lane *fit)
{
    if (s->data->kind == OF_LRTEST) return "";
    return fit->is_repeated && fit->method ? LABEL(&s->d, "%s, %s", fit->model, fit->method)
                                           : fit->model;
}

double lanes_left(sheet *s)
{
    const plot_data *data = s->data;
    double trees = 0, models = 0;
    for (const plot_tree *tree = data->trees; tree < data->trees + data->tree_count; tree++) {
        if (data->tree_count > 1)
            trees = fmax(trees, SMALL_SIZE * text_width(short_tree_label(s, tree)) + GAP);
        for (int64_t i = 0; i < tree->lane_count; i++)
            models = fmax(models, SMALL_SIZE * text_width(lane_name(s, &tree->lanes[i])));
    }
    return SHEET_MARGIN + trees + fmin(models, LANE_NAME_ROOM) + GAP + 2;
}

/* Places the lanes of one tree from `top` down, and returns their height. */
static double place_lanes(const plot_tree *tree, double top, const int *parameters, int count)
{
    double height = 0;
    for (int64_t i = 0; i < tree->lane_count; i++) {
        lane *fit = &tree->lanes[i];
        bool is_shown = false;
        for (int j = 0; j < count; j++) is_shown |= fit->rows[parameters[j]].is_present;
        fit->y = is_shown ? top + TREE_PADDING + height + LANE_HEIGHT / 2.0 : (double)NAN;
        if (is_shown) height += LANE_HEIGHT;
    }
    return height > 0 ? height + 2 * TREE_PADDING : 0;
}

double draw_lane_labels(sheet *s, const int *parameters, int count)
{
    const plot_data *data = s->data;
    const double names_end = lanes_left(s) - GAP - 2;
    double y = s->y;
    bool is_striped = data->tree_count > 1;
    for (const plot_tree *tree = data->trees; tree < data->trees + data->tree_count; tree++) {
        const double height = place_lanes(tree, y, parameters, count);
        if (height == 0) continue;
        if (is_striped) {
            DRAW(&s->d, "<path d=\"M%d %.1fH%dv%.1fH%dz", SHEET_MARGIN - 4, y,
                 FIGURE_WIDTH - SHEET_MARGIN + 4, height, SHEET_MARGIN - 4);
            end_path(&s->d, (pen){STRIPE, BLOCK});
        }
        is_striped = !is_striped && data->tree_count > 1;
        if (data->tree_count > 1)
            draw_text(&s->d, SHEET_MARGIN, y + height / 2 + 4,
                      (text_style){SMALL_SIZE, "start", 0, NULL}, short_tree_label(s, tree));
        for (int64_t i = 0; i < tree->lane_count; i++) {
            const lane *fit = &tree->lanes[i];
            if (!isnan(fit->y) && *lane_name(s, fit))
                draw_text(&s->d, names_end, fit->y + 4,
                          (text_style){SMALL_SIZE, "end", LANE_NAME_ROOM, NULL}, lane_name(s, fit));
        }
        y += height;
    }
    return y - s->y;
}

panel open_lane_panel(sheet *s, const char *title, double right, plot_axis x)
{
    if (s->data->tree_count == 1) draw_tree_heading(s, s->data->trees);
    s->y += PANEL_TITLE_HEIGHT;
    const double left = lanes_left(s), height = draw_lane_labels(s, &(const int){0}, 1);
    const panel p = {&s->d, left, s->y, right - left, height, x, {0, 1, .label = NULL}};
    draw_column_heading(&p, left, title);
    panel_draw_axes(&p);
    panel_segment(&p, x.from, 0, x.from, 1, (pen){GREY, THIN});
    s->y += height + AXIS_HEIGHT;
    return p;
}

void draw_column_heading(const panel *p, double x, const char *text)
{
    draw_text(p->d, x, p->top - 7, (text_style){SMALL_SIZE, "start", 0, BOLD_TEXT}, text);
}

void draw_lane_number(sheet *s, const lane *fit, double x, double value)
{
    text_truncate(&s->d.label, 0);
    markup_number(s->d.ctx, &s->d.label, value, -3);
    draw_lane_text(s, fit, x, NUMBER_ROOM, text_string(&s->d.label));
}

grid grid_below(sheet *s, int64_t columns, double cell_height)
{
    return (grid){&s->d, columns, cell_height, .shift = s->y - LEGEND_HEIGHT};
}

void grid_end(sheet *s, const grid *cells)
{
    s->y += grid_height(cells, cells->next);
}

void draw_lane_text(sheet *s, const lane *fit, double x, double room, const char *text)
{
    draw_text(&s->d, x, fit->y + 3.5, (text_style){TICK_SIZE, "start", room, NULL}, text);
}

const char *state_colour(int state)
{
    /* The palette of Okabe and Ito. */
    static const char *const colours[MOST_DRAWN_STATES] = {
        BLUE, "#E69F00", "#009E73", "#CC79A7", "#56B4E9", RED, INK, "#F0E442"};
    return colours[state];
}

const char *row_colour(const lane *fit, const plot_row *row)
{
    if (is_objection(row->status)) return GREY;
    return fit->type && fit->type->colour ? fit->type->colour : INK;
}

figure_point add_key_text(sheet *s, const char *text)
{
    const double width = SAMPLE_WIDTH + 6 + SMALL_SIZE * text_width(text);
    if (s->key_x == 0 || s->key_x + width > FIGURE_WIDTH - SHEET_MARGIN) {
        s->key_x = SHEET_MARGIN;
        s->y += LINE_HEIGHT;
    }
    const figure_point sample = {s->key_x, s->y - LINE_HEIGHT / 2.0};
    draw_text(&s->d, sample.x + SAMPLE_WIDTH + 6, sample.y + 4,
              (text_style){SMALL_SIZE, "start", 0, NULL}, text);
    s->key_x += width + 2 * GAP;
    return sample;
}

void add_key_entry(sheet *s, pen with, const char *text)
{
    const figure_point at = add_key_text(s, text);
    if (with.kind == BLOCK || with.kind == BAND)
        DRAW(&s->d, "<path d=\"M%.1f %.1fh%dv10h-%dz", at.x, at.y - 5, SAMPLE_WIDTH, SAMPLE_WIDTH);
    else
        DRAW(&s->d, "<path d=\"M%.1f %.1fh%d", at.x, at.y, SAMPLE_WIDTH);
    end_path(&s->d, with);
}

/* Returns whether any row of a model is drawn in the model's own colour, or else in grey. */
static bool has_rows(const plot_data *data, const model_class *type, bool in_colour)
{
    for (const plot_tree *tree = data->trees; tree < data->trees + data->tree_count; tree++)
        for (const lane *fit = tree->lanes; fit < tree->lanes + tree->lane_count; fit++)
            for (int i = 0; fit->type == type && i < data->parameter_count; i++)
                if (fit->rows[i].is_present &&
                    in_colour == (!is_objection(fit->rows[i].status) && !is_refused(&fit->rows[i])))
                    return true;
    return false;
}

void add_models_to_key(sheet *s)
{
    s->key_x = 0;
    for (const model_class *const *each = model_classes; *each; each++) {
        const model_class *type = *each;
        const bool in_colour = has_rows(s->data, type, true);
        if (type->title && type->colour && (in_colour || has_rows(s->data, type, false)))
            add_key_entry(s, (pen){in_colour ? type->colour : GREY, BLOCK},
                          WORDS(s, "%s: %s", type->name, type->title));
    }
    s->key_x = 0;
}

void draw_note(sheet *s, const char *text)
{
    s->key_x = 0;
    s->y += LINE_HEIGHT;
    draw_text(&s->d, SHEET_MARGIN, s->y - 4.5,
              (text_style){SMALL_SIZE, "start", TEXT_ROOM, MUTED_TEXT}, text);
}

static void draw_omissions(sheet *s)
{
    const plot_data *data = s->data;
    if (data->named_units[0] && !data->unit)
        draw_note(s, "These rows do not all name the same unit of time.");
    if (data->hidden_trees)
        draw_note(s, WORDS(s,
                           "The figure shows %lld of %lld trees, from the top of the table. The "
                           "other %lld %s not shown.",
                           (long long)data->tree_count,
                           (long long)(data->tree_count + data->hidden_trees),
                           (long long)data->hidden_trees, plural(data->hidden_trees, "is", "are")));
    if (data->hidden_rows)
        draw_note(s, WORDS(s,
                           "A figure has room for %d parameters, and %d fits of each tree, so %lld "
                           "%s not shown.",
                           MOST_PANELS, MOST_LANES, (long long)data->hidden_rows,
                           plural(data->hidden_rows, "row is", "rows are")));
}

phylonn_status sheet_finish(sheet *s, phylonn_status status, const char *name, const char *caption,
                            phylonn_table **out)
{
    drawing *d = &s->d;
    draw_omissions(s);
    text_buffer body = d->svg;
    d->svg = (text_buffer){.failed = body.failed || s->words.failed};
    drawing_begin(d, s->y + GAP);
    text_add(d->ctx, &d->svg, text_string(&body));
    text_release(&body);
    text_release(&s->words);
    table_collector figures = {.ctx = d->ctx};
    if (status == PHYLONN_OK) status = drawing_end(d, name, caption);
    status = drawing_send(d, status, table_collect, &figures);
    return table_deliver(figures.ctx, status, figures.all, out);
}
