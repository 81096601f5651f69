/* The replicates of a bootstrap, as a histogram for each tree, model and parameter. */
#include "figure/plot/plots.h"
#include "figure/spread.h"

#include <stdio.h>

enum { CELL_HEIGHT = 150, TITLE_BYTES = 4 * NAME_SIZE };

static void draw_cell(sheet *s, grid *cells, const lane *fit, int parameter)
{
    const plot_row *row = &fit->rows[parameter];
    const plot_parameter *named = &s->data->parameters[parameter];
    const replicate_values *set = &row->replicates[UNDER_OWN];
    /* The line above the panels gives a status that speaks against the whole model. */
    const bool has_own_status = row->status != STATUS_OK && !is_objection(row->status);
    char title[TITLE_BYTES];
    (void)snprintf(title, sizeof title, "%s%s%s", named->name ? named->name : "",
                   has_own_status ? ": " : "", has_own_status ? status_name(row->status) : "");
    if (row->status == STATUS_UNBOUNDED) {
        panel_empty(cells, title, "No limit was detected.");
    } else if (!set->count) {
        panel_empty(cells, title,
                    set->refused ? "No replicate was fitted." : "There are no replicates.");
    } else {
        const spread estimates = {title, set->values, set->count, row->numbers[ESTIMATE]};
        draw_histogram(cells, &estimates, set->refused, named->unit, row_colour(fit, row));
    }
}

static const char *lane_heading(sheet *s, const lane *fit, const plot_row *row)
{
    const char *name = lane_name(s, fit);
    if (is_refused(row))
        return WORDS(s, "%s has no estimates (%s).", name, status_name(row->status));
    if (is_objection(row->status))
        return WORDS(s, "%s is %s for this tree, so do not report its estimates.", name,
                     status_name(row->status));
    return fit->type && fit->type->title ? WORDS(s, "%s: %s", name, fit->type->title) : name;
}

static void draw_lane(sheet *s, const lane *fit)
{
    int order[MOST_PANELS] = {0}, count = 0;
    for (int i = 0; i < s->data->parameter_count; i++)
        if (fit->rows[s->data->order[i]].is_present) order[count++] = s->data->order[i];
    const plot_row *first = &fit->rows[order[0]];
    draw_text(&s->d, SHEET_MARGIN, s->y + 14,
              (text_style){LABEL_SIZE, "start", FIGURE_WIDTH - 2 * SHEET_MARGIN, NULL},
              lane_heading(s, fit, first));
    s->y += 20;
    if (is_refused(first)) return;
    grid cells = grid_below(s, MAX(2, panels_across(count)), CELL_HEIGHT);
    for (int i = 0; i < count; i++) draw_cell(s, &cells, fit, order[i]);
    grid_end(s, &cells);
}

void plot_bootstraps(sheet *s)
{
    const plot_data *data = s->data;
    for (const plot_tree *tree = data->trees; tree < data->trees + data->tree_count; tree++) {
        draw_tree_heading(s, tree);
        for (int64_t i = 0; i < tree->lane_count; i++) draw_lane(s, &tree->lanes[i]);
    }
    add_key_entry(s, (pen){INK, DASHED}, "the estimate from the real tree");
    draw_note(s, "The bars count the estimates from simulated trees. The outer 0.5% on each side "
                 "may be off the axis.");
}
