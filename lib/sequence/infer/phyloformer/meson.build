library_sources += files(
  'ambiguity.c', 'forward.c', 'import.c', 'patterns.c', 'phyloformer.c', 'sweeps.c',
)
