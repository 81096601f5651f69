library_sources += files(
  'dataset_file.c', 'example.c', 'inspect.c', 'select.c', 'shape_features.c', 'simulate.c',
  'source.c', 'store.c', 'time_features.c', 'true_rates.c', 'truth.c',
)
