library_sources += files(
  'answer.c', 'check_tally.c', 'checks.c', 'command_line.c', 'estimate.c', 'fit_workspace.c', 'mixture.c', 'plan.c',
  'rows.c', 'verdict.c',
)
