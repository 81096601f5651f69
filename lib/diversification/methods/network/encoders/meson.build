library_sources += files('batch.c', 'dnn.c', 'gnn.c', 'lstm.c', 'ltt.c', 'principal_axes.c')
