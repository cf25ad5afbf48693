# Each case is compiled alone, so the library is read once, as a precompiled header.
precompiled_source = configure_file(
  output: 'library.hpp',
  command: [python, '-c', 'print("#include <knightwalk/core.hpp>")'],
  capture: true,
)
include_folder = meson.project_source_root() / 'include'
precompiled = custom_target(
  input: precompiled_source,
  output: 'library.hpp.gch',
  depfile: 'library.hpp.d',
  command: [
    cpp.cmd_array(), get_option('cpp_args'), '-std=c++20', '-I', include_folder,
    '-MD', '-MF', '@DEPFILE@', '-x', 'c++-header', '-c', '@INPUT@', '-o', '@OUTPUT@',
  ],
)

test(
  'rejects',
  python,
  args: [
    files('check.py'),
    '@0@ -include "@1@"'.format(compiler_command, meson.current_build_dir() / 'library.hpp'),
    include_folder,
  ],
  depends: precompiled,
  suite: 'rejects',
  timeout: 300,
)
