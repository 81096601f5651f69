foreach name : ['kernels']
  test(name, executable('test_' + name, 'test_' + name + '.c', kwargs: c_program),
    suite: 'unit', kwargs: c_test,
  )
endforeach

gpu_test = {
  'include_directories': test_headers,
  'dependencies': test_dependencies,
}
# For scripts/gpu-check, which needs a GPU.
executable('test_gpu', 'test_gpu.c', c_args: cudnn_flags, link_with: test_support,
  build_rpath: '$ORIGIN/../../kernels/cuda', kwargs: gpu_test,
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
