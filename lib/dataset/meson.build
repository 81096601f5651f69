library_sources += files(
  'dataset_file.c', 'example.c', 'inspect.c', 'keyed_table.c', 'row_index.c', 'select.c', 'shape_features.c',
  'simulate.c', 'source.c', 'species.c', 'store.c', 'time_features.c', 'truth.c',
)
