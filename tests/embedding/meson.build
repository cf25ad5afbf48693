mixed_options = {'dependencies': [knightwalk_dep, boost_dep, threads_dep], 'override_options': ['optimization=0']}
without_engines = static_library('without_engines', 'second_file.cpp', 'third_file.cpp', kwargs: mixed_options)
mixed = executable('mixed', 'first_file.cpp', link_with: [without_engines, engines], kwargs: mixed_options)
test('files with and without compiled.hpp link', mixed, suite: 'embedding')

# The rest read ELF files.
if host_machine.system() != 'linux'
  subdir_done()
endif

embedding_options = {'env': {'CXX': compiler_command}, 'timeout': 600}
test('tables in object files', python, args: files('test_tables.py'), suite: 'embedding', kwargs: embedding_options)
test(
  'no engine with compiled.hpp',
  python,
  args: [files('test_compiled.py'), without_engines, engines],
  suite: 'embedding',
  kwargs: embedding_options,
)

# C++23 has a suite of its own as well, since CI tries it on more than one compiler.
foreach name, suites : {'SameBits': [], 'Headers': [], 'Threads': [], 'Cpp23': ['c++23'], 'CortexM': [], 'Windows': []}
  test(
    name,
    python,
    args: [files('test_portability.py'), name, single_header],
    suite: ['portability', suites],
    kwargs: embedding_options,
  )
endforeach
