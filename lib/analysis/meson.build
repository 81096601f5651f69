library_sources += files(
  'bootstrap.c', 'check.c', 'date.c', 'driver.c', 'evaluate.c', 'group_reader.c', 'kinship.c',
  'loglik.c', 'lrtest.c', 'replicates.c', 'sample.c', 'stats.c', 'tree_group.c', 'treedist.c',
)
subdir('compare')
subdir('estimate')
subdir('lineages')
