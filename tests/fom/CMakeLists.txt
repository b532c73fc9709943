option(FEDWARP_FUZZ "Link the FOM fuzz targets with libFuzzer (needs clang: see docs/fom.md)" OFF)
add_compile_definitions(FOM_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

if(NOT TARGET cli-fom)
  add_subdirectory(${PROJECT_SOURCE_DIR}/cli/fom cli)
endif()
add_executable(fom-driver driver.c)
target_link_libraries(fom-driver PRIVATE cli-fom)

add_custom_command(OUTPUT generated.h DEPENDS fom-driver fedwarp data/types.xml
  COMMAND fom-driver header --output generated.h ${CMAKE_CURRENT_SOURCE_DIR}/data/types.xml)
add_library(fom-codecs OBJECT codecs.c generated.h)
target_include_directories(fom-codecs PUBLIC ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(fom-codecs PRIVATE -Wpedantic -Wconversion -Wcast-qual)

add_library(fom-test-support OBJECT support.c)
target_link_libraries(fom-test-support PUBLIC test-suite fedwarp)

foreach(name classes)
  fedwarp_test(${name} fom-test-support fedwarp)
endforeach()

foreach(name models values)
  add_executable(fom-fuzz-${name} fuzz/${name}.c)
  target_link_libraries(fom-fuzz-${name} PRIVATE fom)
  if(FEDWARP_FUZZ)
    target_link_options(fom-fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fom-fuzz-${name} PRIVATE fuzz/replay.c)
    target_link_libraries(fom-fuzz-${name} PRIVATE test-suite)
    add_test(NAME fom/fuzz-${name} COMMAND fom-fuzz-${name})
  endif()
endforeach()
target_link_libraries(fom-fuzz-values PRIVATE fom-codecs)
