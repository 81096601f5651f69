library_sources += files(
  'long_branches.c', 'misfits.c', 'name_list.c', 'padding.c', 'screen.c', 'summary.c', 'words.c',
)
