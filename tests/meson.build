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
test_support = static_library('test_support',
  'bd_grid.c', 'far_device.c', 'pbd_regression.c', 'plain_likelihoods.c', 'support.c',
  'network_support.c', 'plain_evopf.c',
  include_directories: private_headers,
  dependencies: test_dependencies,
)

# The statistical suite is about numbers, not memory, and too slow to repeat under sanitizers.
suites = {
  'core': 'unit', 'datasets': 'unit', 'engine': 'unit', 'estimate': 'unit',
  'kernels': 'unit', 'layers': 'unit', 'networks': 'unit', 'own_models': 'unit', 'training': 'unit',
  'simulate': 'unit', 'statistics': 'unit', 'tables': 'unit', 'trees': 'unit', 'weights': 'unit',
  'likelihood': 'unit', 'mle': 'unit', 'exact': 'unit',
  'selection': 'unit',
  'alignments': 'unit', 'real_alignments': 'unit', 'splits': 'unit', 'dating': 'unit',
  'compare': 'unit',
  'bootstrap': 'unit',
  'phyloformer_forms': 'unit',
  'evolve': 'unit', 'distances': 'unit', 'site_likelihood': 'unit', 'infer': 'unit',
  'choice': 'statistical', 'inferred_trees': 'statistical',
  'transformer': 'unit', 'evopf': 'unit', 'phyloformer': 'unit', 'sequence_networks': 'unit',
  'evopf_statistics': 'statistical', 'published_phyloformer': 'statistical',
  'coverage': 'statistical', 'reference_data': 'statistical',
}
foreach name, suite : suites
  test(name,
    executable('test_' + name, 'test_' + name + '.c',
      c_args: '-DTEST_DATA="@0@"'.format(meson.current_source_dir() / 'data'),
      include_directories: private_headers,
      link_with: test_support,
      dependencies: test_dependencies,
    ),
    args: meson.project_source_root() / get_option('reference_data'),
    env: {'LOCPATH': meson.current_build_dir()},
    depends: comma_locale,
    suite: suite,
    timeout: 900,
  )
endforeach

if cc.sizeof('void *') == 8
  static_library('pinned_layout', 'abi/layout.c', include_directories: public_headers)
endif

gpu_test = {
  'include_directories': private_headers,
  'dependencies': test_dependencies,
}
# For scripts/gpu-check, which needs a GPU.
executable('test_gpu', 'test_gpu.c', c_args: cudnn_flags, link_with: test_support,
  build_rpath: '$ORIGIN/../kernels/cuda', kwargs: gpu_test,
)
# The emulator switches stacks by hand.
if host_machine.cpu_family() == 'x86_64' and add_languages('cpp', native: false, required: wanted)
  subdir('emulator')
  gpu_test += {'link_with': [test_support, emulated_plugin], 'c_args': ['-DEMULATED', '-DPHYLONN_CUDNN']}
  emulated = executable('test_emulated_gpu', 'test_gpu.c', kwargs: gpu_test)
  test('emulated_gpu', emulated, suite: 'unit', timeout: 900)
  test('emulated_gpu_reversed', emulated, env: {'REVERSE_THREADS': '1'}, suite: 'unit', timeout: 900)
  test('gpu_faults', executable('test_gpu_faults', 'test_gpu_faults.c', kwargs: gpu_test),
    suite: 'unit', timeout: 900,
  )
endif

python = find_program('python3')
command_suites = {
  'command': 'unit',
  'training_command': 'unit',
  'study_command': 'unit',
  'sequence_training_command': 'unit',
  'dating_command': 'unit',
  'infer_command': 'unit',
  'phyloformer_command': 'unit',
  'architectures': 'statistical',
}
foreach name, suite : command_suites
  test(name, python,
    args: files('test_' + name + '.py'),
    env: {'PHYLONN': phylonn.full_path(), 'PYTHONDONTWRITEBYTECODE': '1',
      'PHYLONN_PLUGIN': has_cuda ? 'built' : ''},
    depends: [phylonn, cuda_plugin],
    suite: suite,
    timeout: 900,
  )
endforeach
test('installed', python,
  args: files('test_installed.py'),
  env: {'PHYLONN_BUILD': meson.project_build_root()},
  suite: 'installed',
  timeout: 900,
)

subdir('cluster')
subdir('faults')
subdir('fuzz')
subdir('manual')
subdir('pitfalls')
