library_sources += files(
  'bd.c', 'condensed.c', 'counts.c', 'descent.c', 'genealogy.c', 'likelihood.c', 'missing.c',
  'mixed.c', 'model.c', 'model_record.c', 'own_model.c', 'prior.c', 'sampler.c', 'settings.c',
  'simulation.c',
  'ddd/ddd.c', 'ddd/hidden.c', 'ddd/likelihood.c', 'ddd/search.c', 'ddd/stiff.c', 'ddd/survival.c',
  'pbd/likelihood.c', 'pbd/pbd.c', 'pbd/search.c',
  'tdbd/likelihood.c', 'tdbd/rival.c', 'tdbd/search.c', 'tdbd/tdbd.c',
)
