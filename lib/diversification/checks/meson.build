library_sources += files('classes.c', 'nulls.c', 'shape.c', 'timing.c')
