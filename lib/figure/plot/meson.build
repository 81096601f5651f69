library_sources += files(
  'bootstraps.c', 'intervals.c', 'plot.c', 'plot_data.c', 'probabilities.c', 'ratio_tests.c',
  'replicate_sets.c', 'result_table.c', 'sheet.c', 'tree_labels.c',
)
