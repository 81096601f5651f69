library_sources += files('clade.c', 'keyed_table.c', 'row_index.c', 'species.c')
subdir('dataset')
subdir('methods')
subdir('models')
