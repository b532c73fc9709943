add_library(hla-actors STATIC actor.c commands.c line.c script.c world.c)
target_link_libraries(hla-actors PUBLIC test-cluster)

fedwarp_test(rules hla-actors)
target_sources(hla-rules PRIVATE advances.c holds.c messages.c modes.c objects.c ownership.c retraction.c support.c)

fedwarp_test(som hla-actors)

fedwarp_test(random hla-actors)
target_sources(hla-random PRIVATE improviser.c referee.c referee_calls.c referee_callbacks.c referee_ownership.c
  referee_time.c)

# The address sanitizer holds on to freed memory.
if(NOT FEDWARP_SANITIZE)
  fedwarp_test(memory hla-actors)
endif()

fedwarp_test(manual test-command)
target_compile_definitions(hla-manual PRIVATE C_COMPILER="${CMAKE_C_COMPILER}"
                                              TANKS_PLUGIN="${CMAKE_CURRENT_BINARY_DIR}/tanks.so")
