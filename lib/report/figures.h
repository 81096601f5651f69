/* The figures of one group. Each is left in the drawing, to be ended by the caller. */
#ifndef PHYLONN_REPORT_FIGURES_H
#define PHYLONN_REPORT_FIGURES_H

#include "analysis/compare/assessment.h"
#include "figure/tree_drawing.h"

/* Returns the user's name for the unit of time, or NULL. */
static inline const char *time_unit(const assessment *whole)
{
    return whole->plan->estimates.options.unit;
}

static inline phrase age_label(const assessment *whole)
{
    return axis_label("Age", unit_of_kind(KIND_DURATION, time_unit(whole)));
}

/* These two draw the tree, and its lineages through time against those that each model predicts. */
phylonn_status draw_phylogeny(drawing *d, const assessment *whole);
phylonn_status draw_lineages(drawing *d, const assessment *whole);

/* These two draw the rates through time, and the densities. Some model must have a posterior. */
phylonn_status draw_rates(drawing *d, const assessment *whole);
phylonn_status draw_densities(drawing *d, const assessment *whole);

static inline bool has_posterior(const model_assessment *model)
{
    return !model->pool.found.refusal.status;
}

static inline int64_t count_posteriors(const assessment *whole)
{
    int64_t count = 0;
    for (int64_t i = 0; i < whole->count; i++) count += has_posterior(&whole->models[i]);
    return count;
}

/* Returns what follows a model's name in a figure, if its numbers are not to be reported. */
static inline const char *warning_for(const model_assessment *model)
{
    if (is_rejected(model->checks)) return " (rejected)";
    return model->status == STATUS_CONFOUNDED ? " (confounded)" : "";
}

static inline const char *panel_title(drawing *d, const model_assessment *model)
{
    return LABEL(d, "%s%s", model->plan->model->name, warning_for(model));
}

/* Returns a grid with a panel for each of `count` models. */
static inline grid model_grid(drawing *d, int64_t count)
{
    return (grid){d, .columns = MIN(count, 2), .cell_height = count > 1 ? 230 : 320};
}

#endif
