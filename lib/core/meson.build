library_sources += files(
  'back_end.c', 'characters.c', 'contents.c', 'context.c', 'folder.c', 'input.c', 'inputs_read.c',
  'memory.c', 'metadata.c', 'number.c', 'option_structs.c', 'options.c', 'output.c', 'random.c', 'replacing.c',
  'text.c',
)
