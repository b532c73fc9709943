# cmake -DFEDWARP=... -DLAUNCHER=... -DRANKS=... -DARGUMENTS=... -P CompareRuns.cmake: see fedwarp_add_test.

# run(VARIABLE RANKS COMMAND...) sets the variable to the run's digest.
function(run variable ranks)
  set(command ${ARGN} ${ARGUMENTS} --output /dev/null --json -)
  list(JOIN command " " shown)
  message(STATUS "${shown}")
  execute_process(COMMAND ${command} OUTPUT_VARIABLE record RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "The run failed: ${status}")
  endif()
  string(JSON digest GET "${record}" digest)
  string(JSON ran_on GET "${record}" ranks)
  if(NOT ran_on EQUAL ranks)
    message(FATAL_ERROR "${LAUNCHER} is not of the MPI that fedwarp was built with. Set MPIEXEC_EXECUTABLE.")
  endif()
  set(${variable} ${digest} PARENT_SCOPE)
endfunction()

run(checked 1 ${FEDWARP} run --check)
run(sequential 1 ${FEDWARP} run)
run(parallel ${RANKS} ${LAUNCHER} -n ${RANKS} ${FEDWARP} run)
if(NOT parallel STREQUAL sequential)
  message(FATAL_ERROR "The digest is ${sequential} alone, and ${parallel} on ${RANKS} ranks. To find the first event "
                      "that differs, give both runs a --trace and compare those with `fedwarp diff`.")
endif()
