library_sources += files(
  'binary_tree.c', 'builder.c', 'chronogram.c', 'columns.c', 'diagnosis.c', 'extinct.c',
  'from_arrays.c', 'leaf_tree.c', 'prune.c', 'rooting.c', 'same_species.c', 'splits.c',
  'tip_names.c', 'tree.c', 'unrooted.c',
)
subdir('consensus')
subdir('formats')
subdir('statistics')
