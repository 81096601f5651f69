library_sources += files('likelihood.c', 'pbd.c', 'search.c')
