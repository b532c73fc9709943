pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr)
pkg_check_modules(LIBELF REQUIRED IMPORTED_TARGET libelf)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

fedwarp_layer(engine
  SOURCES
    balance/cuts.c
    balance/move.c
    balance/policy.c
    balance/review.c
    budget.c
    cancel.c
    check.c
    checkpoint/anchors.c
    checkpoint/belongings.c
    checkpoint/checkpoint.c
    checkpoint/facts.c
    checkpoint/frames.c
    checkpoint/image_read.c
    checkpoint/image_write.c
    checkpoint/objects.c
    checkpoint/pack.c
    checkpoint/resume.c
    checkpoint/saves.c
    checkpoint/unpack.c
    clear.c
    collective.c
    commit.c
    execute.c
    group.c
    guard/allocation.c
    guard/cxx.c
    guard/guard.c
    guard/plugins.c
    guard/redirections.c
    guard/refusals.c
    heaps.c
    history.c
    inbox.c
    input.c
    interest.c
    layer.c
    mail.c
    meeting/acts.c
    meeting/epoch.c
    meeting/meeting.c
    mpi/batches.c
    mpi/node.c
    mpi/transport.c
    multicast.c
    node_memory.c
    options.c
    output/ordering.c
    output/output.c
    output/sink.c
    output/streams.c
    pace.c
    pause.c
    phases.c
    phase_callbacks.c
    plugin.c
    pool.c
    profile.c
    queue.c
    random/counts.c
    random/empirical.c
    random/random.c
    random/real.c
    relay.c
    report.c
    restore.c
    results/collect.c
    results/exact.c
    results/report.c
    results/results.c
    results/series.c
    results/sparse.c
    results/tally.c
    round.c
    run.c
    saving.c
    scheduler.c
    send.c
    setup.c
    shared_data.c
    sort.c
    stall.c
    throttle.c
    time.c
    timesheet.c
    trace.c
    transport_solo.c
    undo.c
    withdrawal.c
  USES rollback/ gvt/ ddm/ fedwarp/engine.h fedwarp/lp.h fedwarp/options.h fedwarp/plugin.h fedwarp/random.h
       fedwarp/input.h fedwarp/results.h fedwarp/run.h
  LIBRARIES MPI::MPI_C PkgConfig::LIBELF PkgConfig::MPFR ${CMAKE_DL_LIBS})
target_include_directories(engine SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR} ${RANDOM123_INCLUDE_DIR})
target_compile_definitions(engine PRIVATE FEDWARP_VERSION="${PROJECT_VERSION}")
add_subdirectory(outside)
add_subdirectory(placement)
add_subdirectory(regions)
