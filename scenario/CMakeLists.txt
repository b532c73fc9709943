pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)

fedwarp_layer(scenario
  SOURCES changes.c document.c federates.c item.c lps.c rows.c saves.c scenario.c settings.c
  USES engine/layer.h engine/plugin.h fedwarp/engine.h fedwarp/fom fedwarp/hla fedwarp/scenario.h
  LIBRARIES PkgConfig::YAML ${CSV_LIBRARY})
target_include_directories(scenario SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
