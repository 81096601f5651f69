library_sources += files(
  'densities.c', 'highlight.c', 'lineages.c', 'methods.c', 'overview.c', 'page.c', 'phylogeny.c',
  'rates.c', 'report.c', 'section.c',
)
