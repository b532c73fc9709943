# The plug-in carries its FOM, so that it needs no file at run time.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS airspace.xml)
file(READ airspace.xml digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
file(CONFIGURE OUTPUT airspace_xml.h CONTENT "static const unsigned char airspace_xml[] = {${bytes}};\n")

add_custom_command(OUTPUT airspace_codecs.h DEPENDS fedwarp-command airspace.xml VERBATIM
  COMMAND fedwarp-command fom header ${CMAKE_CURRENT_SOURCE_DIR}/airspace.xml --prefix rpr_ -o airspace_codecs.h)
add_custom_target(airspace-codecs DEPENDS airspace_codecs.h)

fedwarp_add_plugin(airspace aircraft.c airspace.c centre.c earth.c messages.c)
target_include_directories(airspace SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(airspace airspace-codecs)
