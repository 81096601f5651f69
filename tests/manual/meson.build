foreach name : meson.is_cross_build() ? ['includes'] : ['includes', 'pages', 'usage']
  test(name, python,
    args: files('test_' + name + '.py'),
    env: {
      'PHYLONN': phylonn.full_path(),
      'PHYLONN_BUILD': meson.project_build_root(),
      'PYTHONPATH': meson.project_source_root() / 'usage',
      'PYTHONDONTWRITEBYTECODE': '1',
    },
    depends: name == 'includes' ? [] : [phylonn, usage_files],
    suite: 'manual',
    timeout: 900,
  )
endforeach
