library_sources += files(
  'boundary.c', 'clock_rate.c', 'hybrids.c', 'newick_read.c', 'newick_write.c', 'reader.c',
  'reader_item.c', 'reader_next.c', 'selection.c', 'splitter.c', 'token.c', 'trace.c',
  'translation.c', 'two_numbers.c', 'xml.c',
)
