library_sources += files('eigen.c', 'gaussians.c', 'numeric.c', 'optimizer.c', 'quantiles.c')
