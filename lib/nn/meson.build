library_sources += files(
  'algebra.c', 'arena.c', 'back_end_checks.c', 'checkpoint.c', 'checksum.c', 'device.c',
  'device_choice.c', 'graph_layers.c', 'history.c', 'layers.c', 'linear.c', 'losses.c', 'lstm.c',
  'optimiser.c', 'parameters.c', 'recipe.c', 'recompute.c', 'safetensors.c', 'self_test.c',
  'tape.c', 'trainer.c', 'transformer.c', 'weight_file.c',
)
