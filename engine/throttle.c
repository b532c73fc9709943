#include "engine/throttle.h"

#include <glib.h>
#include <stdlib.h>

static double P(const char *n, double d)
{
    const char *v = getenv(n);
    return v ? atof(v) : d;
}
static double LEAST_WINDOW, FIRST_WINDOW, LARGEST_WINDOW, LEAST_BATCH, LARGEST_BATCH, LONGEST_ROUND, SHORTEST_PERIOD,
    much_waste, little_waste, BDIV, RDIV;
static const double longest_batch_seconds = 50e-6;

void throttle_init(struct throttle *throttle, int64_t window, int64_t batch, bool alone, double now)
{
    LEAST_WINDOW = P("T_LW", 64);
    FIRST_WINDOW = P("T_FW", 1024);
    LARGEST_WINDOW = P("T_MW", 1 << 17);
    LEAST_BATCH = P("T_LB", 8);
    LARGEST_BATCH = P("T_MB", 256);
    LONGEST_ROUND = P("T_R", 1024);
    SHORTEST_PERIOD = P("T_P", 512);
    much_waste = P("T_HI", 0.1);
    little_waste = P("T_LO", 0.03);
    BDIV = P("T_BD", 8);
    RDIV = P("T_RD", 4);
    *throttle = (struct throttle){.window = (uint32_t)(window  ? window
                                                       : alone ? LARGEST_WINDOW
                                                               : FIRST_WINDOW),
                                  .batch = (uint32_t)(batch ? batch : LEAST_BATCH),
                                  .window_is_fixed = window != 0,
                                  .batch_is_fixed = batch != 0,
                                  .began = now};
}

void throttle_tune(struct throttle *throttle, uint64_t executed, uint64_t undone, uint32_t least_window, double now)
{
    throttle->round_length = MIN(least_window / RDIV, LONGEST_ROUND);
    double events = (double)(executed - throttle->executed);
    if (events < SHORTEST_PERIOD)
        return;
    double waste = (double)(undone - throttle->undone) / events;
    if (!throttle->window_is_fixed && waste > much_waste)
        throttle->window = MAX(throttle->window * 0.75, LEAST_WINDOW);
    else if (!throttle->window_is_fixed && waste < little_waste && throttle->was_held)
        throttle->window = MIN(throttle->window * 1.25, LARGEST_WINDOW);
    if (!throttle->batch_is_fixed) {
        double timely = longest_batch_seconds * events / (now - throttle->began);
        throttle->batch = MAX(1, MIN(timely, CLAMP(least_window / BDIV, LEAST_BATCH, LARGEST_BATCH)));
    }
    throttle->executed = executed;
    throttle->undone = undone;
    throttle->began = now;
    throttle->was_held = false;
}
