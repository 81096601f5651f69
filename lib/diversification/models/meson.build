# The built-in models, in the order in which users see them. The folder NAME defines `NAME_model`.
models = ['bd', 'tdbd', 'ddd', 'pbd']

library_sources += files(
  'condensed.c', 'counts.c', 'descent.c', 'distort.c', 'free_history.c', 'genealogy.c',
  'likelihood.c', 'lineage_names.c', 'missing.c', 'mixture.c', 'model.c', 'model_record.c',
  'own_model.c', 'prior.c', 'recent.c', 'recent_likelihood.c', 'sampler.c', 'settings.c',
  'simulation.c',
)
foreach model : models
  subdir(model)
endforeach

registry_template = files('registry.c.in')
library_sources += configure_file(input: registry_template, output: 'registry.c',
  configuration: {'names': '", "'.join(models),
    'classes': '_model, '.join(models), 'addresses': '_model, &'.join(models)},
)
