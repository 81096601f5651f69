library_sources += files(
  'batches.c', 'engine.c', 'maximum.c', 'models.c', 'point.c', 'posterior.c', 'prior_changes.c',
  'rate_tally.c', 'sampling.c', 'simulate.c', 'slowdown.c', 'state_tree.c', 'tip_states.c',
)
