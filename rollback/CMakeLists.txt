# The shared one would bring the C++ library into every run, for two functions that are written in assembly.
find_library(BOOST_CONTEXT_LIBRARY NAMES libboost_context.a boost_context REQUIRED)

fedwarp_layer(rollback
  SOURCES address_plan.c changes.c fiber.c heap.c journal.c snapshot.c stack.c steering.c table.c
  LIBRARIES ${BOOST_CONTEXT_LIBRARY})
