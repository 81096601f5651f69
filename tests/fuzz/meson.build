# The options target calls the command's parser. The command's other names, main() among them, are
# hidden, so that they cannot clash with those of the library or the tests.
command_objects = custom_target('command_objects',
  input: static_library('command_objects', objects: phylonn.extract_all_objects(recursive: false)),
  output: 'command_objects.o',
  command: [cc.cmd_array(), '-r', '-nostdlib', '-o', '@OUTPUT@', '-Wl,--whole-archive', '@INPUT@'],
)
command_parser = custom_target('command_parser',
  input: command_objects,
  output: 'command_parser.o',
  command: [find_program('objcopy'), '--wildcard', '-G', '*_command', '-G', 'arguments_*',
    '-G', 'open_inputs', '-G', 'session_release', '-G', 'read_alignment_sizes',
    '@INPUT@', '@OUTPUT@'],
)
fuzz_targets = static_library('fuzz_targets', command_parser,
  'datasets_target.c', 'harness.c', 'options_target.c', 'shards_target.c', 'text_targets.c',
  'weights_target.c',
  include_directories: test_headers,
  dependencies: test_dependencies,
)

# scripts/fuzz configures this.
if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
  executable('fuzzer',
    link_whole: fuzz_targets,
    link_args: '-fsanitize=fuzzer',
    dependencies: phylonn_internal_dep,
  )
endif

foreach name : ['replay', 'round_trips', 'damage']
  test(name,
    executable('test_' + name, 'test_' + name + '.c',
      c_args: '-DTESTS="@0@"'.format(meson.project_source_root() / 'tests'),
      include_directories: test_headers,
      link_with: [fuzz_targets, test_support],
      dependencies: test_dependencies,
    ),
    env: {'LOCPATH': meson.project_build_root() / 'tests'},
    depends: comma_locale,
    suite: 'unit',
    timeout: 900,
  )
endforeach
