# These tests are about numbers, not memory, and are too slow to repeat under sanitizers.
foreach name : [
  'choice', 'coverage', 'evopf_statistics', 'inferred_trees', 'published_phyloformer',
  'reference_data', 'split_supports',
]
  test(name, executable('test_' + name, 'test_' + name + '.c', kwargs: c_program),
    suite: 'statistical', kwargs: c_test,
  )
endforeach
foreach name : ['architectures', 'hard_fits', 'lineage_findings', 'own_networks']
  test(name, python, args: files('test_' + name + '.py'), suite: 'statistical', kwargs: command_test)
endforeach
foreach name : ['fit_marks', 'lineage_reference']
  test(name, python, args: [files('test_' + name + '.py'), c_test['args']],
    suite: 'statistical', kwargs: command_test,
  )
endforeach
