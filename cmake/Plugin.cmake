# fedwarp_add_plugin(NAME SOURCE...) builds NAME.so, a model or a set of federates.
function(fedwarp_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)
  target_link_libraries(${name} PRIVATE fedwarp m)
endfunction()
