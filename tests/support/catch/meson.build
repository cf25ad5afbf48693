# Defines catch2_dep: Catch2 with a main(), in whichever of its two versions the system has.
catch2_dep = dependency('catch2-with-main', version: '>=3', include_type: 'system', required: false)
catch2_major = 3
catch2_main = []

if not catch2_dep.found()
  catch2_dep = dependency('catch2', version: ['>=2.13', '<3'], include_type: 'system', required: false)
  if not catch2_dep.found()
    subdir_done()
  endif
  catch2_major = 2
  catch2_main = static_library(
    'catch2_main',
    'main.cpp',
    dependencies: catch2_dep,
    override_options: ['optimization=0'],
    build_by_default: false,
  )
endif

catch2_dep = declare_dependency(
  compile_args: '-DKNIGHTWALK_CATCH2_MAJOR=@0@'.format(catch2_major),
  include_directories: '../..',
  link_with: catch2_main,
  dependencies: catch2_dep,
)
