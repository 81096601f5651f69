library_sources += files(
  'infer.c',
)
subdir('compact')
subdir('distance')
subdir('evopf')
subdir('network')
subdir('phyloformer')
subdir('screen')
