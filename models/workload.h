/* The PHOLD workload. Each LP draws from a counter in its own state, with a generator that the benchmark fixes, so
 * that the number of events and the checksum can be compared with any other engine's. */
#ifndef MODELS_WORKLOAD_H
#define MODELS_WORKLOAD_H

#include <fedwarp/engine.h>
#include <math.h>

struct workload {
    int64_t lps, population;
    double remote, lookahead, mean;
    int64_t state_bytes;
    uint64_t seed;
};

/* For a struct that starts with a workload. */
#define WORKLOAD_OPTIONS                                                                                              \
    {"lps", FW_INTEGER, offsetof(struct workload, lps), "1024", "number of LPs", .min = 1, .max = 4e9},               \
        {"population", FW_INTEGER, offsetof(struct workload, population), "16", "events that each LP starts with",    \
         .max = 1e9},                                                                                                 \
        {"remote", FW_REAL, offsetof(struct workload, remote), "0.25", "chance of a hop to an LP drawn from all",     \
         .max = 1},                                                                                                   \
        {"lookahead", FW_REAL, offsetof(struct workload, lookahead), "0.1", "least delay of a hop", .max = INFINITY}, \
        {"mean",         FW_REAL, offsetof(struct workload, mean), "0.9", "mean of the further, exponential delay",   \
         .max = INFINITY},                                                                                            \
    {                                                                                                                 \
        "state-bytes", FW_BYTES, offsetof(struct workload, state_bytes), "0",                                         \
            "further state, of which an event changes one word", .max = 1e9                                           \
    }

/* `state_bytes` of words follow it. */
struct walker {
    uint64_t counter, handled;
};

struct hop {
    fw_id to;
    double delay;
};

/* Fills in the seed, and fails the set-up for a workload that could not end. */
void workload_prepare(fw_setup *setup, struct workload *workload);
size_t workload_word_bytes(const struct workload *workload);
void walker_report(fw_lp *lp, const struct walker *walker);

static inline uint64_t scramble(uint64_t *counter)
{
    uint64_t value = *counter += 0xa0761d6478bd642f;
    __uint128_t wide = (__uint128_t)value * (value ^ 0xe7037ed1a0b428db);
    return (uint64_t)wide ^ (uint64_t)(wide >> 64);
}

static inline void walker_start(struct walker *walker, const struct workload *workload, uint32_t index)
{
    uint64_t origin = (index + (workload->seed << 32) + (workload->seed >> 32)) * 0x9e3779b97f4a7c15;
    walker->counter = scramble(&origin);
}

static inline double walker_draw(struct walker *walker)
{
    return 0x1p-53 * (double)(int64_t)(scramble(&walker->counter) >> 11);
}

static inline double walker_delay(struct walker *walker, const struct workload *workload)
{
    return workload->lookahead - workload->mean * log(1 - walker_draw(walker));
}

static inline struct hop walker_hop(struct walker *walker, const struct workload *workload, uint32_t self)
{
    bool leaves = walker_draw(walker) < workload->remote;
    fw_id to = leaves ? (fw_id)(walker_draw(walker) * (double)workload->lps) : self;
    double delay = walker_delay(walker, workload);
    if (workload->state_bytes) {
        int64_t word_count = workload->state_bytes / 8;
        ((uint64_t *)(walker + 1))[(int64_t)(walker_draw(walker) * (double)word_count)]++;
    }
    walker->handled++;
    return (struct hop){to, delay};
}

#endif
