library_sources += files(
  'exact.c', 'proposal.c',
)
