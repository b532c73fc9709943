# Each folder is a layer, which may include only what it declares. Together the layers make libfedwarp.

# fedwarp_restrict_includes(TARGET ALLOWED...) fails the build if a file in this folder includes one of the project's
# headers that does not start with an ALLOWED prefix ("engine/", "fedwarp/fom").
function(fedwarp_restrict_includes target)
  list(JOIN ARGN "|" allowed)
  add_custom_target(${target}-includes
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DALLOWED=${allowed}
            -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
    VERBATIM)
  add_dependencies(${target} ${target}-includes)
endfunction()

# fedwarp_layer(NAME SOURCES ... [USES header-prefix...] [LIBRARIES ...])
function(fedwarp_layer name)
  cmake_parse_arguments(LAYER "" "" "SOURCES;USES;LIBRARIES" ${ARGN})
  add_library(${name} OBJECT ${LAYER_SOURCES})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${name} PUBLIC PkgConfig::GLIB m ${LAYER_LIBRARIES})
  fedwarp_restrict_includes(${name} ${name}/ fedwarp/api.h ${LAYER_USES})
  set_property(GLOBAL APPEND PROPERTY FEDWARP_LAYERS ${name})
endfunction()

# Makes `fedwarp`, the shared library that exports the public names, and `fedwarp-internal` for tests of the others.
function(fedwarp_library)
  get_property(layers GLOBAL PROPERTY FEDWARP_LAYERS)
  add_library(fedwarp SHARED)
  target_link_libraries(fedwarp PRIVATE ${layers})
  add_library(fedwarp::fedwarp ALIAS fedwarp)
  target_include_directories(fedwarp PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  # Until 1.0, a minor version may change the ABI.
  set_target_properties(fedwarp PROPERTIES VERSION ${PROJECT_VERSION}
                                           SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_link_options(fedwarp PRIVATE -z nodelete) # the C++ library keeps pointers into it
  target_link_options(fedwarp PRIVATE LINKER:--exclude-libs,ALL)

  add_library(fedwarp-internal STATIC EXCLUDE_FROM_ALL)
  target_link_libraries(fedwarp-internal PUBLIC ${layers})
endfunction()
