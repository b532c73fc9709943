pkg_check_modules(CUNIT REQUIRED IMPORTED_TARGET cunit)
set(FEDWARP_SHARED ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "The folder of real FOM files that some tests read")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
add_link_options(${FEDWARP_TEST_LINK_OPTIONS})

add_library(test-suite OBJECT support/suite.c)
target_include_directories(test-suite PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test-suite PUBLIC PkgConfig::CUNIT PkgConfig::GLIB m)
target_compile_definitions(test-suite PUBLIC FEDWARP_SHARED="${FEDWARP_SHARED}" FEDWARP_SOURCE="${PROJECT_SOURCE_DIR}"
                                             FEDWARP_BUILD="${PROJECT_BINARY_DIR}")

add_library(test-cluster STATIC support/cluster.c support/everywhere.c support/hostile.c support/inspection.c
            support/network.c support/scratch.c support/timed.c)
target_link_libraries(test-cluster PUBLIC fedwarp-internal PkgConfig::CUNIT)

add_library(test-scaling STATIC support/weak_scaling.c ../models/phold.c ../models/workload.c)
target_link_libraries(test-scaling PUBLIC test-cluster)

add_library(test-command STATIC support/command.c support/manual.c)
target_compile_definitions(test-command PRIVATE C_COMPILER="${CMAKE_C_COMPILER}" LAUNCHER="${MPIEXEC_EXECUTABLE}")
target_link_libraries(test-command PUBLIC PkgConfig::JANSSON PRIVATE test-suite)

# fedwarp_test(NAME LIBRARY...) builds NAME.c in this folder. Link `fedwarp`, or `fedwarp-internal` for private names.
function(fedwarp_test name)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  add_executable(${folder}-${name} ${name}.c)
  target_link_libraries(${folder}-${name} PRIVATE test-suite ${ARGN})
  add_test(NAME ${folder}/${name} COMMAND ${folder}-${name})
  set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endfunction()

foreach(folder checkpoint cli ddm engine fom gateway hla gvt models plugins rollback scenario tools install)
  add_subdirectory(${folder})
endforeach()
