library_sources += files(
  'exchange_rates.c', 'interchange.c', 'partials.c', 'site_rates.c', 'site_tree.c',
)
