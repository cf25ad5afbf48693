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
  # Clang 22 holds the __COUNTER__ in its macros against the file that uses them.
  catch2_dep = declare_dependency(
    compile_args: cpp.get_supported_arguments('-Wno-c2y-extensions'),
    dependencies: catch2_dep,
  )
  # Some systems have compiled it already.
  catch2_main = uses_libcxx ? dependency('', required: false) : cpp.find_library('Catch2WithMain', required: false)
  if not catch2_main.found()
    catch2_main = declare_dependency(
      # None of this is the project's code. AddressSanitizer stays, since it must see every use of a container.
      link_with: static_library(
        'catch2_main',
        'main.cpp',
        cpp_args: cpp.get_supported_arguments('-fno-sanitize=undefined'),
        dependencies: catch2_dep,
        override_options: ['optimization=0'],
        build_by_default: false,
      ),
    )
  endif
endif

catch2_dep = declare_dependency(
  compile_args: '-DKNIGHTWALK_CATCH2_MAJOR=@0@'.format(catch2_major),
  include_directories: '../..',
  dependencies: [catch2_dep, catch2_main],
)
