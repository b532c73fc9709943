# fedwarp_python_test(NAME) runs test_NAME.py in this folder.
function(fedwarp_python_test name)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  add_test(NAME ${folder}/${name} COMMAND ${FEDWARP_PYTHON} -B -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 900 ENVIRONMENT FEDWARP_BUILD=${PROJECT_BINARY_DIR})
endfunction()

foreach(name estimates manual new report scale slurm)
  fedwarp_python_test(${name})
endforeach()
if(NOT FEDWARP_SANITIZE)
  fedwarp_python_test(tutorials)
endif()

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
fedwarp_add_plugin(specimen specimen.c)

# So that the project's warnings and lint reach the templates.
set(templates ${PROJECT_SOURCE_DIR}/templates)
fedwarp_add_plugin(template-model ${templates}/model/NAME.c)
foreach(kind federate loop-federate)
  fedwarp_add_plugin(template-${kind} ${templates}/${kind}/NAME.c ${templates}/federation/federation.c)
  fedwarp_add_fom(template-${kind} ${templates}/federation/NAME.xml)
endforeach()
