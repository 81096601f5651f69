library_sources += files(
  'balance.c', 'beta.c', 'centrality.c', 'depth.c', 'laplacian.c', 'spectrum.c',
  'statistics.c', 'timing.c',
)
