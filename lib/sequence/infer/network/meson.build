library_sources += files('fit.c', 'network.c', 'network_file.c', 'pairs.c', 'pass.c', 'train.c')
