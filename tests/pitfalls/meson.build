# Inputs and mistakes that could give a wrong result or lose a file without any error.
pitfalls = {
  'alignment_files': 'unit', 'tree_files': 'unit', 'tree_names': 'unit', 'own_networks': 'unit',
  'overwriting': 'unit', 'hard_fits': 'statistical',
}
foreach name, suite : pitfalls
  test(name, python, args: files('test_' + name + '.py'), suite: suite, kwargs: command_test)
endforeach
