library_sources += files('budget.c', 'maximum.c', 'method.c', 'profile.c', 'surface.c')
