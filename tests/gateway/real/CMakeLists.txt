# Our federates on the real Java and C++ clients of the Federate Protocol. FEDPRO_CLIENT names a built checkout of
# those; without it the tests are skipped.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
fedwarp_add_plugin(watcher watcher.c)

foreach(name airspace chat services sessions space)
  add_test(NAME gateway/real/${name} COMMAND sh -c [[test -n "$FEDPRO_CLIENT" && exec "$@" || exit 77]] sh
           ${FEDWARP_PYTHON} -B -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(gateway/real/${name} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77 RESOURCE_LOCK real-federates
                       ENVIRONMENT FEDWARP_BUILD=${PROJECT_BINARY_DIR})
endforeach()
