library_sources += files(
  'infer.c', 'tree_samples.c',
)
subdir('compact')
subdir('distance')
subdir('evopf')
subdir('network')
subdir('phyloformer')
subdir('screen')
