library_sources = []
foreach folder : [
  'analysis', 'core', 'dating', 'diversification', 'figure', 'math', 'nn', 'os', 'paper', 'report',
  'run', 'sequence', 'table', 'tree',
]
  subdir(folder)
endforeach

# For a model and an architecture, the first prior listed is the default.
weight_files = files(
  'weights/bd-wide-ltt.safetensors', 'weights/bd-paper-ltt.safetensors',
  'weights/tdbd-wide-ltt.safetensors',
  'weights/ddd-wide-ltt.safetensors', 'weights/ddd-paper-ltt.safetensors',
  'weights/pbd-wide-ltt.safetensors', 'weights/pbd-paper-ltt.safetensors',
  'weights/bd-wide_recent-ltt.safetensors', 'weights/tdbd-wide_recent-ltt.safetensors',
  'weights/ddd-wide_recent-ltt.safetensors', 'weights/pbd-wide_recent-ltt.safetensors',
  'weights/mixed-wide-ltt.safetensors', 'weights/checks-all-nulls.safetensors',
  'weights/bd-paper-boost-bt.safetensors', 'weights/ddd-paper-boost-bt.safetensors',
  'weights/protein-varied-compact.safetensors', 'weights/dna-varied-compact.safetensors',
)
bundled_weights = custom_target('bundled_weights',
  input: weight_files,
  output: 'bundled_weights.c',
  command: [find_program('weights/embed.py'), '@OUTPUT@', weight_files],
)

# Only the tests and benchmarks may see inside it.
everything = static_library('phylonn_internal', library_sources, kernel_sources, bundled_weights,
  include_directories: private_headers,
  dependencies: library_dependencies,
  link_whole: kernel_variants,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
phylonn_internal_dep = declare_dependency(
  link_with: everything,
  include_directories: public_headers,
  dependencies: library_dependencies,
)

version_script = meson.current_source_dir() / 'phylonn.map'
libphylonn = shared_library('phylonn',
  link_whole: everything,
  dependencies: library_dependencies,
  link_args: '-Wl,--version-script=' + version_script,
  link_depends: version_script,
  build_rpath: '$ORIGIN/../kernels/cuda', # for the plugin
  install_rpath: '$ORIGIN',
  install: true,
  install_dir: library_folder,
  # A wheel cannot hold the links that a versioned name needs.
  kwargs: package == 'python' ? {} : {'soversion': '1'},
)

libphylonn_static = custom_target('phylonn_static',
  input: everything,
  output: 'libphylonn.a',
  command: ['sh', files('prelink.sh'), '@OUTPUT@', '@INPUT@', find_program('objcopy'),
    find_program('ar'), cc.cmd_array()],
  install: package == 'none',
  install_dir: library_folder,
)

phylonn_dep = declare_dependency(link_with: libphylonn, include_directories: public_headers)
phylonn_static_dep = declare_dependency(
  link_with: libphylonn_static,
  include_directories: public_headers,
  dependencies: library_dependencies,
)
meson.override_dependency('phylonn', phylonn_dep)
meson.override_dependency('phylonn-static', phylonn_static_dep)
