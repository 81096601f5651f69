fault_test = {
  'include_directories': test_headers,
  'dependencies': test_dependencies,
}
fault_jobs = static_library('fault_jobs', 'fixtures.c', 'jobs.c', 'runner.c',
  c_args: '-DTEST_DATA="@0@"'.format(meson.current_source_dir() / '../data'),
  kwargs: fault_test,
)
fault_test += {'link_with': [fault_jobs, test_support]}

faults = executable('test_faults', 'test_faults.c',
  link_args: '-Wl,--wrap=pthread_create,--wrap=access,--wrap=fsync',
  kwargs: fault_test,
)
test('faults', faults,
  env: {'LOCPATH': meson.project_build_root() / 'tests'},
  depends: comma_locale,
  suite: 'unit',
  timeout: 900,
  priority: 1, # it is the longest of its suite by far, so the others run beside it
)
test('faults_of_long_calls', faults, args: 'slow', suite: 'statistical', timeout: 900)
test('races', executable('test_races', 'test_races.c', kwargs: fault_test),
  suite: 'unit',
  timeout: 900,
)
test('rounding', executable('test_rounding', 'test_rounding.c', kwargs: fault_test), suite: 'unit')

test('outputs', python, args: files('test_outputs.py'), suite: 'statistical', kwargs: command_test)
test('interrupts', python, args: files('test_interrupts.py'), suite: 'statistical', kwargs: command_test)

# The sanitizers have their own malloc, and cannot start under a cap on address space.
if get_option('b_sanitize') == 'none'
  if cc.has_function('__libc_malloc')
    test('dependencies', executable('test_dependencies', 'test_dependencies.c', kwargs: fault_test),
      suite: 'statistical',
      timeout: 900,
    )
  endif
  test('limits', python, args: files('test_limits.py'), suite: 'statistical', kwargs: command_test)
  test('memory_caps', python, args: files('test_memory_caps.py'), suite: 'statistical',
    kwargs: command_test,
  )
endif
