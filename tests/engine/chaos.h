/* A random model that uses everything the kernel offers. Each LP's behaviour depends on a hash of all that it has seen,
 * so any event that is lost, repeated, reordered or run on a wrong state changes the outcome. */
#ifndef TESTS_CHAOS_H
#define TESTS_CHAOS_H

#include "tests/support/cluster.h"

/* Only models whose seed is a multiple of this can fail. */
enum { CHAOS_FAILS_EVERY = 5 };

/* The model's shape comes from the seed too. */
struct trial chaos_trial(uint32_t seed);

#endif
