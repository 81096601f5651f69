emulator_flags = ['-D_GNU_SOURCE', '-DPHYLONN_VERSION="@0@"'.format(meson.project_version()), '-Wno-unknown-pragmas']
emulator_headers = [include_directories('.'), private_headers]
emulator = static_library('emulator',
  'cublas.cpp', 'cudnn.cpp', 'misuse.cpp', 'runtime.cpp', 'threads.cpp',
  cpp_args: emulator_flags,
  include_directories: emulator_headers,
  override_options: 'cpp_std=c++17',
)
emulated_plugin = static_library('emulated_plugin', 'plugin.cpp',
  cpp_args: emulator_flags + ['-DPHYLONN_CUDNN'],
  include_directories: emulator_headers,
  link_with: emulator,
  override_options: 'cpp_std=c++17',
)
