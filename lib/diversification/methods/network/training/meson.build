library_sources += files('corpus.c', 'fit.c', 'plan.c', 'train.c')
