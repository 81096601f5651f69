library_sources += files(
  'drawing.c', 'errors.c', 'losses.c', 'markup.c', 'panel.c', 'spread.c', 'tree_drawing.c',
  'units.c',
)
subdir('plot')
