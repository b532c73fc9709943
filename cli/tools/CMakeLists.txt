add_library(cli-tools OBJECT data.c new.c python.c)
target_include_directories(cli-tools PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(cli-tools PUBLIC MPI::MPI_C PkgConfig::GLIB)

file(RELATIVE_PATH data_from_command ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/fedwarp)
target_compile_definitions(cli-tools PRIVATE DATA_FROM_COMMAND="${data_from_command}" PYTHON="${FEDWARP_PYTHON}")
