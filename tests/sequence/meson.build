foreach name : [
  'alignments', 'distances', 'evolve', 'evopf', 'infer', 'phyloformer', 'phyloformer_forms',
  'real_alignments', 'sequence_networks', 'site_likelihood',
]
  test(name, executable('test_' + name, 'test_' + name + '.c', kwargs: c_program),
    suite: 'unit', kwargs: c_test,
  )
endforeach
