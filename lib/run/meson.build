library_sources += files(
  'cluster.c', 'journal.c', 'pipeline.c', 'serializer.c', 'shard.c', 'sharing.c', 'team.c',
)
