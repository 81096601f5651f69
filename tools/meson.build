executable('calibrate', 'calibrate.c',
  include_directories: private_headers,
  dependencies: phylonn_internal_dep,
)
