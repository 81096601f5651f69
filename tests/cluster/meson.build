test('cluster',
  executable('test_cluster', 'test_cluster.c',
    include_directories: [private_headers, include_directories('..')],
    link_with: test_support,
    dependencies: test_dependencies,
  ),
  suite: 'unit',
  timeout: 900,
)

mpirun = find_program('mpirun', required: false)
test('cluster_command', python,
  args: files('test_cluster_command.py'),
  env: {'PHYLONN': phylonn.full_path(), 'PYTHONDONTWRITEBYTECODE': '1',
    'PYTHONPATH': meson.project_source_root() / 'tests',
    'MPIRUN': mpi.found() and mpirun.found() ? mpirun.full_path() : ''},
  depends: [phylonn, mpi_plugin],
  suite: 'cluster',
  timeout: 900,
)
