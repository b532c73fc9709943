add_compile_definitions(SCENARIO_MODELS="$<TARGET_FILE_DIR:airspace>"
  SCENARIO_PLUGINS="$<TARGET_FILE_DIR:airspace>:$<TARGET_FILE_DIR:queues>:$<TARGET_FILE_DIR:probes>")

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
fedwarp_add_plugin(probes probes.c)
fedwarp_add_plugin(talkers talkers.c)

fedwarp_test(example test-command)
add_dependencies(scenario-example fedwarp-command queues)

# The plug-ins must call the test's own copy of the engine, so it has all of that, and exports it.
get_property(layers GLOBAL PROPERTY FEDWARP_LAYERS)
foreach(name federations lps object_models rows)
  fedwarp_test(${name} test-cluster ${layers})
  target_sources(scenario-${name} PRIVATE support.c)
  set_target_properties(scenario-${name} PROPERTIES ENABLE_EXPORTS ON)
  add_dependencies(scenario-${name} airspace phold probes queues talkers)
endforeach()
