project('libphylonn', 'c',
  version: '0.2.0',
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

# All that is missing is named at once, with its Debian package.
missing = cc.has_header('Random123/philox.h') ? [] : ['librandom123-dev']
library_dependencies = [
  cc.find_library('m', required: false), dependency('threads'), cc.find_library('dl', required: false),
]
foreach name, package : {'zlib': 'zlib1g-dev', 'jansson': 'libjansson-dev', 'nlopt': 'libnlopt-dev'}
  library_dependencies += dependency(name, include_type: 'system', required: false)
  missing += library_dependencies[-1].found() ? [] : [package]
endforeach
missing += find_program('pkg-config', 'pkgconf', required: false).found() ? [] : ['pkg-config']
if missing.length() > 0
  error('libphylonn needs system libraries that are missing. On Debian or Ubuntu, run:',
    'sudo apt install', ' '.join(missing))
endif

# A language's package holds the library within itself.
package = get_option('package')
library_folder = get_option('libdir')
if package == 'python'
  python = import('python').find_installation()
  library_folder = python.get_install_dir(pure: false) / 'phylonn'
endif

public_headers = include_directories('include')
private_headers = include_directories('include', 'lib', 'kernels')

subdir('kernels')
subdir('lib')
if package == 'r'
  subdir_done()
endif
subdir('cli')
if package == 'python'
  subdir('bindings/python')
  subdir_done()
endif
subdir('pkgconfig')
install_subdir('include/phylonn', install_dir: get_option('includedir'))

if not meson.is_subproject()
  subdir('tests')
  subdir('bench')
  subdir('tools')
endif
