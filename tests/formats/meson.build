test('released_weights', executable('test_released_weights', 'test_released_weights.c', kwargs: c_program),
  suite: 'unit', kwargs: c_test,
)
