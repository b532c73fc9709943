set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

fedwarp_add_plugin(queues queues.c)
fedwarp_add_plugin(ring ring.c)
