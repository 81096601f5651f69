library_sources += files('file.c', 'folder.c', 'locale.c', 'system.c', 'thread.c', 'writer.c')
