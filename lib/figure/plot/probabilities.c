/* The probability of each model, with the checks of its fit in columns beside it. */
#include "figure/plot/plots.h"

#include "diversification/checks/nulls.h"

#include <math.h>

/* The left edges of the columns of text. */
enum { PROBABILITY_X = 454, TIMING_X = 504, SHAPE_X = 568, FIT_X = 630 };

static const char *fit_in_words(row_status status)
{
    if (status == STATUS_OK) return "not rejected";
    return status == STATUS_INADEQUATE ? "does not fit" : status_name(status);
}

static void draw_model(sheet *s, const panel *p, const lane *fit)
{
    const plot_row *row = fit->rows;
    const double probability = row->numbers[PROBABILITY];
    if (!isnan(probability)) {
        DRAW(&s->d, "<path d=\"M%.1f %.1fH%.1fv10H%.1fz", p->left, fit->y - 5,
             panel_x(p, probability), p->left);
        end_path(&s->d, is_objection(row->status) ? (pen){MUTED, THIN}
                                                  : (pen){row_colour(fit, row), BLOCK});
        draw_lane_text(s, fit, PROBABILITY_X, TIMING_X - PROBABILITY_X,
                       LABEL(&s->d, "%.3f", probability));
    }
    draw_lane_number(s, fit, TIMING_X, row->numbers[TIMING_P]);
    draw_lane_number(s, fit, SHAPE_X, row->numbers[SHAPE_P]);
    draw_lane_text(s, fit, FIT_X, 0, fit_in_words(row->status));
}

void plot_probabilities(sheet *s)
{
    const plot_data *data = s->data;
    const panel p = open_lane_panel(s, "Probability of each model", PROBABILITY_X - 8,
                                    (plot_axis){0, 1, .label = "Probability"});
    draw_column_heading(&p, TIMING_X, "timing p");
    draw_column_heading(&p, SHAPE_X, "shape p");
    draw_column_heading(&p, FIT_X, "fit");
    bool has_objection = false;
    for (const plot_tree *tree = data->trees; tree < data->trees + data->tree_count; tree++) {
        for (const lane *fit = tree->lanes; fit < tree->lanes + tree->lane_count; fit++) {
            draw_model(s, &p, fit);
            has_objection |= is_objection(fit->rows->status);
        }
    }
    add_models_to_key(s);
    if (has_objection) {
        const figure_point at = add_key_text(
            s,
            "The model does not fit or is confounded, so its probability is no reason to use it.");
        DRAW(&s->d, "<path d=\"M%.1f %.1fh%dv10h-%dz", at.x, at.y - 5, SAMPLE_WIDTH, SAMPLE_WIDTH);
        end_path(&s->d, (pen){MUTED, THIN});
    }
    draw_note(s, LABEL(&s->d,
                       "The p-values check the branching times and the shape of the tree. A value "
                       "of %g or less rejects the model.",
                       REJECTED_AT));
}
