/* Arithmetic on times of either type. Valid times compare as integers, and adding 1 to that gives the next time. */
#ifndef HLA_CLOCK_H
#define HLA_CLOCK_H

#include "hla/federate.h"

#include <math.h>

static inline fw_time final_time(const fw_lp *lp)
{
    return lp->time_type == FW_INT64 ? fw_integer(INT64_MAX) : fw_real(INFINITY);
}

/* Makes -0.0 plain 0, and returns false for a time that is negative or not a number. */
static inline bool time_is_valid(const fw_lp *lp, fw_time *time)
{
    if (lp->time_type == FW_FLOAT64)
        time->real += 0.0;
    return time->integer >= 0 && time->integer <= final_time(lp).integer;
}

static inline fw_time time_add(const fw_lp *lp, fw_time a, fw_time b)
{
    if (lp->time_type == FW_FLOAT64)
        return fw_real(a.real + b.real);
    return a.integer > INT64_MAX - b.integer ? final_time(lp) : fw_integer(a.integer + b.integer);
}

/* 0 if `b` is the later. */
static inline fw_time time_subtract(const fw_lp *lp, fw_time a, fw_time b)
{
    if (a.integer <= b.integer)
        return fw_integer(0);
    return lp->time_type == FW_FLOAT64 ? fw_real(a.real - b.real) : fw_integer(a.integer - b.integer);
}

static inline fw_time time_next(const fw_lp *lp, fw_time time)
{
    return fw_integer(time.integer + (time.integer < final_time(lp).integer));
}

static inline fw_time time_max(fw_time a, fw_time b)
{
    return a.integer > b.integer ? a : b;
}

/* The earliest timestamp that is in no constrained federate's past. */
static inline fw_time earliest_open_time(const fw_lp *lp)
{
    return layer_has_reached(lp, lp->now, MOMENT_LATE) ? time_next(lp, lp->now) : lp->now;
}

/* The time that a regulating federate's lookahead counts from. */
static inline fw_time promised_time(const struct federate *federate)
{
    return federate->request ? federate->requested : federate->time;
}

/* The earliest timestamp that a regulating federate may send. */
static inline fw_time earliest_send(const fw_lp *lp)
{
    const struct federate *federate = federate_of(lp);
    fw_time base = promised_time(federate), bound = time_add(lp, base, federate->lookahead);
    if (bound.integer == base.integer) {
        bool closing = federate->request && !(federate->request & REQUEST_AVAILABLE);
        if (closing || (federate->closed && base.integer == federate->time.integer))
            bound = time_next(lp, base);
    }
    /* The hold keeps the present from passing the bound, except by rounding while a lookahead shrinks. */
    return bound.integer > lp->now.integer ? bound : earliest_open_time(lp);
}

#endif
