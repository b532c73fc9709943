# Compiler settings for everything in the project.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # for libraries from environment modules
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR})

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-g -Wall -Wextra -Wshadow "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>" -Wformat=2
                    -Wno-missing-field-initializers -fno-semantic-interposition -fno-plt)
# The hot loops mostly run once or twice, so -O3 and vector code only make them longer.
string(REPLACE -O3 "-O2 -fno-tree-vectorize" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
# A fused multiply-add rounds differently, which would make a digest depend on the processor.
add_compile_options(-ffp-contract=off)

if(FEDWARP_WERROR)
  add_compile_options(-Werror)
endif()

if(FEDWARP_SANITIZE)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
else()
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE)
endif()

# Optimising the whole library again for each test program would take minutes.
if(FEDWARP_TESTS AND CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE STREQUAL Release)
  add_compile_options(-ffat-lto-objects)
  set(FEDWARP_TEST_LINK_OPTIONS -fno-lto)
endif()
