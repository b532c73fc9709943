pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET hwloc>=2)

add_subdirectory(fom)
add_subdirectory(tools)

add_executable(fedwarp-command arguments.c diff.c help.c job.c layout.c main.c models.c progress.c record.c resume.c run.c serve.c summary.c)
set_target_properties(fedwarp-command PROPERTIES OUTPUT_NAME fedwarp INSTALL_RPATH $ORIGIN/../${CMAKE_INSTALL_LIBDIR})
target_include_directories(fedwarp-command PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fedwarp-command PRIVATE cli-fom cli-tools fedwarp MPI::MPI_C PkgConfig::GLIB PkgConfig::HWLOC PkgConfig::JANSSON m)
fedwarp_restrict_includes(fedwarp-command cli/ fedwarp/)
