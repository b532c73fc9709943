pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

fedwarp_layer(engine
  SOURCES cancel.c collective.c commit.c execute.c group.c inbox.c interest.c layer.c mail.c memory.c multicast.c options.c
          output.c placement.c plugin.c pool.c queue.c random.c random_counts.c random_empirical.c random_real.c report.c results.c round.c run.c saving.c
          scheduler.c send.c
          setup.c sort.c stall.c throttle.c time.c transport_mpi.c transport_solo.c undo.c
          exact.c input.c results_collect.c results_report.c series.c sparse.c tally.c
  USES rollback/ gvt/ fedwarp/engine.h fedwarp/lp.h fedwarp/options.h fedwarp/plugin.h fedwarp/random.h
       fedwarp/input.h fedwarp/results.h fedwarp/run.h
  LIBRARIES MPI::MPI_C PkgConfig::MPFR ${CMAKE_DL_LIBS})
target_include_directories(engine SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR} ${RANDOM123_INCLUDE_DIR})
target_compile_definitions(engine PRIVATE FEDWARP_VERSION="${PROJECT_VERSION}")
