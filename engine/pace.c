#include "engine/outside/outside.h"
#include "engine/rank.h"

/* Signals and checkpoints wait for a rest to end. */
static const double longest_rest_seconds = 0.05;

void pace_begin(struct rank *rank, int64_t time)
{
    rank->pace = (struct pace){rank->settings->real_time, rank_seconds(rank), time};
}

static double units_passed(const struct rank *rank)
{
    return (rank_seconds(rank) - rank->pace.origin_seconds) * rank->pace.scale;
}

int64_t pace_horizon(const struct rank *rank)
{
    if (rank->pace.scale == 0)
        return INT64_MAX;
    int64_t origin = rank->pace.origin_time;
    double passed = units_passed(rank);
    if (rank->view.time_type == FW_FLOAT64)
        return fw_real(fw_integer(origin).real + passed).integer + 1;
    return passed + 1 < (double)(INT64_MAX - origin) ? origin + (int64_t)passed + 1 : INT64_MAX;
}

bool pace_is_early(const struct rank *rank)
{
    return rank->end != INT64_MAX && pace_horizon(rank) <= rank->end;
}

void pace_rest(struct rank *rank)
{
    struct pace *pace = &rank->pace;
    pace->still_rounds = rank->gvt.quiet && position_equal(&pace->gvt, &rank->gvt.value) ? pace->still_rounds + 1 : 0;
    pace->gvt = rank->gvt.value;
    fw_time next = fw_integer(MIN(pace->gvt.time, rank->end)), origin = fw_integer(pace->origin_time);
    if (pace->still_rounds < ROUNDS_TO_WRITE || next.integer == INT64_MAX)
        return;
    double units =
        rank->view.time_type == FW_FLOAT64 ? next.real - origin.real : (double)(next.integer - origin.integer);
    double seconds = (units - units_passed(rank)) / pace->scale;
    if (seconds <= 0)
        return;
    if (rank->outside)
        outside_sleep(rank, MIN(seconds, longest_rest_seconds));
    else
        rank->transport->sleep(rank->transport, MIN(seconds, longest_rest_seconds));
}
