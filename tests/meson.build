# For the tests that call the compiler themselves: the command, quoted for a shell.
compiler_command = '"' + '" "'.join(cpp.cmd_array() + get_option('cpp_args')) + '"'

# The portability suite needs cross compilers and QEMU, so it runs only when it is asked for by name.
add_test_setup('usual', is_default: true, exclude_suites: ['portability'])

foreach folder : ['support', 'compile_time', 'rejects', 'library', 'internals', 'embedding', 'packaging', 'docs', 'release']
  subdir(folder)
endforeach
if builds['cli']
  subdir('cli')
endif
if builds['examples']
  subdir('examples')
endif
