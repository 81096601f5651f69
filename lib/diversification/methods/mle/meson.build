library_sources += files(
  'budget.c', 'maximum.c', 'method.c', 'mle.c', 'profile.c', 'surface.c',
)
