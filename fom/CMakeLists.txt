pkg_check_modules(LIBXML2 REQUIRED IMPORTED_TARGET GLOBAL libxml-2.0)
pkg_check_modules(FOM_XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

fedwarp_layer(fom
  SOURCES arena.c entry.c model.c schema.c syntax.c copy.c lookup.c
          load.c read.c read_xml.c lists.c read_fed.c read_omt.c omt_types.c settle.c merge.c merge_notes.c
          standard.c standard_datatypes.c standard_management.c
          view_classes.c view_tables.c check.c fingerprint.c override.c som.c
          types.c type_arrays.c type_numbers.c type_records.c encode.c decode.c
          adapt.c write_xml.c c_text.c header.c header_arrays.c header_classes.c header_records.c header_types.c
  USES fedwarp/fom
  LIBRARIES PkgConfig::LIBXML2 PkgConfig::FOM_XXHASH)

# Generated headers carry the text of wire.h, so that they need nothing of this project.
file(READ wire.h wire_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," wire_bytes "${wire_bytes}")
file(CONFIGURE OUTPUT wire_bytes.inc CONTENT "${wire_bytes}\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS wire.h)
target_include_directories(fom PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
