library_sources += files(
  'draws.c', 'status_note.c',
)
subdir('mle')
subdir('network')
subdir('posterior')
