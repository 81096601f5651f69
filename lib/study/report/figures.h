/* The figures of one subject. Each is left in the drawing, to be ended by the caller. */
#ifndef PHYLONN_STUDY_REPORT_FIGURES_H
#define PHYLONN_STUDY_REPORT_FIGURES_H

#include "study/compare/assessment.h"
#include "study/figure/panel.h"

#define AGE_LABEL "time before the present"

enum { MOST_NAMED_TIPS = 160 };

phylonn_status draw_phylogeny(drawing *d, const assessment *whole);
phylonn_status draw_lineages(drawing *d, const assessment *whole);
phylonn_status draw_rates(drawing *d, const assessment *whole);
phylonn_status draw_densities(drawing *d, const assessment *whole);

/* A panel for each model. */
static inline grid model_grid(const assessment *whole)
{
    return (grid){MIN(whole->count, 2), whole->count > 1 ? 230 : 320};
}

#endif
