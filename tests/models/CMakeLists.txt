fedwarp_test(airspace test-cluster)
target_sources(models-airspace PRIVATE ${PROJECT_SOURCE_DIR}/models/airspace/aircraft.c
  ${PROJECT_SOURCE_DIR}/models/airspace/earth.c ${PROJECT_SOURCE_DIR}/models/airspace/messages.c)
target_include_directories(models-airspace SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/models/airspace)
add_dependencies(models-airspace airspace-codecs)
fedwarp_test(airspace_files test-command)
fedwarp_test(airspace_rpr test-command)
fedwarp_test(logistics test-command)
fedwarp_test(phold test-command)
