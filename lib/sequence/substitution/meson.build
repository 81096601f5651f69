library_sources += files('empirical.c', 'substitution.c')
