instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2': ['-mavx2', '-mfma'],
    'avx512': ['-mavx512f', '-mavx512dq', '-mfma', '-mprefer-vector-width=512'],
  }
endif

# With sanitizers, the unrolled loops take minutes to optimise.
variant_options = get_option('b_sanitize') == 'none' ? [] : ['optimization=1']

kernel_variants = []
foreach name, flags : instruction_sets
  kernel_variants += static_library('kernels_' + name,
    'cpu/aggregation.c', 'cpu/attention.c', 'cpu/chain.c', 'cpu/mixture.c', 'cpu/normalisation.c',
    'cpu/pooling.c', 'cpu/product.c', 'cpu/recurrence.c', 'cpu/rowwise.c', 'cpu/sites.c',
    'cpu/spectrum.c', 'cpu/state_branches.c', 'cpu/state_flow.c', 'cpu/state_mesh.c',
    'cpu/state_series.c', 'cpu/table.c', 'cpu/tiles.c',
    c_args: flags + ['-DVARIANT=' + name, '-ffp-contract=fast'],
    override_options: variant_options,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach

kernel_sources = files(
  'cpu/variants.c',
  'reference/attention.c', 'reference/chain.c', 'reference/graph.c', 'reference/normalisation.c',
  'reference/recurrence.c', 'reference/reference.c', 'reference/rowwise.c', 'reference/sites.c',
  'reference/tiles.c',
)

subdir('cuda')
