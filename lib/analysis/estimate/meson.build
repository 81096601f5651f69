library_sources += files(
  'answer.c', 'estimate.c', 'fit_workspace.c', 'mixture.c', 'plan.c', 'pooled.c', 'rows.c',
  'samples.c',
)
