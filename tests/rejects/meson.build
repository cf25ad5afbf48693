test(
  'rejects',
  python,
  args: [files('check.py'), compiler_command, meson.project_source_root() / 'include'],
  suite: 'rejects',
  timeout: 300,
)
