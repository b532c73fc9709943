# cmake -DFOLDER=... -DALLOWED=prefix|prefix -P CheckIncludes.cmake: see fedwarp_restrict_includes.

file(GLOB_RECURSE files ${FOLDER}/*.c ${FOLDER}/*.h)
foreach(file IN LISTS files)
  file(STRINGS ${file} includes REGEX "^#include (<fedwarp/|\".*/)")
  foreach(include IN LISTS includes)
    if(NOT include MATCHES "^#include .(${ALLOWED})")
      message(SEND_ERROR "${file}: ${include} is outside this layer, which may use: ${ALLOWED}")
    endif()
  endforeach()
endforeach()
