library_sources += files(
  'cell.c', 'delimited.c', 'merge.c', 'shard_mark.c', 'table.c', 'table_columns.c',
  'table_format.c',
)
