library_sources += files(
  'exchange_rates.c', 'interchange.c', 'log_likelihood.c', 'partials.c', 'site_rates.c',
  'site_tree.c',
)
