#include "figure/panel.h"

#include <math.h>
#include <string.h>

enum { TITLE_HEIGHT = 24, FOOT_HEIGHT = 42, TICK_LENGTH = 4 };
enum { LABELLED_MARGIN = 64, BARE_MARGIN = 16, RIGHT_MARGIN = 16 };
/* An axis label may have a second line, and may be longer than a vertical axis by OVERHANG. */
enum { AXIS_FONT = LABEL_SIZE - 1, LINE_HEIGHT = 12, OVERHANG = 40 };

plot_axis axis_around(double low, double high, bool is_log, const char *label)
{
    if (!(low <= high) || isinf(low) || isinf(high)) low = high = 1;
    if (is_log) {
        double spare = fmax(0.04 * log(high / low), (0.2 - log(high / low)) / 2);
        return (plot_axis){low * exp(-spare), high * exp(spare), label, .is_log = true};
    }
    double least = 0.1 * fmax(fabs(low), fabs(high)), span = high - low;
    double spare = least > 0 ? fmax(0.04 * span, (least - span) / 2) : 1;
    return (plot_axis){low >= 0 ? fmax(0, low - spare) : low - spare, high + spare, .label = label};
}

double axis_share(const plot_axis *a, double value)
{
    return a->is_log ? log(value / a->from) / log(a->to / a->from)
                     : (value - a->from) / (a->to - a->from);
}

double axis_value(const plot_axis *a, double share)
{
    return a->is_log ? a->from * pow(a->to / a->from, share) : a->from + share * (a->to - a->from);
}

double panel_x(const panel *p, double value)
{
    return p->left + p->width * fmin(fmax(0, axis_share(&p->x, value)), 1);
}

double panel_y(const panel *p, double value)
{
    return p->top + p->height * (1 - fmin(fmax(0, axis_share(&p->y, value)), 1));
}

/* Finds about `wanted` round values, in rising order, and returns their number. */
static int round_values(const plot_axis *a, double wanted, double *ticks)
{
    double low = fmin(a->from, a->to), high = fmax(a->from, a->to), decades = log10(high / low);
    int count = 0;
    if (a->is_log && decades > 0.8) {
        static const double usual[] = {1, 2, 5}, close[] = {1, 2, 3, 5};
        const bool is_narrow_key = a->is_key && decades < 1;
        const double *leads = is_narrow_key ? close : usual;
        int stride = (int)ceil(decades / (wanted + 1)),
            per_decade = 3 * decades < wanted + 2 || decades < 2 ? 3 : 1;
        if (is_narrow_key) per_decade = COUNT_OF(close);
        for (int power = stride * (int)floor(log10(low) / stride); power <= log10(high) + 1e-9;
             power += stride)
            for (int i = 0; i < per_decade && count < MOST_TICKS; i++) {
                ticks[count] = leads[i] * pow(10, power);
                count += ticks[count] >= low * (1 - 1e-9) && ticks[count] <= high * (1 + 1e-9);
            }
        return count;
    }
    double rough = (high - low) / wanted, step = pow(10, floor(log10(rough)));
    step *= rough > 6 * step ? 10 : rough > 2.5 * step ? 5 : rough > 1.3 * step ? 2 : 1;
    if (a->is_whole) step = fmax(step, 1);
    double first = ceil(low / step - 1e-9);
    for (; count < MOST_TICKS && (first + count) * step <= high + 1e-9 * step; count++)
        ticks[count] = (first + count) * step;
    return count;
}

/* Does the same, but tries for at least two, because a single tick gives no scale. */
static int find_ticks(const plot_axis *a, double wanted, double *ticks)
{
    const int count = round_values(a, wanted, ticks);
    return count >= (a->is_key ? 3 : 2) ? count : round_values(a, 2 * wanted, ticks);
}

static const char *tick_label(drawing *d, double value)
{
    text_truncate(&d->label, 0);
    markup_number(d->ctx, &d->label, value, -4);
    return text_string(&d->label);
}

/* Returns the space at which a label is broken to fit its room, or NULL to keep it on one line. It
 * is best broken before the bracket that holds its unit. */
static const char *label_break(const char *label, double room)
{
    const char *end = label + text_fitting(label, room / AXIS_FONT), *bracket = strstr(label, " (");
    if (!*end) return NULL;
    if (bracket && bracket <= end && text_width(bracket + 1) * AXIS_FONT <= room) return bracket;
    while (end > label && *end != ' ') end--;
    return end > label ? end : NULL;
}

/* Draws the label of an axis, with its first line at `y`. */
static void draw_label(drawing *d, double x, double y, text_style style, const char *label)
{
    const char *gap = label_break(label, style.room);
    if (gap) draw_text(d, x, y, style, LABEL(d, "%.*s", (int)(gap - label), label));
    draw_text(d, x, gap ? y + LINE_HEIGHT : y, style, gap ? gap + 1 : label);
}

/* Returns how much wider the margin must be, if the label of the vertical axis has two lines. */
static double extra_margin(const char *label, double height)
{
    return label_break(label, height + OVERHANG) ? LINE_HEIGHT : 0;
}

int panel_x_ticks(const panel *p, double *ticks)
{
    return p->x.is_bare ? 0 : find_ticks(&p->x, fmax(3, p->width / 60), ticks);
}

/* A label is left out if it would touch the last, or leave the cell. */
static void draw_x_axis(const panel *p)
{
    drawing *d = p->d;
    double ticks[MOST_TICKS], y = p->top + p->height, last_x = -1e9, last_reach = 0;
    int count = panel_x_ticks(p, ticks);
    DRAW(d, "<path d=\"M%.1f %.1fh%.1f", p->left, y, p->width);
    for (int i = 0; i < count; i++) DRAW(d, "M%.1f %.1fv%d", panel_x(p, ticks[i]), y, TICK_LENGTH);
    end_path(d, (pen){INK, THIN});
    for (int i = 0; i < count; i++) {
        const char *text = tick_label(d, ticks[i]);
        double x = panel_x(p, ticks[i]), reach = text_width(text) * TICK_SIZE / 2;
        if (fabs(x - last_x) < reach + last_reach + 3 || x - reach < p->left - BARE_MARGIN ||
            x + reach > p->left + p->width + RIGHT_MARGIN)
            continue;
        draw_text(d, x, y + 15, (text_style){TICK_SIZE, "middle", 0, NULL}, text);
        last_x = x;
        last_reach = reach;
    }
    draw_label(d, p->left + p->width / 2, y + 32,
               (text_style){AXIS_FONT, "middle", p->width + 2 * RIGHT_MARGIN, NULL}, p->x.label);
}

static void draw_y_axis(const panel *p)
{
    drawing *d = p->d;
    double ticks[MOST_TICKS], last_y = 1e9;
    int count = find_ticks(&p->y, fmax(3, p->height / 36), ticks);
    DRAW(d, "<path d=\"M%.1f %.1fv%.1f", p->left, p->top, p->height);
    for (int i = 0; i < count; i++)
        DRAW(d, "M%.1f %.1fh-%d", p->left, panel_y(p, ticks[i]), TICK_LENGTH);
    end_path(d, (pen){INK, THIN});
    for (int i = 0; i < count; i++) {
        double y = panel_y(p, ticks[i]);
        if (last_y - y < TICK_SIZE + 3) continue;
        draw_text(d, p->left - 6, y + 3.5, (text_style){TICK_SIZE, "end", 0, NULL},
                  tick_label(d, ticks[i]));
        last_y = y;
    }
    draw_label(d, -(p->top + p->height / 2),
               p->left - LABELLED_MARGIN + 13 - extra_margin(p->y.label, p->height),
               (text_style){AXIS_FONT, "middle", p->height + OVERHANG, "transform=\"rotate(-90)\""},
               p->y.label);
}

void panel_draw_axes(const panel *p)
{
    if (p->x.label) draw_x_axis(p);
    if (p->y.label) draw_y_axis(p);
}

/* Returns the distance between two rows of cells, which leaves room for a label of two lines. */
static double row_height(const grid *cells)
{
    return cells->cell_height + LINE_HEIGHT - 2;
}

static double panel_height(const grid *cells)
{
    return cells->cell_height - TITLE_HEIGHT - FOOT_HEIGHT;
}

double grid_height(const grid *cells, int64_t count)
{
    return (double)parts_of(count, cells->columns) * row_height(cells);
}

void grid_begin(const grid *cells, int64_t count, const legend_entry *legend, int64_t entries)
{
    drawing_begin(cells->d, LEGEND_HEIGHT + grid_height(cells, count));
    draw_legend(cells->d, legend, entries);
}

static panel place_cell(grid *cells, double margin, const char *title)
{
    const double width = FIGURE_WIDTH / (double)cells->columns;
    const int64_t index = cells->next++, row = index / cells->columns;
    panel p = {.d = cells->d,
               .left = (double)(index % cells->columns) * width + margin,
               .top = LEGEND_HEIGHT + cells->shift + (double)row * row_height(cells) + TITLE_HEIGHT,
               .width = width - margin - RIGHT_MARGIN,
               .height = panel_height(cells)};
    draw_text(p.d, p.left, p.top - 9,
              (text_style){LABEL_SIZE, "start", p.width + 4, "font-weight=\"bold\""}, title);
    return p;
}

panel panel_open(grid *cells, const char *title, plot_axis x, plot_axis y)
{
    const double margin =
        y.label ? LABELLED_MARGIN + extra_margin(y.label, panel_height(cells)) : BARE_MARGIN;
    panel p = place_cell(cells, margin, title);
    p.x = x;
    p.y = y;
    panel_draw_axes(&p);
    return p;
}

void panel_empty(grid *cells, const char *title, const char *why)
{
    panel p = place_cell(cells, LABELLED_MARGIN, title);
    draw_text(p.d, p.left, p.top + 14, (text_style){LABEL_SIZE - 1, "start", p.width, NULL}, why);
}

void trace_to(trace *t, double x, double y)
{
    x = panel_x(t->on, x);
    y = panel_y(t->on, y);
    if (t->is_begun && fabs(x - t->x) + fabs(y - t->y) < 0.4) return;
    DRAW(t->on->d, "%s%.1f %.1f", t->is_begun ? " " : "<path d=\"M", x, y);
    *t = (trace){t->on, x, y, true};
}

void trace_end(trace *t, pen with)
{
    if (t->is_begun) end_path(t->on->d, with);
    t->is_begun = false;
}

void panel_segment(const panel *p, double x1, double y1, double x2, double y2, pen with)
{
    DRAW(p->d, "<path d=\"M%.1f %.1f %.1f %.1f", panel_x(p, x1), panel_y(p, y1), panel_x(p, x2),
         panel_y(p, y2));
    end_path(p->d, with);
}

void panel_box(const panel *p, double x1, double y1, double x2, double y2, pen with)
{
    DRAW(p->d, "<path d=\"M%.2f %.1fH%.2fV%.1fH%.2fz", panel_x(p, x1), panel_y(p, y1),
         panel_x(p, x2), panel_y(p, y2), panel_x(p, x1));
    end_path(p->d, with);
}

void panel_point(const panel *p, double x, double y, const char *colour, int64_t crowd)
{
    DRAW(p->d, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%s\" fill=\"%s\"%s/>\n", panel_x(p, x),
         panel_y(p, y), crowd > 300 ? "1.4" : "2.5", colour,
         crowd > 30 ? " fill-opacity=\"0.5\"" : "");
}
