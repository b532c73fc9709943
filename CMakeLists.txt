cmake_minimum_required(VERSION 3.20)
project(fedwarp VERSION 0.1.0 LANGUAGES C)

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

foreach(layer rollback gvt engine fom hla scenario)
  add_subdirectory(${layer})
endforeach()
fedwarp_library()
add_subdirectory(cli)
add_subdirectory(models)
add_subdirectory(examples)

if(FEDWARP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
