# A second `phylonn` command, which also has these models. They are added just as built-in ones are.
test_models = ['trait']

library_sources = []
foreach model : test_models
  subdir(model)
endforeach
models += test_models
registry = configure_file(input: registry_template, output: 'registry.c',
  configuration: {'names': '", "'.join(models), 'classes': '_model, '.join(models),
    'addresses': '_model, &'.join(models)},
)

# This registry comes first, so the linker does not take the library's own.
extended_command = executable('phylonn', registry, library_sources,
  objects: phylonn.extract_all_objects(recursive: false),
  include_directories: private_headers,
  dependencies: phylonn_internal_dep,
  build_rpath: '$ORIGIN/../../../cli/mpi',
)
test('new_model', python,
  args: files('test_new_model.py'),
  env: command_environment + {'PHYLONN': extended_command.full_path(), 'PLAIN_PHYLONN': phylonn.full_path()},
  depends: [phylonn, extended_command, mpi_plugin],
  suite: 'unit',
  timeout: 900,
)
