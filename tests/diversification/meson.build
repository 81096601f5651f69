foreach name : [
  'datasets', 'exact', 'likelihood', 'mle', 'model_class', 'networks', 'own_models', 'recent',
  'simulate', 'simulate_lineages', 'states', 'training', 'weights',
]
  test(name, executable('test_' + name, 'test_' + name + '.c', kwargs: c_program),
    suite: 'unit', kwargs: c_test,
  )
endforeach
subdir('models')
