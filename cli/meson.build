# Linked statically, so that it runs from any prefix.
phylonn = executable('phylonn',
  'arguments.c', 'check.c', 'dataset.c', 'devices.c', 'estimate.c', 'import.c', 'inputs.c',
  'loglik.c', 'main.c', 'progress.c', 'readable.c', 'readable_estimates.c', 'results.c',
  'simulate.c', 'source.c', 'stats.c', 'train.c',
  dependencies: phylonn_static_dep,
  build_rpath: '$ORIGIN/../kernels/cuda', # for the plugin
  install_rpath: get_option('libdir').startswith('/') ? get_option('libdir')
    : '$ORIGIN/..' / get_option('libdir'),
  install: true,
)
alias_target('command', [phylonn] + [cuda_plugin])
