python.install_sources(
  'phylonn/__init__.py', 'phylonn/_call.py', 'phylonn/_command.py', 'phylonn/_display.py',
  'phylonn/_ffi.pyi',
  'phylonn/_figures.py', 'phylonn/_foreign.py', 'phylonn/_inputs.py', 'phylonn/_library.py',
  'phylonn/_lineage_inputs.py', 'phylonn/_network.py', 'phylonn/_options.py',
  'phylonn/_settings.py',
  'phylonn/alignment.py', 'phylonn/analysis.py',
  'phylonn/comparison.py', 'phylonn/dataset.py', 'phylonn/dating.py', 'phylonn/errors.py',
  'phylonn/estimator.py', 'phylonn/evolution.py', 'phylonn/inference.py', 'phylonn/lineages.py',
  'phylonn/py.typed',
  'phylonn/plotting.py', 'phylonn/reproduction.py', 'phylonn/resampling.py', 'phylonn/result.py',
  'phylonn/sequence_network.py', 'phylonn/simulation.py', 'phylonn/splits.py', 'phylonn/table.py',
  'phylonn/training.py', 'phylonn/tree.py',
  pure: false,
  subdir: 'phylonn',
)

custom_target('declarations',
  output: '_ffi.py',
  command: [python, files('declare.py'), meson.project_source_root() / 'include/phylonn', '@OUTPUT@'],
  build_always_stale: true,
  install: true,
  install_dir: library_folder,
)
