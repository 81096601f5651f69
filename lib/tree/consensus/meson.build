library_sources += files('consensus.c', 'split_table.c', 'tally.c')
