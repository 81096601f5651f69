foreach name : [
  'alignment_files', 'command', 'dating_command', 'infer_command', 'lineage_figures',
  'lineage_reports', 'lineages',
  'overwriting', 'phyloformer_command', 'plot_command',
  'sequence_training_command', 'simulate_lineages',
  'study_command', 'training_command', 'tree_files', 'tree_names', 'unit_of_time',
]
  test(name, python, args: files('test_' + name + '.py'), suite: 'unit', kwargs: command_test)
endforeach

test('cluster_command', python, args: files('test_cluster_command.py'), suite: 'cluster',
  kwargs: command_test,
)
test('installed', python,
  args: files('test_installed.py'),
  env: {'PHYLONN_BUILD': meson.project_build_root()},
  suite: 'installed',
  timeout: 900,
)
