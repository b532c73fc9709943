pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)

fedwarp_layer(scenario
  SOURCES document.c scenario.c
  USES engine/layer.h engine/plugin.h fedwarp/engine.h fedwarp/hla fedwarp/scenario.h
  LIBRARIES PkgConfig::YAML)
