pkg_check_modules(LIBXML2 REQUIRED IMPORTED_TARGET GLOBAL libxml-2.0)
pkg_check_modules(FOM_XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

fedwarp_layer(fom
  SOURCES arena.c entry.c load.c lookup.c merge.c model.c read_xml.c schema.c settle.c standard.c syntax.c
          view_classes.c view_tables.c
  USES fedwarp/fom
  LIBRARIES PkgConfig::LIBXML2 PkgConfig::FOM_XXHASH)
