library_sources += files(
  'boundary.c', 'clock_rate.c', 'hybrids.c', 'newick_read.c', 'newick_write.c', 'reader.c',
  'selection.c', 'splitter.c', 'token.c', 'trace.c', 'translation.c', 'two_numbers.c', 'xml.c',
)
