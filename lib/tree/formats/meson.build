library_sources += files(
  'boundary.c', 'clock_rate.c', 'hybrids.c', 'newick_read.c', 'newick_write.c', 'reader_item.c',
  'reader_next.c', 'reader_open.c', 'reader_select.c', 'splitter.c', 'token.c', 'trace.c',
  'translation.c', 'two_numbers.c', 'xml.c',
)
