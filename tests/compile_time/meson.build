# Most of these tests pass by compiling, at the compiler's default limits.
compile_time_tests = executable(
  'compile_time_tests',
  files(
    'classic_test.cpp',
    'fraction_test.cpp',
    'misuse_test.cpp',
    'rounded_test.cpp',
    'views_test.cpp',
    'walks_test.cpp',
  ),
  dependencies: [knightwalk_dep, catch2_dep],
  override_options: ['unity=on', 'unity_size=100', 'optimization=0'],
)
test('compile-time', compile_time_tests, suite: 'compile-time', timeout: 300)
