library_sources += files('draws.c', 'node_estimates.c', 'statuses.c')
subdir('mle')
subdir('network')
subdir('posterior')
