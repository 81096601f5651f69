library_sources += files(
  'features.c', 'guide.c', 'heights.c', 'lengths.c', 'network.c', 'placement.c', 'posterior.c',
  'topology.c', 'train.c', 'walk.c',
)
