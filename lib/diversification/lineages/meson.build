library_sources += files('models.c', 'simulate.c')
