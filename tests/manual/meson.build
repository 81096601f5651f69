# A cross build can run only those that read the source.
names = ['includes', 'options'] + (meson.is_cross_build() ? [] : ['command_files', 'pages', 'usage'])
foreach name : names
  test(name, python,
    args: files('test_' + name + '.py'),
    env: {
      'PHYLONN': phylonn.full_path(),
      'PHYLONN_BUILD': meson.project_build_root(),
      'PYTHONPATH': meson.project_source_root() / 'cli/usage',
      'PYTHONDONTWRITEBYTECODE': '1',
    },
    depends: name in ['includes', 'options'] ? [] : [phylonn, usage_files],
    suite: 'manual',
    timeout: 900,
  )
endforeach
