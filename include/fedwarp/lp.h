/* Time, and the LP that a callback runs for. Part of <fedwarp/engine.h>. */
#ifndef FEDWARP_LP_H
#define FEDWARP_LP_H

#include <fedwarp/api.h>

/* ---- Time ---- */

typedef enum fw_time_type { FW_FLOAT64, FW_INT64 } fw_time_type;

/* A whole run uses one member: `real` if its time type is FW_FLOAT64, `integer` if it is FW_INT64. Time starts at 0. */
typedef union fw_time {
    double real;
    int64_t integer;
} fw_time;

static inline fw_time fw_real(double value)
{
    fw_time time;
    time.real = value;
    return time;
}

static inline fw_time fw_integer(int64_t value)
{
    fw_time time;
    time.integer = value;
    return time;
}

/* The shortest text that reads back as the same time. */
typedef struct fw_time_text {
    char text[32];
} fw_time_text;
FW_API fw_time_text fw_time_to_text(fw_time_type type, fw_time time);

/* ---- LPs ---- */

typedef uint32_t fw_id;

/* The LP that a callback runs for. Read it; do not change it or keep it. */
typedef struct fw_lp {
    void *state;            /* `state_size` bytes, zero at first */
    const void *parameters; /* as given to fw_add_lps */
    fw_time now;
    fw_id id;       /* among all LPs, from 0 in the order added */
    uint32_t index; /* within its set */
    fw_time_type time_type;
} fw_lp;

/* `lp->now + delay`, in either time type. In an int64 run a delay that is not whole gives a time that is refused. */
static inline fw_time fw_after(const fw_lp *lp, double delay)
{
    if (lp->time_type == FW_FLOAT64)
        return fw_real(lp->now.real + delay);
    int64_t sum = -1;
    bool whole = delay > -0x1p63 && delay < 0x1p63 && (double)(int64_t)delay == delay;
    return fw_integer(whole && !__builtin_add_overflow(lp->now.integer, (int64_t)delay, &sum) ? sum : -1);
}

#endif
