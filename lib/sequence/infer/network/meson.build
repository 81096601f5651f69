library_sources += files(
  'bundled.c', 'fit.c', 'network.c', 'pairs.c', 'pass.c', 'train.c', 'weight_file.c',
)
