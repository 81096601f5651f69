library_sources += files(
  'alignment.c',
)
subdir('formats')
