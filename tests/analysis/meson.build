foreach name : ['bootstrap', 'checks', 'compare', 'estimate', 'selection']
  test(name, executable('test_' + name, 'test_' + name + '.c', kwargs: c_program),
    suite: 'unit', kwargs: c_test,
  )
endforeach
