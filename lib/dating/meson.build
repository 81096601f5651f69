library_sources += files('clock.c', 'dating.c')
