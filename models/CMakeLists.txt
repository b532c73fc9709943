# The library looks for the bundled models in this folder beside itself.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/fedwarp)

fedwarp_add_plugin(phold phold.c workload.c)
fedwarp_add_plugin(hla-phold hla_phold.c workload.c numbered_fom.c)
fedwarp_add_plugin(hla-steps hla_steps.c numbered_fom.c)
fedwarp_add_plugin(logistics logistics.c)
foreach(model cellular jackson sir)
  fedwarp_add_plugin(${model} ${model}.c)
endforeach()
add_subdirectory(airspace)
add_subdirectory(dragonfly)
add_subdirectory(recorder)

fedwarp_restrict_includes(phold fedwarp/)
install(TARGETS phold hla-phold hla-steps logistics cellular jackson sir airspace dragonfly
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/fedwarp)
