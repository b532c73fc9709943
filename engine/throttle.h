/* How far a rank runs ahead, and how often it exchanges letters. Both follow the share of work that is rolled back. */
#ifndef ENGINE_THROTTLE_H
#define ENGINE_THROTTLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* However small its events, a rank stops running ahead when its journal is this large. */
enum { THROTTLE_JOURNAL_BYTES = 16 << 20 };

struct throttle {
    uint32_t window;       /* events that may be in the journal */
    uint32_t batch;        /* events between exchanges */
    uint32_t round_length; /* events between GVT rounds */
    bool window_is_fixed, batch_is_fixed;
    bool was_held;             /* by the window, in this period */
    uint64_t executed, undone; /* when this period began */
    double began;
};

/* A `window` or `batch` that is not 0 stays fixed. */
void throttle_init(struct throttle *throttle, int64_t window, int64_t batch, bool alone, double now);

/* Call after each GVT round, with this rank's totals and the least window of any rank. */
void throttle_tune(struct throttle *throttle, uint64_t executed, uint64_t undone, uint32_t least_window, double now);

#endif
