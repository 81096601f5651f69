library_sources += files(
  'balanced.c', 'distances.c', 'impute_distances.c', 'neighbours.c', 'pairwise.c',
)
