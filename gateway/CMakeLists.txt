pkg_check_modules(LIBEVENT REQUIRED IMPORTED_TARGET libevent_core>=2.1)
pkg_check_modules(OPENSSL REQUIRED IMPORTED_TARGET openssl>=1.1.1)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)
find_library(NANOPB_LIBRARY protobuf-nanopb REQUIRED)
find_path(NANOPB_INCLUDE_DIR pb_decode.h PATH_SUFFIXES nanopb REQUIRED)

fedwarp_layer(gateway
  SOURCES access.c backlog.c callbacks.c calls.c decode.c encode.c frames.c gateway.c link.c modules.c requests.c
          seating.c session.c
  USES fedwarp/gateway.h fedwarp/hla
  LIBRARIES MPI::MPI_C PkgConfig::LIBEVENT PkgConfig::LIBZIP PkgConfig::OPENSSL ${NANOPB_LIBRARY})
target_include_directories(gateway SYSTEM PUBLIC ${NANOPB_INCLUDE_DIR})
