cmake_minimum_required(VERSION 3.20)
set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type")
project(@NAME@ LANGUAGES C)
enable_testing()

find_package(fedwarp REQUIRED HINTS "@PREFIX@")

fedwarp_add_plugin(@NAME@ @NAME@.c)
fedwarp_add_test(parallel-equals-sequential RUN $<TARGET_FILE:@NAME@> --end 50)
