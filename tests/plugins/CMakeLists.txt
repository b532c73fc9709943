# Models that the tests run through the command.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

foreach(name almanac appetite diary flawed future_abi hoarder lopsided no_model relay sinner tandem tree)
  fedwarp_add_plugin(${name} ${name}.c)
endforeach()
target_compile_options(sinner PRIVATE -UNDEBUG -O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -fno-sanitize=all)
target_compile_options(flawed PRIVATE -fno-sanitize=all -Wno-uninitialized -Wno-maybe-uninitialized)

enable_language(CXX)
fedwarp_add_plugin(containers containers.cpp)
