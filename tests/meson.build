wanted = get_option('tests').require(import('fs').exists('/usr/share/i18n/locales/de_DE'),
  error_message: 'the tests need the package locales',
)
cmocka = dependency('cmocka', required: wanted)
if not cmocka.found()
  subdir_done()
endif

comma_locale = custom_target('comma_locale',
  output: 'de_DE.UTF-8',
  command: [find_program('localedef'), '-i', 'de_DE', '-f', 'UTF-8', '@OUTPUT@'],
)

test_dependencies = [phylonn_internal_dep, cmocka]
test_headers = [private_headers, include_directories('.')]
test_support = static_library('test_support',
  'oracles/bd_grid.c', 'oracles/pbd_regression.c', 'oracles/plain_evopf.c',
  'oracles/plain_likelihoods.c', 'oracles/plain_states.c',
  'support/far_device.c', 'support/network_support.c', 'support/support.c',
  include_directories: test_headers,
  dependencies: test_dependencies,
)

# How each test program in C is built and run.
c_program = {
  'c_args': '-DTEST_DATA="@0@"'.format(meson.current_source_dir() / 'data'),
  'include_directories': test_headers,
  'link_with': test_support,
  'dependencies': test_dependencies,
}
c_test = {
  'args': meson.project_source_root() / get_option('reference_data'),
  'env': {'LOCPATH': meson.current_build_dir()},
  'depends': comma_locale,
  'timeout': 900,
}

# How each test of the command, in Python, is run.
python = find_program('python3')
mpirun = find_program('mpirun', required: false)
command_environment = {
  'PHYLONN': phylonn.full_path(),
  'PHYLONN_PLUGIN': has_cuda ? 'built' : '',
  'MPIRUN': mpi.found() and mpirun.found() ? mpirun.full_path() : '',
  'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONPATH': meson.current_source_dir() / 'support',
}
command_test = {'env': command_environment, 'depends': [phylonn, cuda_plugin, mpi_plugin], 'timeout': 900}

if cc.sizeof('void *') == 8
  static_library('pinned_layout', 'abi/layout.c', include_directories: public_headers)
endif

foreach folder : [
  'analysis', 'cli', 'core', 'dating', 'diversification', 'formats', 'kernels', 'nn', 'run',
  'sequence', 'statistical', 'table', 'tree', 'faults', 'fuzz', 'manual',
]
  subdir(folder)
endforeach
