library_sources += files(
  'encoder.c', 'evopf.c', 'heads.c', 'merges.c', 'nodes.c', 'sampler.c', 'topology.c',
)
