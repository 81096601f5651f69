library_sources += files(
  'condensed.c', 'counts.c', 'descent.c', 'genealogy.c', 'likelihood.c', 'missing.c', 'mixed.c',
  'model.c', 'model_record.c', 'own_model.c', 'prior.c', 'sampler.c', 'settings.c', 'simulation.c',
)
subdir('bd')
subdir('ddd')
subdir('pbd')
subdir('tdbd')
