library_sources += files('alignment.c', 'patterns.c')
subdir('formats')
