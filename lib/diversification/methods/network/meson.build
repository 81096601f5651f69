library_sources += files(
  'balance_bounds.c', 'design.c', 'estimator.c', 'estimator_file.c', 'inference.c', 'known_ages.c',
  'known_shapes.c', 'method.c', 'network.c', 'point.c', 'posterior.c', 'typicality.c',
  'typicality_fit.c',
)
subdir('encoders')
subdir('training')
