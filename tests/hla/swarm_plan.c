/* Where the bees of a swarm go, and whom they reach there. */
#include "tests/hla/swarm.h"

#include <glib.h>
#include <math.h>

/* `centre` and `width` are shares of the space. */
static hla_range range_around(double centre, double width)
{
    uint64_t lower = (uint64_t)(CLAMP(centre - width / 2, 0, 0.999) * (double)SWARM_SPACE);
    return (hla_range){lower, MAX((uint64_t)(CLAMP(centre + width / 2, 0, 1) * (double)SWARM_SPACE), lower + 1)};
}

/* Tiny regions lie on the first few points of each dimension, so that many touch or coincide. */
static hla_range place(GRand *dice, enum shape shape, double centre, double width)
{
    if (shape == TINY) {
        uint64_t lower = (uint64_t)(CLAMP(centre, 0, 1) / width);
        return (hla_range){lower, lower + (uint64_t)g_rand_int_range(dice, 1, 3)};
    }
    if (shape == CLUSTERED)
        return range_around(floor(centre * 3) / 3 + fmod(centre, 1. / 3) * 1e-6, width * 1e-6);
    return range_around(centre,
                        shape == SOME_HUGE && g_rand_int_range(dice, 0, 25) == 0 ? g_rand_double(dice) * 3 : width);
}

/* Most moves are short, and a few go anywhere. A bee has about four others in range. */
void swarm_draw_plan(struct swarm *swarm, struct layout layout, uint32_t seed)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    double width = pow(4.0 / swarm->count, 1.0 / swarm->dimensions) / 2;
    g_assert(swarm->count <= SWARM_LIMIT && swarm->dimensions <= SWARM_DIMENSIONS);
    swarm->plan = g_new0(hla_range, (size_t)swarm->steps * (size_t)swarm->count * SIDES * SWARM_DIMENSIONS);
    for (int bee = 0; bee < swarm->count; bee++) {
        double centre[SWARM_DIMENSIONS] = {layout.is_in_order ? (bee + 0.5) / swarm->count : g_rand_double(dice),
                                           g_rand_double(dice), g_rand_double(dice)};
        for (int step = 0; step < swarm->steps; step++) {
            double reach = !layout.is_in_order && g_rand_int_range(dice, 0, 30) == 0 ? 1 : width / 2;
            for (int i = 0; i < swarm->dimensions; i++)
                centre[i] = fabs(1 - fabs(1 - centre[i] - g_rand_double_range(dice, -reach, reach)));
            for (enum side side = 0; side < SIDES; side++) {
                bool moves = !step || g_rand_double(dice) < layout.moving;
                for (int i = 0; i < swarm->dimensions; i++)
                    swarm_box(swarm, step, bee, side)[i] =
                        moves ? place(dice, layout.shape, centre[i], width) : swarm_box(swarm, step - 1, bee, side)[i];
            }
        }
    }
}

static bool meets(const struct swarm *swarm, int step, int bee, int step_of_federate, int federate)
{
    const hla_range *one = swarm_box(swarm, step, bee, UPDATING);
    for (int kept = federate * swarm->hive; bee / swarm->hive != federate && kept < (federate + 1) * swarm->hive;
         kept++) {
        const hla_range *other = swarm_box(swarm, step_of_federate, kept, SUBSCRIBING);
        int i = 0;
        while (i < swarm->dimensions && one[i].lower < other[i].upper && other[i].lower < one[i].upper)
            i++;
        if (i == swarm->dimensions)
            return true;
    }
    return false;
}

bool swarm_reaches(const struct swarm *swarm, int step, int bee, int federate)
{
    return meets(swarm, step, bee, step, federate);
}

bool swarm_may_have_met(const struct swarm *swarm, int last_step, int bee, int federate)
{
    for (int step = 0; step <= last_step; step++)
        for (int other = MAX(step - 1, 0); other <= MIN(step + 1, last_step); other++)
            if (meets(swarm, step, bee, other, federate))
                return true;
    return false;
}
