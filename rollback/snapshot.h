/* A copy of some spans of memory, which can be put back any number of times. */
#ifndef ROLLBACK_SNAPSHOT_H
#define ROLLBACK_SNAPSHOT_H

#include "rollback/heap.h"

struct snapshot {
    size_t count;
    struct span spans[];
};

static inline const char *snapshot_bytes(const struct snapshot *snapshot)
{
    return (const char *)&snapshot->spans[snapshot->count];
}

/* `memory` has snapshot_size bytes, and becomes the snapshot. */
size_t snapshot_size(const struct span *spans, unsigned count);
struct snapshot *snapshot_take(void *memory, const struct span *spans, unsigned count);
void snapshot_restore(const struct snapshot *snapshot);

size_t spans_size(const struct span *spans, unsigned count);

/* What saving and replaying have been seen to cost, for LPs of one kind. */
struct saving_costs {
    double byte_seconds;  /* to copy one byte */
    double event_seconds; /* to replay one event */
    double events, rollbacks;
};

void saving_costs_init(struct saving_costs *costs);
void saving_costs_add_copy(struct saving_costs *costs, size_t bytes, double seconds);
void saving_costs_add_replay(struct saving_costs *costs, size_t events, double seconds);
double saving_costs_of_copy(const struct saving_costs *costs, size_t bytes);

struct saving_choice {
    double interval; /* events between snapshots, or 1 for a copy for each */
    double seconds;  /* that it adds to each event */
};

/* The cheaper of copying `copy_bytes` for each event, and snapshots of `snapshot_bytes` with replay. */
struct saving_choice saving_choose(struct saving_costs *costs, size_t copy_bytes, size_t snapshot_bytes);

#endif
