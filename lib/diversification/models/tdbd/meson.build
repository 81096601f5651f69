library_sources += files(
  'likelihood.c', 'rival.c', 'search.c', 'tdbd.c',
)
