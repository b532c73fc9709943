/* A random model on a layer of its own, whose callbacks are now and then exclusive. Every callback reads what the acts
 * have changed, and surveys read every LP, so a callback that runs out of turn changes the outcome. */
#ifndef TESTS_COUNCIL_H
#define TESTS_COUNCIL_H

#include "tests/support/cluster.h"

/* What the first member does, unless an epoch comes first. The result `restores` counts those. */
enum errand { ERRAND_NONE, ERRAND_SAVE, ERRAND_RESTORE, ERRAND_SAVE_AND_RESTORE };

struct council {
    bool all_can_be_saved; /* no LP is pinned */
    enum errand errand;
};

/* The model's shape comes from the seed. Its results count the `acts` and the `epochs`. */
struct trial council_trial(uint32_t seed, const struct council *council);

#endif
