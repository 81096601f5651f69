library_sources += files(
  'binary_tree.c', 'boundary.c', 'build.c', 'check.c', 'chronogram.c', 'clock_rate.c',
  'diagnosis.c', 'extinct.c', 'hybrids.c', 'newick_read.c', 'newick_write.c', 'prune.c', 'reader.c',
  'same_species.c', 'selection.c', 'splitter.c', 'stream.c', 'token.c', 'trace.c', 'translation.c',
  'tree.c', 'two_numbers.c', 'xml.c',
  'statistics/balance.c', 'statistics/beta.c', 'statistics/centrality.c', 'statistics/depth.c',
  'statistics/laplacian.c', 'statistics/spectrum.c', 'statistics/stats.c', 'statistics/timing.c',
)
