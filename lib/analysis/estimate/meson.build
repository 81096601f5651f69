library_sources += files('estimate.c', 'fit_workspace.c', 'mixture.c', 'plan.c', 'rows.c')
