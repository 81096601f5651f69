/* Estimates and their intervals, in which the symbol of each shows its status. */
#include "figure/plot/plots.h"

#include <math.h>

enum { PANEL_GAP = 32, ARROW_LENGTH = 6 };

/* The outlines of the symbols, as SVG paths that start from the symbol's centre. */
#define CIRCLE "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0z"
#define SQUARE "m-3-3h6v6h-6z"
#define DIAMOND "m-4.5 0l4.5-4.5 4.5 4.5-4.5 4.5z"
#define TRIANGLE "m-4 3l4-7.5 4 7.5z"
#define WEDGE "m-4-3l4 7.5 4-7.5z"
#define CROSS "m-3.5-3.5l7 7m0-7l-7 7"
#define PLUS "m-4.5 0h9m-4.5-4.5v9"

typedef struct symbol {
    const char *outline; /* NULL if the estimate is not drawn */
    bool is_filled;
    mark line;
    const char *meaning;
} symbol;

static const symbol symbols[STATUS_FAILED + 1] = {
    [STATUS_OK] = {CIRCLE, true, SOLID, "ok"},
    [STATUS_FIXED] = {SQUARE, true, SOLID, "fixed: given, and not estimated"},
    [STATUS_WEAK] = {CIRCLE, false, THIN, "weak: the tree says little about it"},
    [STATUS_BOUNDARY] = {DIAMOND, false, THIN, "boundary: at an edge of its allowed range"},
    [STATUS_UNBOUNDED] = {NULL, false, THIN, "unbounded: a lower bound, with no limit detected"},
    [STATUS_UNCONVERGED] = {TRIANGLE, false, THIN, "unconverged: the search did not settle"},
    [STATUS_INADEQUATE] = {CROSS, false, DASHED,
                           "inadequate: the model does not fit, so do not report it"},
    [STATUS_CONFOUNDED] = {PLUS, false, DASHED,
                           "confounded: a flaw of the tree looks the same, so do not report it"},
    [STATUS_UNCHECKED] = {WEDGE, false, THIN, "unchecked: the model's fit was not checked"},
};

/* An estimate and its interval, along the figure's width. A part that is NaN is not drawn. */
typedef struct placed_interval {
    double lower, estimate, upper;
    bool runs_left, runs_right; /* The interval goes on past this end. */
} placed_interval;

static void draw_end(drawing *d, double x, double y, int arrow, const char *colour)
{
    if (arrow)
        DRAW(d, "<path d=\"M%.1f %.1fl%d-3.5v7z", x, y, -arrow * ARROW_LENGTH);
    else
        DRAW(d, "<path d=\"M%.1f %.1fv6", x, y - 3);
    end_path(d, (pen){colour, arrow ? BLOCK : SOLID});
}

static void draw_interval(drawing *d, placed_interval at, double y, const symbol *style,
                          const char *colour)
{
    if (at.lower < at.upper) {
        DRAW(d, "<path d=\"M%.1f %.1fH%.1f", at.lower, y, at.upper);
        end_path(d, (pen){colour, style->line});
        draw_end(d, at.lower, y, at.runs_left ? -1 : 0, colour);
        draw_end(d, at.upper, y, at.runs_right ? 1 : 0, colour);
    }
    if (style->outline && !isnan(at.estimate))
        DRAW(d, "<path d=\"M%.1f %.1f%s\" fill=\"%s\" stroke=\"%s\" stroke-width=\"1.4\"/>\n",
             at.estimate, y, style->outline, style->is_filled ? colour : "#fff",
             style->line == DASHED ? MUTED : colour);
}

/* The numbers of a row that are drawn. The others are NaN. */
typedef struct shown_numbers {
    double lower, estimate, upper;
} shown_numbers;

static shown_numbers numbers_to_show(const plot_data *data, const plot_row *row)
{
    const double *numbers = row->numbers;
    if (!row->is_present || is_refused(row)) return (shown_numbers){NAN, NAN, NAN};
    if (row->status != STATUS_UNBOUNDED)
        return (shown_numbers){numbers[LOWER], numbers[ESTIMATE], numbers[UPPER]};
    /* A bootstrap simulates at an estimate that means nothing here, so it gives no bound. */
    const bool has_bound = data->kind == OF_ESTIMATE && isfinite(numbers[LOWER]);
    return has_bound ? (shown_numbers){numbers[LOWER], NAN, INFINITY}
                     : (shown_numbers){NAN, NAN, NAN};
}

static bool is_ratio(const plot_data *data, int parameter)
{
    return data->kind == OF_STATES && same_text(data->parameters[parameter].name, "lambda_ratio");
}

/* Returns an axis that holds all the rows of a parameter. It is logarithmic if the smaller
 * estimates would otherwise be crowded together at 0. */
static plot_axis find_axis(const plot_data *data, int parameter)
{
    double low = NAN, high = NAN, least_positive = NAN, least_estimate = NAN, highest_bound = NAN;
    for (const plot_tree *tree = data->trees; tree < data->trees + data->tree_count; tree++) {
        for (int64_t i = 0; i < tree->lane_count; i++) {
            const shown_numbers shown = numbers_to_show(data, &tree->lanes[i].rows[parameter]);
            const double values[] = {shown.lower, shown.estimate, shown.upper};
            for (int64_t j = 0; j < COUNT_OF(values); j++) {
                if (!isfinite(values[j])) continue;
                low = fmin(low, values[j]);
                high = fmax(high, values[j]);
                if (values[j] > 0) least_positive = fmin(least_positive, values[j]);
            }
            least_estimate =
                fmin(least_estimate, isnan(shown.estimate) ? shown.lower : shown.estimate);
            if (isinf(shown.upper) && isfinite(shown.lower))
                highest_bound = fmax(highest_bound, shown.lower);
        }
    }
    if (isnan(low)) return (plot_axis){0, 1, NULL, .is_bare = true};
    if (is_ratio(data, parameter) && low > 0)
        return axis_around(fmin(low, 0.5), fmax(high, 2), true, "ratio of speciation rates");
    high = fmax(high, 2 * highest_bound); /* An arrow needs room. */
    const quantity_kind kind = data->parameters[parameter].kind;
    const bool is_share = kind == KIND_TURNOVER || kind == KIND_PROBABILITY;
    const bool is_crowded =
        kind == KIND_CAPACITY ? high > 10 * least_positive : high > 50 * least_estimate;
    const bool is_log = is_crowded && !is_share && low >= 0 && least_estimate > 0;
    return axis_around(is_log ? least_positive : fmin(low, 0), high, is_log,
                       kind == KIND_TURNOVER ? "extinction / speciation"
                                             : data->parameters[parameter].unit.text);
}

static double place_value(const panel *p, double value)
{
    if (isnan(value)) return NAN;
    return value < p->x.from ? p->left : panel_x(p, value);
}

static void draw_row(sheet *s, const panel *p, const lane *fit, const plot_row *row)
{
    const shown_numbers shown = numbers_to_show(s->data, row);
    const char *words = NULL;
    if (is_refused(row))
        words = status_name(row->status);
    else if (row->status == STATUS_UNBOUNDED)
        words = isnan(shown.lower) ? "no limit detected" : NULL;
    else if (!isfinite(shown.estimate) && !isfinite(shown.lower))
        words = isnan(shown.estimate) ? "no estimate" : "infinite";
    if (words) {
        draw_lane_text(s, fit, p->left + 4, p->width - 4, words);
        return;
    }
    const placed_interval at = {
        place_value(p, shown.lower),
        isinf(shown.estimate) ? (double)NAN : place_value(p, shown.estimate),
        place_value(p, shown.upper),
        .runs_left = shown.lower<p->x.from, .runs_right = shown.upper> p->x.to};
    const int state = is_objection(row->status) ? -1 : find_state(s->data, fit->model);
    draw_interval(&s->d, at, fit->y, &symbols[row->status],
                  state < 0 ? row_colour(fit, row) : state_colour(state));
}

static const char *parameter_title(sheet *s, const plot_parameter *parameter)
{
    static const char *const meanings[KIND_NUMBER + 1] = {[KIND_SPECIATION] = " (speciation)",
                                                          [KIND_EXTINCTION] = " (extinction)",
                                                          [KIND_CAPACITY] = " (limit)"};
    const char *meaning = meanings[parameter->kind];
    if (s->data->kind == OF_STATES && parameter->name && starts_with_word(parameter->name, "q_to_"))
        return LABEL(&s->d, "change to %s", parameter->name + strlen("q_to_"));
    return LABEL(&s->d, "%s%s", parameter->name ? parameter->name : "", meaning ? meaning : "");
}

/* Draws one parameter's panel, and marks in `is_used` the statuses whose symbols it has. */
static void draw_panel(sheet *s, panel p, int parameter, bool *is_used)
{
    const plot_data *data = s->data;
    draw_text(&s->d, p.left, p.top - 7, (text_style){LABEL_SIZE, "start", p.width + 14, BOLD_TEXT},
              parameter_title(s, &data->parameters[parameter]));
    p.x = find_axis(data, parameter);
    p.y = (plot_axis){0, 1, .label = NULL};
    panel_draw_axes(&p);
    panel_segment(&p, p.x.from, 0, p.x.from, 1, (pen){GREY, THIN});
    if (p.x.from < 0 && p.x.to > 0) panel_segment(&p, 0, 0, 0, 1, (pen){GREY, THIN});
    if (is_ratio(data, parameter)) panel_segment(&p, 1, 0, 1, 1, (pen){GREY, DASHED});
    for (const plot_tree *tree = data->trees; tree < data->trees + data->tree_count; tree++) {
        for (const lane *fit = tree->lanes; fit < tree->lanes + tree->lane_count; fit++) {
            const plot_row *row = &fit->rows[parameter];
            if (!row->is_present) continue;
            draw_row(s, &p, fit, row);
            const shown_numbers shown = numbers_to_show(data, row);
            is_used[row->status] |= isfinite(shown.estimate) || isfinite(shown.lower);
        }
    }
}

static void add_statuses_to_key(sheet *s, const bool *is_used)
{
    for (row_status status = STATUS_OK; status <= STATUS_FAILED; status++) {
        if (!is_used[status]) continue;
        const figure_point at = add_key_text(s, symbols[status].meaning);
        const placed_interval sample = {status == STATUS_FIXED ? (double)NAN : at.x,
                                        at.x + SAMPLE_WIDTH / 2.0, at.x + SAMPLE_WIDTH,
                                        .runs_right = status == STATUS_UNBOUNDED};
        draw_interval(&s->d, sample, at.y, &symbols[status], is_objection(status) ? GREY : INK);
    }
}

static void draw_panels(sheet *s)
{
    const plot_data *data = s->data;
    const int across = panels_across(data->parameter_count);
    const double left = lanes_left(s);
    const double step = (FIGURE_WIDTH - SHEET_MARGIN - 2 - left + PANEL_GAP) / across;
    bool is_used[STATUS_FAILED + 1] = {false};
    for (int first = 0; first < data->parameter_count; first += across) {
        const int count = MIN(across, data->parameter_count - first);
        s->y += PANEL_TITLE_HEIGHT;
        const double height = draw_lane_labels(s, data->order + first, count);
        for (int i = 0; i < count; i++) {
            const panel p = {&s->d, left + i * step, s->y, step - PANEL_GAP, .height = height};
            draw_panel(s, p, data->order[first + i], is_used);
        }
        s->y += height + AXIS_HEIGHT;
    }
    s->y += 8;
    add_models_to_key(s);
    add_statuses_to_key(s, is_used);
}

void plot_intervals(sheet *s)
{
    if (s->data->tree_count == 1) draw_tree_heading(s, s->data->trees);
    draw_panels(s);
}

void draw_tree_intervals(sheet *s, const plot_tree *tree)
{
    const plot_data *whole = s->data;
    plot_data part = *whole;
    part.trees += tree - whole->trees;
    part.tree_count = 1;
    s->data = &part;
    draw_panels(s);
    s->data = whole;
}
