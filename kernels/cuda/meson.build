# meson's own cuda language misses changes to headers and ignores visibility, so nvcc is called
# directly.
wanted = get_option('cuda')
has_cuda = false
cuda_plugin = []
cudnn_flags = []
nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: wanted)
if not nvcc.found()
  subdir_done()
endif

nvcc_flags = [
  '-std=c++17', '-O3', '-I' + meson.project_source_root() / 'kernels',
  '-DPHYLONN_VERSION="@0@"'.format(meson.project_version()),
  '-Xcompiler=-fPIC,-fvisibility=hidden,-Wall,-Wextra', '-Xptxas=--warn-on-spills,--warn-on-local-memory-usage',
]
if get_option('werror')
  nvcc_flags += ['-Werror=all-warnings', '-Xcompiler=-Werror']
endif

# An old toolkit, or one that refuses the host's compiler, must not break the rest of the build.
links_with = {}
foreach library, header : {'cublas': 'cublas_v2.h', 'cudnn': 'cudnn.h'}
  links_with += {library: run_command(nvcc, '-std=c++17', '-arch=sm_90', '-shared', '-Xcompiler=-fPIC',
    '-x', 'cu', '/dev/null', '-include', header, '-l' + library,
    '-o', meson.current_build_dir() / 'trial.so', check: false)}
endforeach
if not wanted.require(links_with['cublas'].returncode() == 0,
    error_message: links_with['cublas'].stderr()).allowed()
  message('No CUDA plugin: it needs CUDA 11.8 or later, with cuBLAS.', links_with['cublas'].stderr())
  subdir_done()
endif
libraries = ['-lcublas']
if links_with['cudnn'].returncode() == 0
  cudnn_flags = ['-DPHYLONN_CUDNN']
  libraries += '-lcudnn'
endif

foreach capability : ['75', '80', '86', '89', '90']
  nvcc_flags += '-gencode=arch=compute_@0@,code=sm_@0@'.format(capability)
endforeach
nvcc_flags += '-gencode=arch=compute_90,code=compute_90'
# The plugin is one file, so its device code needs no linking. With --threads, that step's jobs all
# write one temporary file, and now and then fail.
nvcc_flags += '--no-device-link'

has_cuda = true
toolkit = import('fs').parent(import('fs').parent(nvcc.full_path()))
cuda_plugin = custom_target('cuda_plugin',
  input: 'plugin.cu',
  output: 'libphylonn-cuda.so',
  depfile: 'plugin.d',
  command: [nvcc, nvcc_flags, cudnn_flags, '--threads=0', '-MD', '-MF', '@DEPFILE@', '-shared', '@INPUT@',
    '-o', '@OUTPUT@', libraries, '-Xlinker=--exclude-libs=ALL,--no-undefined',
    '-Xlinker=-rpath=' + toolkit / 'lib64'],
  build_by_default: true,
  install: true,
  install_dir: library_folder,
)
