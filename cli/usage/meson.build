# These are made by running the command, which a cross build cannot do.
if meson.is_cross_build()
  subdir_done()
endif

data = get_option('datadir')
usage_files = custom_target('usage',
  output: ['phylonn.1', 'phylonn', '_phylonn', 'phylonn.fish'],
  command: [find_program('python3'), '-B', files('generate.py'), phylonn, '@OUTPUT@'],
  depend_files: files('command_help.py', 'completion.py', 'man_page.py'),
  install: true,
  install_dir: [get_option('mandir') / 'man1', data / 'bash-completion/completions',
    data / 'zsh/site-functions', data / 'fish/vendor_completions.d'],
)
