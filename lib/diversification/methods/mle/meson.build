library_sources += files(
  'maximum.c', 'mle.c', 'profile.c', 'surface.c',
)
