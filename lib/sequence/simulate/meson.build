library_sources += files(
  'chain.c', 'evolve.c', 'evolver.c', 'gaps.c', 'selection.c', 'tree_prior.c',
)
