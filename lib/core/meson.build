library_sources += files(
  'back_end.c', 'cell.c', 'characters.c', 'cluster.c', 'contents.c', 'context.c', 'delimited.c',
  'eigen.c', 'folder.c', 'input.c', 'inputs_read.c', 'journal.c', 'memory.c', 'merge.c',
  'metadata.c', 'number.c', 'numeric.c', 'options.c', 'output.c', 'parcel.c', 'pipeline.c',
  'random.c', 'replacing.c', 'shard.c', 'shard_mark.c', 'sharing.c', 'table.c', 'table_columns.c',
  'table_format.c', 'team.c', 'text.c',
)
