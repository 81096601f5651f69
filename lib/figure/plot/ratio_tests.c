/* The likelihood-ratio test of ddd against bd. */
#include "figure/plot/plots.h"
#include "figure/plot/tree_labels.h"
#include "figure/spread.h"

#include <math.h>

/* The left edges of the columns of text. */
enum { P_VALUE_X = 590, POWER_X = 655 };
enum { OUTCOME_ROOM = 130 }; /* The width of the p-value and the power above a histogram. */

#define TITLE "Diversity dependence against constant rates"
#define STATISTIC_LABEL "Statistic (gain in log-likelihood of ddd over bd)"

static const pen observed_pen = {INK, SOLID}, critical_pen = {RED, DASHED};

/* Returns the greater of a row's observed and critical statistics, among those that are finite. */
static double highest_mark(const plot_row *row)
{
    const double observed = row->numbers[STATISTIC], critical = row->numbers[CRITICAL];
    return fmax(isfinite(observed) ? observed : 0, isfinite(critical) ? critical : 0);
}

/* Returns an axis on which 0, which is a common statistic, lies in the middle of the first bar. */
static plot_axis statistic_axis(double high)
{
    high = 1.04 * fmax(high, 1);
    return (plot_axis){-high / (2 * HISTOGRAM_BARS - 1), high, .label = STATISTIC_LABEL};
}

static void draw_lane(sheet *s, const panel *p, const lane *fit)
{
    const double *numbers = fit->rows->numbers;
    if (is_refused(fit->rows)) {
        draw_lane_text(s, fit, p->left + 4, 0, status_name(fit->rows->status));
        return;
    }
    if (isfinite(numbers[CRITICAL])) {
        DRAW(&s->d, "<path d=\"M%.1f %.1fv13", panel_x(p, numbers[CRITICAL]), fit->y - 6.5);
        end_path(&s->d, (pen){RED, SOLID});
    }
    if (isfinite(numbers[STATISTIC])) {
        DRAW(&s->d, "<path d=\"M%.1f %.1fh0.01", panel_x(p, numbers[STATISTIC]), fit->y);
        end_path(&s->d, (pen){INK, DOT});
    }
    draw_lane_number(s, fit, P_VALUE_X, numbers[P_VALUE]);
    draw_lane_number(s, fit, POWER_X, numbers[POWER]);
}

static void draw_lanes(sheet *s)
{
    const plot_data *data = s->data;
    const plot_tree *end = data->trees + data->tree_count;
    double high = 0;
    for (const plot_tree *tree = data->trees; tree < end; tree++)
        for (int64_t i = 0; i < tree->lane_count; i++)
            high = fmax(high, highest_mark(tree->lanes[i].rows));
    const panel p = open_lane_panel(s, TITLE, P_VALUE_X - SHEET_MARGIN, statistic_axis(high));
    draw_column_heading(&p, P_VALUE_X, "p-value");
    draw_column_heading(&p, POWER_X, "power");
    for (const plot_tree *tree = data->trees; tree < end; tree++)
        for (int64_t i = 0; i < tree->lane_count; i++) draw_lane(s, &p, &tree->lanes[i]);
    figure_point at = add_key_text(s, "observed in the real tree");
    DRAW(&s->d, "<path d=\"M%.1f %.1fh0.01", at.x + SAMPLE_WIDTH / 2.0, at.y);
    end_path(&s->d, (pen){INK, DOT});
    at = add_key_text(s, "critical value");
    DRAW(&s->d, "<path d=\"M%.1f %.1fv13", at.x + SAMPLE_WIDTH / 2.0, at.y - 6.5);
    end_path(&s->d, (pen){RED, SOLID});
}

/* Returns the pen of the replicates that were simulated under bd, or under the lane's own model.
 * The second is pale, so that they differ in black and white too. */
static pen bars_pen(const lane *fit, int set)
{
    if (set == UNDER_BD) return (pen){bd_model.colour, BLOCK};
    return (pen){fit->type && fit->type->colour ? fit->type->colour : GREY, BAND};
}

/* Returns the title of a test's panel. A figure of one tree names the tree in its heading. */
static const char *test_title(sheet *s, const plot_tree *tree)
{
    enum { LABEL_ROOM = 20 }; /* in multiples of the font's size */
    if (s->data->tree_count == 1) return TITLE;
    text_truncate(&s->words, 0);
    add_tree_label(s->d.ctx, &s->words, s->data, tree, LABEL_ROOM);
    return text_string(&s->words);
}

/* Writes the p-value and the power in a panel's upper right corner. */
static void draw_outcome(sheet *s, const panel *p, const plot_row *row)
{
    phylonn_context *ctx = s->d.ctx;
    text_truncate(&s->words, 0);
    text_add(ctx, &s->words, "p = ");
    markup_number(ctx, &s->words, row->numbers[P_VALUE], -3);
    if (!isnan(row->numbers[POWER]))
        text_printf(ctx, &s->words, ", power %.2f", row->numbers[POWER]);
    draw_text(&s->d, p->left + p->width, p->top + 10,
              (text_style){SMALL_SIZE, "end", p->width, NULL}, text_string(&s->words));
}

static void draw_test(sheet *s, grid *cells, const plot_tree *tree, const lane *fit)
{
    const plot_row *row = fit->rows;
    const replicate_values *sets = row->replicates;
    const int64_t refused = sets[UNDER_BD].refused + sets[UNDER_DDD].refused;
    if (is_refused(row) || !(sets[UNDER_BD].count || sets[UNDER_DDD].count || refused)) {
        panel_empty(cells, test_title(s, tree),
                    is_refused(row) ? status_name(row->status) : "There are no replicates.");
        return;
    }
    double high = highest_mark(row), tallest = 1, bars[REPLICATE_SETS][HISTOGRAM_BARS];
    for (int i = 0; i < REPLICATE_SETS; i++) {
        const double top = sets[i].count ? histogram_range(sets[i].values, sets[i].count).upper : 0;
        if (isfinite(top)) high = fmax(high, top);
    }
    const plot_axis x = statistic_axis(high);
    int64_t off_axis = 0;
    for (int i = 0; i < REPLICATE_SETS; i++) {
        tallest = fmax(tallest, count_bars(&x, sets[i].values, sets[i].count, bars[i]));
        off_axis += count_off_axis(bars[i], sets[i].count);
    }
    const panel p = panel_open(cells, test_title(s, tree), x,
                               (plot_axis){0, 1.2 * tallest, "Simulated trees", .is_whole = true});
    /* The two histograms share each interval of the axis, side by side. */
    draw_bars(&p, bars[UNDER_BD], 0.05, 0.5, bars_pen(fit, UNDER_BD));
    draw_bars(&p, bars[UNDER_DDD], 0.5, 0.95, bars_pen(fit, UNDER_DDD));
    const double critical = row->numbers[CRITICAL], observed = row->numbers[STATISTIC];
    if (isfinite(observed)) panel_segment(&p, observed, 0, observed, 1.04 * tallest, observed_pen);
    if (isfinite(critical)) panel_segment(&p, critical, 0, critical, 1.04 * tallest, critical_pen);
    draw_outcome(s, &p, row);
    draw_left_out(&p, p.width - OUTCOME_ROOM, off_axis, refused);
}

static void draw_histograms(sheet *s)
{
    const plot_data *data = s->data;
    const bool is_alone = data->tree_count == 1;
    if (is_alone) draw_tree_heading(s, data->trees);
    grid cells = grid_below(s, is_alone ? 1 : 2, is_alone ? 260 : 200);
    const lane *with_power = NULL;
    for (const plot_tree *tree = data->trees; tree < data->trees + data->tree_count; tree++) {
        for (const lane *fit = tree->lanes; fit < tree->lanes + tree->lane_count; fit++) {
            draw_test(s, &cells, tree, fit);
            if (fit->rows->replicates[UNDER_DDD].count) with_power = fit;
        }
    }
    grid_end(s, &cells);
    add_key_entry(s, bars_pen(NULL, UNDER_BD), "simulated under constant rates (bd)");
    if (with_power)
        add_key_entry(s, bars_pen(with_power, UNDER_DDD),
                      "simulated under diversity dependence (ddd)");
    s->key_x = 0;
    add_key_entry(s, observed_pen, "observed in the real tree");
    add_key_entry(s, critical_pen, "critical value");
}

void plot_ratio_tests(sheet *s)
{
    const plot_data *data = s->data;
    if (data->has_replicates)
        draw_histograms(s);
    else
        draw_lanes(s);
    draw_note(s, "An observed statistic above the critical value rejects constant rates.");
    bool lacks_critical = false;
    for (const plot_tree *tree = data->trees; tree < data->trees + data->tree_count; tree++)
        for (int64_t i = 0; i < tree->lane_count; i++)
            lacks_critical |= isinf(tree->lanes[i].rows->numbers[CRITICAL]) != 0;
    if (lacks_critical)
        draw_note(s,
                  "A test with too few replicates has no critical value, and can reject nothing.");
}
