add_subdirectory(real)

foreach(name access calls federates runs saves sessions)
  add_test(NAME gateway/${name} COMMAND ${FEDWARP_PYTHON} -B -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(gateway/${name} PROPERTIES TIMEOUT 900 ENVIRONMENT FEDWARP_BUILD=${PROJECT_BINARY_DIR})
endforeach()

fedwarp_test(schema fedwarp-internal)
fedwarp_test(decoders fedwarp-internal)
target_sources(gateway-decoders PRIVATE fuzz.c)
