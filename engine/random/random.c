/* Philox is counter-based: a draw is a function of the seed, the LP and the number of draws so far. So a stream is one
 * word of state, and rolls back with the LP. */
#include "engine/random/random.h"

#include "engine/rank.h"

#include <Random123/philox.h>
#include <math.h>

uint64_t fw_random_bits(fw_lp *lp)
{
    struct rank *rank = rank_of(lp);
    philox2x64_ctr_t counter = {{rank->lp->core.draws++, lp->id}};
    return philox2x64(counter, (philox2x64_key_t){{rank->seed}}).v[0];
}

double fw_random_uniform(fw_lp *lp, double low, double high)
{
    if (!(low <= high && isfinite(high - low)))
        fw_fail(lp, "fw_random_uniform needs low <= high, both finite, not %g and %g", low, high);
    double value = low + (high - low) * random_unit(lp);
    return value < high ? value : nextafter(high, low);
}

/* Multiplies instead of dividing, and rejects the few products that would make some values likelier. */
int64_t fw_random_integer(fw_lp *lp, int64_t low, int64_t high)
{
    if (low > high)
        fw_fail(lp, "fw_random_integer needs low <= high, not %" G_GINT64_FORMAT " and %" G_GINT64_FORMAT, low, high);
    uint64_t range = (uint64_t)high - (uint64_t)low + 1;
    if (range == 0)
        return (int64_t)fw_random_bits(lp);
    __uint128_t product;
    do
        product = (__uint128_t)fw_random_bits(lp) * range;
    while ((uint64_t)product < range && (uint64_t)product < -range % range);
    return (int64_t)((uint64_t)low + (uint64_t)(product >> 64));
}
