fmt_dep = dependency('fmt', version: '>=8', include_type: 'system', required: get_option('cli'))
json_dep = dependency('nlohmann_json', version: '>=3.9', include_type: 'system', required: get_option('cli'))
cli11_dep = dependency('CLI11', version: '>=2.1', include_type: 'system', required: get_option('cli'))
icu_dep = dependency('icu-uc', version: '>=60', include_type: 'system', required: get_option('cli'))
# libcsv has no pkg-config file.
csv_dep = cpp.find_library('csv', has_headers: 'csv.h', required: get_option('cli'))
if not (fmt_dep.found() and json_dep.found() and cli11_dep.found() and icu_dep.found() and csv_dep.found())
  subdir_done()
endif

if uses_libcxx
  fmt_dep = declare_dependency(
    dependencies: fmt_dep.partial_dependency(compile_args: true, includes: true),
    compile_args: '-DFMT_HEADER_ONLY',
  )
endif

cli_deps = [knightwalk_dep, boost_dep, cli11_dep, csv_dep, fmt_dep, gmp_dep, icu_dep, json_dep, threads_dep]
as_one_file = ['unity=on', 'unity_size=100']
is_optimised = get_option('optimization') in ['2', '3']

# These take most of the time that a large file costs.
chain_readers = static_library(
  'chain_readers',
  'input/chains/chain_builder.cpp',
  'input/chains/chain_file.cpp',
  'input/chains/direct_encoding.cpp',
  'input/chains/edge_columns.cpp',
  'input/chains/edge_list.cpp',
  'input/chains/label_file.cpp',
  'input/chains/lines.cpp',
  'input/chains/matrix_bounds.cpp',
  'input/chains/matrix_file.cpp',
  'input/chains/matrix_market.cpp',
  'input/chains/reward_file.cpp',
  'input/chains/sheet.cpp',
  'input/chains/totals.cpp',
  'input/chains/transition_file.cpp',
  'input/numbers.cpp',
  'input/text_file.cpp',
  'strings.cpp',
  dependencies: cli_deps,
  override_options: as_one_file + (is_optimised ? ['optimization=2'] : []),
)

# Nearly all other time is the engines', so the rest is compiled for a quick build: as one file, and
# lightly optimised. With GCC 12, -Og compiles a quarter faster than -O1, and prints up to a third more slowly;
# -O0 compiles no faster.
knightwalk_cli = executable(
  'knightwalk',
  'input/check_request.cpp',
  'input/command_line.cpp',
  'input/config_file.cpp',
  'input/legend.cpp',
  'input/map_file.cpp',
  'input/map_rows.cpp',
  'input/map_text.cpp',
  'input/read_chain.cpp',
  'input/read_output.cpp',
  'input/read_request.cpp',
  'input/read_walk.cpp',
  'input/values.cpp',
  'output/c_header.cpp',
  'output/caption.cpp',
  'output/csv.cpp',
  'output/dot.cpp',
  'output/formats.cpp',
  'output/json.cpp',
  'output/scale.cpp',
  'output/svg.cpp',
  'output/svg_charts.cpp',
  'output/svg_heat_map.cpp',
  'output/text.cpp',
  'output/text_grid.cpp',
  'system/memory.cpp',
  'system/streams.cpp',
  'ask.cpp',
  'main.cpp',
  objects: engine_objects,
  link_with: chain_readers,
  dependencies: cli_deps,
  override_options: as_one_file + (is_optimised ? ['optimization=g'] : []),
  install: true,
)
