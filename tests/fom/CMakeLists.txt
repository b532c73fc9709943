add_library(fom-test-support OBJECT support.c)
target_link_libraries(fom-test-support PUBLIC test-suite fedwarp)

foreach(name classes)
  fedwarp_test(${name} fom-test-support fedwarp)
endforeach()
