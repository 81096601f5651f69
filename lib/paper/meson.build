library_sources += files(
  'correlations.c', 'empirical.c', 'experiment.c', 'import_evonn.c', 'reproduce.c', 'simulations.c',
  'step_cache.c',
)
