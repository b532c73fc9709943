if(NOT FEDWARP_SANITIZE)
  fedwarp_python_test(install)
endif()
