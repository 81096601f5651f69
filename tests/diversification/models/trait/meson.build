library_sources += files('trait.c')
