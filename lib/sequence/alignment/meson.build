library_sources += files(
  'alignment.c', 'summary.c',
)
subdir('formats')
