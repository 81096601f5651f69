library_sources += files(
  'eigen.c', 'numeric.c', 'quantiles.c',
)
