foreach folder : ['compile_time', 'rejects', 'library', 'internals', 'embedding', 'packaging']
  if import('fs').exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
if builds['cli'] and import('fs').exists('cli/meson.build')
  subdir('cli')
endif
