#include "engine/outside/outside.h"
#include "engine/rank.h"
#include "engine/setup.h"

#include <math.h>

void layer_open_door(fw_setup *setup, const struct door *door)
{
    setup->outside = g_new(struct outside, 1);
    *setup->outside = (struct outside){*door, setup->sets.count - 1, .horizon = INT64_MAX};
    setup->sets.items[setup->outside->set].is_on_first_rank = true;
    fw_setup_keep(setup, setup->outside, g_free);
}

bool layer_will_be_extended(const fw_setup *setup)
{
    return setup->settings->extend;
}

void *layer_first_context(const fw_setup *setup)
{
    for (uint32_t i = 0; i < setup->sets.count; i++)
        if (setup->sets.items[i].layer)
            return setup->sets.items[i].layer_context;
    return NULL;
}

void layer_keep_present(fw_lp *lp)
{
    struct rank *rank = rank_of(lp);
    rank->outside->horizon = lp->now.integer + (lp->now.integer < INT64_MAX);
    rank->horizon = MIN(rank->horizon, rank->outside->horizon);
}

void layer_change_time_type(fw_lp *lp, fw_time_type type)
{
    struct rank *rank = rank_of(lp);
    rank->view.time_type = rank->setup->time_type = type;
    rank->latest_time = type == FW_INT64 ? INT64_MAX : fw_real(INFINITY).integer;
}
