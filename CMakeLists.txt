cmake_minimum_required(VERSION 3.20)
project(fedwarp VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Optimistic parallel discrete-event simulation, with the HLA services")

option(FEDWARP_TESTS "Build the tests (needs CUnit)" OFF)
option(FEDWARP_WERROR "Treat warnings as errors" OFF)
option(FEDWARP_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Layers.cmake)
include(cmake/Plugin.cmake)

find_package(MPI 3 REQUIRED COMPONENTS C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.68)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

# The system's Python comes first, since it has the system's matplotlib. The build itself needs none.
find_program(FEDWARP_PYTHON python3 HINTS /usr/bin DOC "The Python for `fedwarp scale` and `fedwarp report`")
if(NOT FEDWARP_PYTHON)
  set(FEDWARP_PYTHON python3)
endif()

foreach(layer rollback gvt engine fom ddm hla scenario gateway)
  add_subdirectory(${layer})
endforeach()
fedwarp_library()
add_subdirectory(cli)
add_executable(fedwarp::command ALIAS fedwarp-command)
set_target_properties(fedwarp-command PROPERTIES EXPORT_NAME command)
add_subdirectory(models)
add_subdirectory(examples)
add_subdirectory(bench)
add_subdirectory(packaging)

if(FEDWARP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
