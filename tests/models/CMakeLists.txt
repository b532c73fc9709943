fedwarp_test(airspace test-cluster)
target_sources(models-airspace PRIVATE ${PROJECT_SOURCE_DIR}/models/airspace/aircraft.c
  ${PROJECT_SOURCE_DIR}/models/airspace/earth.c ${PROJECT_SOURCE_DIR}/models/airspace/messages.c)
fedwarp_test(airspace_rpr test-command)
fedwarp_test(phold test-command)
