library_sources += files('likelihood.c', 'rival.c', 'tdbd.c')
