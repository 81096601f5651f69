library_sources += files(
  'bootstrap.c', 'evaluate.c', 'lrtest.c', 'replicates.c',
  'compare/assessment.c', 'compare/compare.c', 'compare/evidence.c', 'compare/shape.c',
  'compare/timing.c',
  'figure/drawing.c', 'figure/errors.c', 'figure/losses.c', 'figure/markup.c', 'figure/panel.c',
  'figure/spread.c',
  'report/densities.c', 'report/lineages.c', 'report/methods.c', 'report/overview.c',
  'report/page.c', 'report/phylogeny.c', 'report/rates.c', 'report/report.c', 'report/section.c',
  'reproduce/correlations.c', 'reproduce/empirical.c', 'reproduce/kept.c', 'reproduce/reproduce.c',
  'reproduce/simulations.c', 'reproduce/trial.c',
)
