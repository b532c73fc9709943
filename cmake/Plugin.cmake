# For building and testing plug-ins. find_package(fedwarp) brings these, and the bundled models use them too.

# fedwarp_add_plugin(NAME SOURCE...) builds NAME.so, a model or a set of federates.
function(fedwarp_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)
  # A fused multiply-add rounds differently, which would make a digest depend on the processor.
  target_compile_options(${name} PRIVATE -ffp-contract=off)
  target_link_libraries(${name} PRIVATE fedwarp::fedwarp m)
endfunction()

# fedwarp_add_fom(TARGET FILE... [PREFIX TEXT]) lets the target include "object_model.h". That has what `fedwarp fom
# header` writes for those modules, and their text as `fom_modules` and `FOM_MODULE_COUNT`, for hla_create_federation.
function(fedwarp_add_fom target)
  cmake_parse_arguments(FOM "" PREFIX "" ${ARGN})
  if(NOT FOM_PREFIX)
    set(FOM_PREFIX om_)
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}-fom)
  list(LENGTH FOM_UNPARSED_ARGUMENTS count)
  set(paths)
  set(modules)
  foreach(file IN LISTS FOM_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME name)
    list(APPEND paths ${file})
    file(SIZE ${file} size)
    file(READ ${file} text HEX)
    string(HEX ${name} name)
    string(REGEX REPLACE "(..)" "\\\\x\\1" name ${name})
    string(REGEX REPLACE "(..)" "\\\\x\\1" text "${text}")
    string(APPEND modules "    {\"${name}\", \"${text}\", ${size}},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  file(CONFIGURE OUTPUT ${folder}/object_model.h @ONLY CONTENT [[
#pragma once
#include "codecs.h"
#include <fedwarp/fom.h>
enum { FOM_MODULE_COUNT = @count@ };
static const fom_source fom_modules[] = {
@modules@};
]])

  add_custom_command(OUTPUT ${folder}/codecs.h DEPENDS fedwarp::command ${paths} VERBATIM
    COMMAND fedwarp::command fom header ${paths} --prefix=${FOM_PREFIX} -o ${folder}/codecs.h)
  target_sources(${target} PRIVATE ${folder}/codecs.h)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

# fedwarp_add_test(NAME [RANKS N] RUN ARGUMENT...) tests that `fedwarp run ARGUMENT...` passes --check, and commits the
# same on N ranks, 2 by default, as it does alone. MPIEXEC_EXECUTABLE is the launcher.
function(fedwarp_add_test name)
  cmake_parse_arguments(TEST "" RANKS RUN ${ARGN})
  if(NOT TEST_RANKS)
    set(TEST_RANKS 2)
  endif()
  find_program(MPIEXEC_EXECUTABLE NAMES ${fedwarp_LAUNCHER} mpirun mpiexec srun)
  add_test(NAME ${name}
    COMMAND ${CMAKE_COMMAND} -DFEDWARP=$<TARGET_FILE:fedwarp::command> -DLAUNCHER=${MPIEXEC_EXECUTABLE}
            -DRANKS=${TEST_RANKS} "-DARGUMENTS=${TEST_RUN}" -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CompareRuns.cmake)
  # Open MPI refuses root, as in a container, and more ranks than cores, unless it is told otherwise.
  set(environment OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
                  PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 PROCESSORS ${TEST_RANKS} ENVIRONMENT "${environment}")
endfunction()
