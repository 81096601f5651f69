library_sources += files('assessment.c', 'compare.c', 'evidence.c')
