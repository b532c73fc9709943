# Models that the tests run through the command.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

foreach(name future_abi no_model relay)
  fedwarp_add_plugin(${name} ${name}.c)
endforeach()
