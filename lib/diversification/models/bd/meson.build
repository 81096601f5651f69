library_sources += files('bd.c')
