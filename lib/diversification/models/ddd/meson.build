library_sources += files('ddd.c', 'hidden.c', 'likelihood.c', 'search.c', 'stiff.c', 'survival.c')
