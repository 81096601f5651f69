library_sources += files('exact.c', 'method.c')
