library_sources += files(
  'cluster.c', 'journal.c', 'merge.c', 'output.c', 'pipeline.c', 'serializer.c', 'shard.c',
  'shard_mark.c', 'sharing.c', 'team.c',
)
