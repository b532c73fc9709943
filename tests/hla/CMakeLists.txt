add_library(hla-actors STATIC actor.c actor_advice.c actor_messages.c commands.c commands_declarations.c
  commands_messages.c commands_regions.c commands_switches.c improviser.c improviser_extras.c improviser_regions.c
  improviser_words.c line.c script.c world.c)
target_link_libraries(hla-actors PUBLIC test-cluster)

add_subdirectory(conformance)
add_subdirectory(lifecycle)
add_subdirectory(management)

fedwarp_test(rules hla-actors)
target_sources(hla-rules PRIVATE advances.c holds.c messages.c modes.c objects.c ownership.c retraction.c support.c
  flush.c names.c provision.c synchronization.c advisories.c dimensions.c directed.c region_rules.c regions.c
  switches.c transportations.c)

fedwarp_test(som hla-actors)
fedwarp_test(growth hla-actors)

fedwarp_test(random hla-actors)
target_sources(hla-random PRIVATE planted.c referee.c referee_calls.c referee_callbacks.c referee_claims.c
  referee_contents.c referee_declarations.c referee_names.c referee_ownership.c referee_points.c referee_regions.c
  referee_relevance.c referee_scope.c referee_sending.c referee_time.c referee_transportations.c)

fedwarp_test(routing test-cluster)
target_sources(hla-routing PRIVATE swarm.c swarm_plan.c)

# The address sanitizer holds on to freed memory.
if(NOT FEDWARP_SANITIZE)
  fedwarp_test(memory hla-actors)
endif()

fedwarp_test(manual test-command)

fedwarp_test(loop_rules hla-actors)
target_sources(hla-loop_rules PRIVATE loop_random.c)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
fedwarp_add_plugin(loop-flaws loop_flaws.c)
target_compile_options(loop-flaws PRIVATE -fno-sanitize=all -Wno-uninitialized -Wno-maybe-uninitialized)

# As for the tests of scenarios, the plug-in must call the test's own copy of the engine.
get_property(layers GLOBAL PROPERTY FEDWARP_LAYERS)
fedwarp_test(loop_guard test-cluster ${layers})
target_sources(hla-loop_guard PRIVATE ../scenario/support.c)
target_compile_definitions(hla-loop_guard PRIVATE SCENARIO_PLUGINS="${CMAKE_CURRENT_BINARY_DIR}")
set_target_properties(hla-loop_guard PROPERTIES ENABLE_EXPORTS ON)
add_dependencies(hla-loop_guard loop-flaws)
