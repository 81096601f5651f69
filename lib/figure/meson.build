library_sources += files(
  'drawing.c', 'errors.c', 'losses.c', 'markup.c', 'panel.c', 'spread.c', 'units.c',
)
subdir('plot')
