library_sources += files(
  'adequacy.c', 'plan.c', 'shift_choice.c', 'shift_rows.c', 'shift_verdict.c',
  'shifts.c', 'states_loglik.c', 'trait_rows.c', 'traits.c', 'tree_set.c',
)
