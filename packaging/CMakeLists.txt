# What is installed besides the command and the bundled models. The build folder gets the same layout, so that it serves
# as a prefix too. Nothing installed names the prefix.

include(CMakePackageConfigHelpers)

install(TARGETS fedwarp fedwarp-command EXPORT fedwarp)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/fedwarp TYPE INCLUDE)

# ---- For CMake and pkg-config ----

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/fedwarp)
set(built_package ${PROJECT_BINARY_DIR}/${package})
configure_file(fedwarpConfig.cmake.in ${built_package}/fedwarpConfig.cmake @ONLY)
write_basic_package_version_file(${built_package}/fedwarpConfigVersion.cmake COMPATIBILITY SameMinorVersion)
foreach(file Plugin.cmake CompareRuns.cmake)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/${file} ${built_package}/${file} COPYONLY)
endforeach()
export(EXPORT fedwarp NAMESPACE fedwarp:: FILE ${built_package}/fedwarpTargets.cmake)
install(DIRECTORY ${built_package}/ DESTINATION ${package} PATTERN fedwarpTargets.cmake EXCLUDE)
install(EXPORT fedwarp NAMESPACE fedwarp:: FILE fedwarpTargets.cmake DESTINATION ${package})

file(RELATIVE_PATH headers_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(fedwarp.pc.in fedwarp.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/fedwarp.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# ---- What `fedwarp new`, `scale` and `report` work from ----

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DATADIR}/fedwarp)
foreach(folder templates tools)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DATADIR}/fedwarp/${folder}
       SYMBOLIC)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/${folder} DESTINATION ${CMAKE_INSTALL_DATADIR}/fedwarp
          PATTERN __pycache__ EXCLUDE)
endforeach()

# ---- The manual ----

file(GLOB python_sources ${PROJECT_SOURCE_DIR}/tools/*/*.py)
add_custom_command(OUTPUT fedwarp.1 DEPENDS fedwarp-command fedwarp.1.in ManPage.cmake ${python_sources} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFEDWARP=$<TARGET_FILE:fedwarp-command> -DVERSION=${PROJECT_VERSION}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake)
add_custom_target(man-page ALL DEPENDS fedwarp.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/fedwarp.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)

# ---- `cpack` makes a Debian package, and `cpack --config CPackSourceConfig.cmake` a source archive ----

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_VENDOR "the fedwarp authors")
set(CPACK_PACKAGE_CONTACT "the fedwarp authors")
set(CPACK_PACKAGE_DESCRIPTION "fedwarp runs discrete-event models and IEEE 1516 federates on MPI, by Time Warp.
Any run commits exactly what the sequential run commits.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mpi-default-bin, python3, python3-matplotlib, cmake, gcc, libc6-dev, make")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS mpi-default-dev)

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME fedwarp-${PROJECT_VERSION})
string(REGEX REPLACE "([][+.*?()^$|\\\\])" "\\\\\\1" root ${PROJECT_SOURCE_DIR})
set(CPACK_SOURCE_IGNORE_FILES "^${root}/(build|\\.git$|\\.git/|\\.[a-z_]*cache/)" /__pycache__/ /_CPack_Packages/)
include(CPack)
