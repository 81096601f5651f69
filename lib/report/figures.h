/* The figures of one subject. Each is left in the drawing, to be ended by the caller. */
#ifndef PHYLONN_REPORT_FIGURES_H
#define PHYLONN_REPORT_FIGURES_H

#include "analysis/compare/assessment.h"
#include "figure/panel.h"

#define AGE_LABEL "time before the present"

enum { MOST_NAMED_TIPS = 160 };

phylonn_status draw_phylogeny(drawing *d, const assessment *whole);
phylonn_status draw_lineages(drawing *d, const assessment *whole);

/* These two need a model that has a posterior. */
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

/* A panel for each of so many models. */
static inline grid model_grid(int64_t count)
{
    return (grid){MIN(count, 2), count > 1 ? 230 : 320};
}

#endif
