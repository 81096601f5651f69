library_sources += files('ambiguity.c', 'forward.c', 'import.c', 'phyloformer.c', 'sweeps.c')
