example_needs = {
  'dungeon': [],
  'exact_answers': [boost_dep, threads_dep],
  'lookup': [],
  'verify_solution': [catch2_dep],
}

# They finish in moments as they are, so optimising them would only slow the build.
examples = {}
foreach name, packages : example_needs
  examples += {
    name: executable(name, name + '.cpp', dependencies: [knightwalk_dep, packages], override_options: ['optimization=0']),
  }
endforeach
