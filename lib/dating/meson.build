library_sources += files(
  'clock.c', 'date.c',
)
