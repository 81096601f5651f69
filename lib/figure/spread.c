#include "figure/spread.h"

#include <math.h>
#include <stdio.h>

interval histogram_range(const double *values, int64_t count)
{
    const int64_t outliers = count / 200;
    return (interval){values[count - 1 - outliers], values[outliers]};
}

double count_bars(const plot_axis *x, const double *values, int64_t count, double *bars)
{
    double tallest = 1;
    for (int i = 0; i < HISTOGRAM_BARS; i++) bars[i] = 0;
    for (int64_t i = 0; i < count; i++) {
        double place = HISTOGRAM_BARS * axis_share(x, values[i]);
        if (place >= 0 && place < HISTOGRAM_BARS) tallest = fmax(tallest, ++bars[(int)place]);
    }
    return tallest;
}

void draw_bars(const panel *p, const double *bars, double from, double to, pen with)
{
    for (int i = 0; i < HISTOGRAM_BARS; i++)
        if (bars[i] > 0)
            panel_box(p, axis_value(&p->x, (i + from) / HISTOGRAM_BARS), 0,
                      axis_value(&p->x, (i + to) / HISTOGRAM_BARS), bars[i], with);
}

int64_t count_off_axis(const double *bars, int64_t count)
{
    for (int i = 0; i < HISTOGRAM_BARS; i++) count -= (int64_t)bars[i];
    return count;
}

void draw_left_out(const panel *p, double room, int64_t off_axis, int64_t refused)
{
    if (!off_axis && !refused) return;
    text_buffer *words = &p->d->label;
    text_truncate(words, 0);
    if (off_axis) text_printf(p->d->ctx, words, "%lld off the axis", (long long)off_axis);
    if (refused)
        text_printf(p->d->ctx, words, "%s%lld not fitted", off_axis ? ", " : "",
                    (long long)refused);
    draw_text(p->d, p->left + 4, p->top + 9, (text_style){TICK_SIZE, "start", room, NULL},
              text_string(words));
}

void draw_histogram(grid *cells, const spread *estimates, int64_t refused, phrase in_unit,
                    const char *colour)
{
    int64_t infinite = 0;
    while (infinite < estimates->count && isinf(estimates->values[infinite])) infinite++;
    const double *values = estimates->values + infinite;
    const int64_t count = estimates->count - infinite;
    const double percent = 100 * (double)infinite / (double)MAX(1, estimates->count);
    const char *title = infinite ? LABEL(cells->d, "%s (%.*g%% infinite)", estimates->name,
                                         percent < 99.5 ? 2 : 3, percent)
                                 : estimates->name;
    if (count == 0) {
        panel_empty(cells, title, "No estimate is finite.");
        return;
    }
    double known = isfinite(estimates->estimate) ? estimates->estimate : (double)NAN;
    const interval range = histogram_range(values, count);
    const double low = fmin(range.lower, known), high = fmax(range.upper, known);
    const phrase label = axis_label("Estimate", in_unit);
    plot_axis x = axis_around(low, high, low > 0 && high > 30 * low, label.text);
    double bars[HISTOGRAM_BARS];
    const double tallest = count_bars(&x, values, count, bars);
    const int64_t off_axis = count_off_axis(bars, count);
    const double headroom = off_axis || refused ? 1.3 : 1.05;
    panel p = panel_open(cells, title, x,
                         (plot_axis){0, headroom * tallest, "Simulated trees", .is_whole = true});
    draw_bars(&p, bars, 0.05, 0.95, (pen){colour, BLOCK});
    if (!isnan(known)) panel_segment(&p, known, 0, known, 1.05 * tallest, (pen){INK, DASHED});
    draw_left_out(&p, p.width + 4, off_axis, refused);
}

phylonn_status emit_spread_figure(phylonn_context *ctx, const phylonn_model *model, int64_t number,
                                  const char *tree_name, const char *unit, const spread *spreads,
                                  phylonn_table_sink sink, void *user)
{
    drawing d = {.ctx = ctx};
    grid cells = {&d, .columns = model->parameter_count == 2 ? 2 : 3, .cell_height = 200};
    const char *colour = model->type->colour;
    const legend_entry legend[] = {{{colour, BLOCK}, "simulated trees"},
                                   {{INK, DASHED}, tree_name ? tree_name : "this tree"}};
    grid_begin(&cells, model->parameter_count, legend, COUNT_OF(legend));
    for (int i = 0; i < model->parameter_count; i++)
        draw_histogram(&cells, &spreads[i], 0, unit_of_quantity(model, i, unit), colour);
    char name[2 * NAME_SIZE];
    (void)snprintf(name, sizeof name, "bootstrap-%lld-%s", (long long)number,
                   model->type->is_users ? "own" : model->name);
    const char *caption =
        LABEL(&d,
              "%s%sParametric bootstrap under %s. Trees were simulated at this tree's estimates, "
              "and the bars show the estimates from those trees. The dashed line is this tree's "
              "estimate. The most extreme 0.5%% on each side may lie beyond the axis. Trees that "
              "gave no estimate are left out.",
              tree_name ? tree_name : "", tree_name ? ": " : "", model->name);
    return drawing_send(&d, drawing_end(&d, name, caption), sink, user);
}
