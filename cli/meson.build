subdir('mpi')

if package == 'python'
  linking = {
    'dependencies': [phylonn_dep, cc.find_library('m', required: false), cc.find_library('dl', required: false)],
    'install_rpath': '$ORIGIN',
    'install_dir': library_folder,
  }
else
  # Statically, so that it runs from any prefix. The paths are for the plugins.
  linking = {
    'dependencies': phylonn_static_dep,
    'build_rpath': '$ORIGIN/../kernels/cuda:$ORIGIN/mpi',
    'install_rpath': library_folder.startswith('/') ? library_folder : '$ORIGIN/..' / library_folder,
  }
endif

phylonn = executable('phylonn',
  'alignment.c', 'arguments.c', 'blocks.c', 'bootstrap.c', 'check.c', 'compare.c', 'dataset.c',
  'date.c', 'devices.c', 'estimate.c', 'evolve.c', 'explanations.c', 'files.c', 'help.c',
  'import.c', 'infer.c', 'inputs.c', 'job.c', 'journal.c', 'lineages.c', 'loglik.c', 'main.c', 'merge.c',
  'messages.c', 'option_tables.c', 'outputs.c', 'plot.c', 'progress.c', 'ranks.c', 'readable.c',
  'readable_columns.c', 'readable_estimates.c', 'readable_lineages.c',
  'readable_studies.c', 'reproduce.c', 'results.c',
  'session.c', 'signals.c', 'simulate.c', 'source.c', 'splits.c', 'stats.c', 'train.c',
  'train_sequences.c', 'training_run.c',
  install: true,
  kwargs: linking,
)
alias_target('command', [phylonn] + [cuda_plugin, mpi_plugin])

if package == 'none'
  subdir('usage')
endif
