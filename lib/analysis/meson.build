library_sources += files(
  'bootstrap.c', 'check.c', 'clade_rows.c', 'evaluate.c', 'group_members.c', 'kinship.c',
  'loglik.c', 'lrtest.c', 'replicates.c', 'stats.c', 'stream.c', 'tree_group.c', 'treedist.c',
)
subdir('compare')
subdir('estimate')
