library_sources += files(
  'estimate.c', 'fit_workspace.c', 'mixture.c', 'plan.c', 'pooled.c', 'rows.c', 'samples.c',
)
