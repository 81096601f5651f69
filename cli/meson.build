if package == 'python'
  linking = {
    'dependencies': [phylonn_dep, cc.find_library('m', required: false)],
    'install_rpath': '$ORIGIN',
    'install_dir': library_folder,
  }
else
  # Statically, so that it runs from any prefix. The paths are for the plugin.
  linking = {
    'dependencies': phylonn_static_dep,
    'build_rpath': '$ORIGIN/../kernels/cuda',
    'install_rpath': library_folder.startswith('/') ? library_folder : '$ORIGIN/..' / library_folder,
  }
endif

phylonn = executable('phylonn',
  'alignment.c', 'date.c', 'splits.c',
  'arguments.c', 'blocks.c', 'bootstrap.c', 'check.c', 'compare.c', 'dataset.c', 'devices.c',
  'estimate.c', 'figures.c', 'import.c', 'inputs.c', 'loglik.c', 'main.c', 'progress.c',
  'readable.c', 'readable_estimates.c', 'readable_studies.c', 'reproduce.c', 'results.c',
  'simulate.c', 'source.c', 'stats.c', 'train.c',
  'evolve.c', 'infer.c', 'train_sequences.c', 'training_run.c',
  install: true,
  kwargs: linking,
)
alias_target('command', [phylonn] + [cuda_plugin])
