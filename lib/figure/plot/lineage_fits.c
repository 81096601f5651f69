/* The states of `traits` and the models of `shifts`, each with the estimates of its parameters. */
#include "diversification/checks/nulls.h"
#include "figure/plot/plots.h"

#include <math.h>

static void draw_dependence(sheet *s, const plot_row *row)
{
    const double *numbers = row->numbers;
    if (numbers[DEPENDENT] >= 0 && numbers[DEPENDENT] <= 1)
        draw_note(s, WORDS(s, "The probability that the rates depend on this trait is %.3f.",
                           numbers[DEPENDENT]));
    else if (numbers[P_VALUE] >= 0 && numbers[P_VALUE] <= 1)
        draw_note(s,
                  WORDS(s,
                        "Maximum likelihood gives p = %.2g, but it often finds an effect that is "
                        "not there.",
                        numbers[P_VALUE]));
}

phylonn_status plot_state_rates(sheet *s, const plot_tree *tree)
{
    const result_table *from = &s->data->from;
    const char *trait = result_text(from, tree->rows[0], TRAIT);
    if (trait) draw_note(s, WORDS(s, "Rates in each state of the trait %s", trait));
    plot_row first;
    RETURN_IF_FAILED(read_plot_row(from, tree->rows[0], &first));
    draw_dependence(s, &first);
    draw_tree_intervals(s, tree);
    return PHYLONN_OK;
}

/* Returns a row of a lane. All its rows have the same probability and the same checks. */
static const plot_row *any_row(const lane *fit)
{
    const plot_row *row = fit->rows;
    while (!row->is_present) row++;
    return row;
}

static void draw_probabilities(sheet *s, const plot_tree *tree)
{
    enum { BARS_X = 96, BARS_WIDTH = 340 };
    s->y += PANEL_TITLE_HEIGHT;
    const panel p = {&s->d,
                     BARS_X,
                     s->y,
                     BARS_WIDTH,
                     (double)tree->lane_count * LANE_HEIGHT + 2,
                     {0, 1, .label = "Probability"},
                     {0, 1, .label = NULL}};
    draw_column_heading(&p, BARS_X, "Probability of each model");
    panel_draw_axes(&p);
    panel_segment(&p, 0, 0, 0, 1, (pen){GREY, THIN});
    for (int64_t i = 0; i < tree->lane_count; i++) {
        const lane line = {.y = p.top + ((double)i + 0.5) * LANE_HEIGHT};
        const double probability = any_row(&tree->lanes[i])->numbers[PROBABILITY];
        draw_lane_text(s, &line, SHEET_MARGIN, BARS_X - SHEET_MARGIN - 4, tree->lanes[i].model);
        if (!(probability >= 0 && probability <= 1)) continue;
        DRAW(&s->d, "<path d=\"M%d %.1fH%.1fv10H%dz", BARS_X, line.y - 5, panel_x(&p, probability),
             BARS_X);
        end_path(&s->d, (pen){BLUE, BLOCK});
        draw_lane_text(s, &line, BARS_X + BARS_WIDTH + 8, 0, LABEL(&s->d, "%.3f", probability));
    }
    s->y += p.height + AXIS_HEIGHT - 8;
}

phylonn_status plot_lineage_models(sheet *s, const plot_tree *tree)
{
    if (!tree->lane_count) return PHYLONN_OK;
    draw_probabilities(s, tree);
    const double *numbers = any_row(tree->lanes)->numbers;
    if (isnan(numbers[TIMING_P]) != isnan(numbers[SHAPE_P]) &&
        fmin(numbers[TIMING_P], numbers[SHAPE_P]) <= REJECTED_AT)
        draw_note(s, "The average over the models is rejected by a check of its fit.");
    else if (isfinite(numbers[TIMING_P]) && isfinite(numbers[SHAPE_P]))
        draw_note(s, WORDS(s,
                           "The average over the models is %srejected by its checks (timing p = "
                           "%.2g, shape p = %.2g).",
                           fmin(numbers[TIMING_P], numbers[SHAPE_P]) <= REJECTED_AT ? "" : "not ",
                           numbers[TIMING_P], numbers[SHAPE_P]));
    draw_tree_intervals(s, tree);
    return PHYLONN_OK;
}
