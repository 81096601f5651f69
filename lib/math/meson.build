library_sources += files('eigen.c', 'gaussians.c', 'importance.c', 'numeric.c', 'optimizer.c', 'quantiles.c')
