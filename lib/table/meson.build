library_sources += files(
  'cell.c', 'delimited.c', 'header_line.c', 'record_scanner.c', 'row_names.c', 'table.c',
  'table_columns.c', 'table_format.c',
)
