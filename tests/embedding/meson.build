two_files = executable(
  'two_files',
  'first_file.cpp',
  'second_file.cpp',
  dependencies: [knightwalk_dep, boost_dep, threads_dep],
  override_options: ['optimization=0'],
)
test('two files link', two_files, suite: 'embedding')

# The rest read ELF files.
if host_machine.system() != 'linux'
  subdir_done()
endif

embedding_options = {'env': {'CXX': compiler_command}, 'timeout': 600}
test('tables in object files', python, args: files('test_tables.py'), suite: 'embedding', kwargs: embedding_options)

# C++23 has a suite of its own as well, since CI tries it on more than one compiler.
foreach name, suites : {'SameBits': [], 'Headers': [], 'Cpp23': ['c++23'], 'CortexM': []}
  test(
    name,
    python,
    args: [files('test_portability.py'), name, single_header],
    suite: ['portability', suites],
    kwargs: embedding_options,
  )
endforeach
