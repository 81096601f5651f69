foreach name : ['allowed_share', 'estimates', 'products', 'steps', 'training']
  executable('bench_' + name, name + '.c',
    include_directories: private_headers,
    dependencies: phylonn_internal_dep,
  )
endforeach
