project('libphylonn', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DPHYLONN_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
    '-Wformat=2', '-Wno-format-nonliteral', '-Wno-psabi',
    # Nothing reads errno after libm, or floating-point flags; both would block vectorising.
    '-fno-math-errno', '-fno-trapping-math',
  ),
  language: 'c',
)

math = cc.find_library('m', required: false)
threads = dependency('threads')
openblas = dependency('openblas', include_type: 'system')
library_dependencies = [
  math, threads, cc.find_library('dl', required: false), openblas, dependency('zlib'),
  dependency('jansson'), dependency('nlopt'),
]
cc.has_header('Random123/philox.h', required: true)

public_headers = include_directories('include')
private_headers = include_directories('include', 'lib', 'kernels')

subdir('kernels')
subdir('lib')
subdir('pkgconfig')
subdir('cli')
install_subdir('include/phylonn', install_dir: get_option('includedir'))

if not meson.is_subproject()
  subdir('tests')
  subdir('bench')
endif
