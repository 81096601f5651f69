# Inputs and mistakes that could give a wrong result or lose a file without any error.
pitfalls = {
  'alignment_files': 'unit', 'tree_files': 'unit', 'tree_names': 'unit',
  'overwriting': 'unit', 'hard_fits': 'statistical', 'own_networks': 'statistical',
}
foreach name, suite : pitfalls
  test(name, python, args: files('test_' + name + '.py'), suite: suite, kwargs: command_test)
endforeach

test('kept_inputs',
  executable('test_kept_inputs', 'test_kept_inputs.c',
    include_directories: private_headers,
    link_with: test_support,
    dependencies: test_dependencies,
  ),
  suite: 'unit',
)
