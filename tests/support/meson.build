# The independent reference that the library's answers are held against.
reference_needs = [knightwalk_dep, boost_dep, gmp_dep]
reference = static_library(
  'reference',
  files(
    'fundamentals.cpp',
    'history.cpp',
    'long_run.cpp',
    'matrix.cpp',
    'powers.cpp',
    'random_chains.cpp',
    'random_walks.cpp',
    'recurrence.cpp',
    'rounding.cpp',
    'rules.cpp',
    'setup.cpp',
  ),
  include_directories: include_directories('..'),
  dependencies: reference_needs,
  override_options: ['unity=on', 'unity_size=100', 'optimization=1'],
)
