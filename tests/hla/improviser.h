/* Federations whose actors make random calls, legal and not. They print each call with its answer, and each callback,
 * after their letter and the present:
 *
 *     A 4 grant 4
 *     A 4 > send Ping p #17 @3 = InvalidLogicalTime
 */
#ifndef TESTS_HLA_IMPROVISER_H
#define TESTS_HLA_IMPROVISER_H

#include "tests/hla/actor.h"

#define IMPROVISED_END 40
enum { MOST_ACTORS = 8, MOST_CALLS = 120 };

/* Every tag is below this. */
enum { TAG_LIMIT = MOST_ACTORS * (MOST_CALLS + 2) };

/* Fills in `*company`, which must outlast the trial. */
struct trial improvised_trial(uint32_t seed, struct company *company);

#endif
