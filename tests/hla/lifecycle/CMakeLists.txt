add_library(lifecycle-actors STATIC words.c)
target_link_libraries(lifecycle-actors PUBLIC hla-actors)

fedwarp_test(federations lifecycle-actors)
target_sources(lifecycle-federations PRIVATE modules.c ritual.c)

fedwarp_test(saves lifecycle-actors)
target_sources(lifecycle-saves PRIVATE random_saves.c restores.c saving_words.c)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
fedwarp_add_plugin(traders traders.c bystanders.c)

# As for the tests of scenarios, the plug-in must call the test's own copy of the engine.
get_property(layers GLOBAL PROPERTY FEDWARP_LAYERS)
fedwarp_test(markets test-cluster test-command ${layers})
target_sources(lifecycle-markets PRIVATE ../../scenario/support.c)
target_compile_definitions(lifecycle-markets PRIVATE SCENARIO_PLUGINS="${CMAKE_CURRENT_BINARY_DIR}")
set_target_properties(lifecycle-markets PROPERTIES ENABLE_EXPORTS ON)
add_dependencies(lifecycle-markets traders fedwarp-command)

fedwarp_test(manual test-command)

# Each of several hundred saves would otherwise wait for a disk.
set_tests_properties(lifecycle/saves lifecycle/markets PROPERTIES ENVIRONMENT TMPDIR=/dev/shm)
