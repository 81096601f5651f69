library_sources += files(
  'binary_tree.c', 'build.c', 'chronogram.c', 'diagnosis.c', 'extinct.c', 'leaf_tree.c', 'prune.c',
  'rooting.c', 'same_species.c', 'splits.c', 'tip_names.c', 'tree.c', 'unrooted.c',
)
subdir('consensus')
subdir('formats')
subdir('statistics')
