library_sources += files(
  'densities.c', 'highlight.c', 'lineage_analyses.c', 'lineage_parts.c', 'lineages.c', 'methods.c',
  'overview.c', 'page.c', 'phylogeny.c', 'rates.c', 'report.c', 'section.c',
)
