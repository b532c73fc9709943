cmake_minimum_required(VERSION 3.20)
project(fedwarp VERSION 0.1.0 LANGUAGES C)

option(FEDWARP_TESTS "Build the tests (needs CUnit)" OFF)
option(FEDWARP_WERROR "Treat warnings as errors" OFF)
option(FEDWARP_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Layers.cmake)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.68)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

add_subdirectory(fom)
fedwarp_library()

if(FEDWARP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
