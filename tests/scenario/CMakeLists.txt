add_compile_definitions(SCENARIO_MODELS="$<TARGET_FILE_DIR:airspace>" SCENARIO_PLUGINS="$<TARGET_FILE_DIR:airspace>")

# The plug-ins must call the test's own copy of the engine, so it has all of that, and exports it.
get_property(layers GLOBAL PROPERTY FEDWARP_LAYERS)
foreach(name federations)
  fedwarp_test(${name} test-cluster ${layers})
  target_sources(scenario-${name} PRIVATE support.c)
  set_target_properties(scenario-${name} PROPERTIES ENABLE_EXPORTS ON)
  add_dependencies(scenario-${name} airspace phold)
endforeach()
