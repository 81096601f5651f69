library_sources += files(
  'back_end.c', 'characters.c', 'contents.c', 'context.c', 'input.c', 'inputs_read.c',
  'memory.c', 'metadata.c', 'number.c', 'option_structs.c', 'options.c', 'output.c', 'random.c', 'text.c',
)
