library_sources += files(
  'balance.c', 'beta.c', 'centrality.c', 'depth.c', 'laplacian.c', 'spectrum.c', 'stats.c',
  'timing.c',
)
