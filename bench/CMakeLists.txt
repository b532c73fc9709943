# What scripts/bench runs besides the bundled models. None of it is installed.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_executable(bench-index index.c)
target_link_libraries(bench-index PRIVATE ddm)

include_directories(${PROJECT_SOURCE_DIR})
fedwarp_add_plugin(bursts bursts.c)
fedwarp_add_plugin(uneven uneven.c)
fedwarp_add_plugin(entities entities.c ../models/numbered_fom.c)
fedwarp_add_plugin(services services.c ../models/numbered_fom.c)

if(FEDWARP_TESTS)
  add_executable(bench-scaling scaling.c)
  target_link_libraries(bench-scaling PRIVATE test-scaling)
endif()
