import('pkgconfig').generate(libphylonn,
  name: 'phylonn',
  description: 'Speciation and extinction from dated trees',
  libraries_private: library_dependencies,
)
