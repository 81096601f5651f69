library_sources += files(
  'ancestral_states.c', 'bootstraps.c', 'branch_rates.c', 'intervals.c', 'lineage_fits.c', 'plot.c',
  'plot_data.c', 'probabilities.c', 'ratio_tests.c', 'replicate_sets.c', 'result_table.c',
  'sheet.c', 'shift_list.c', 'table_tree.c', 'tip_rates.c', 'tree_labels.c',
)
