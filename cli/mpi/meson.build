mpi = dependency('mpi', language: 'c', include_type: 'system',
  required: package == 'none' ? get_option('mpi') : false,
)
mpi_plugin = []
if package == 'none' and mpi.found()
  mpi_plugin = shared_module('phylonn-mpi', 'plugin.c',
    include_directories: public_headers,
    dependencies: mpi,
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: library_folder,
  )
endif
