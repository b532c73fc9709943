#include "rollback/snapshot.h"

#include <math.h>

size_t spans_size(const struct span *spans, unsigned count)
{
    size_t size = 0;
    for (unsigned i = 0; i < count; i++)
        size += spans[i].size;
    return size;
}

size_t snapshot_size(const struct span *spans, unsigned count)
{
    return sizeof(struct snapshot) + count * sizeof *spans + spans_size(spans, count);
}

struct snapshot *snapshot_take(void *memory, const struct span *spans, unsigned count)
{
    struct snapshot *snapshot = memory;
    snapshot->count = count;
    char *bytes = mempcpy(snapshot->spans, spans, count * sizeof *spans);
    for (unsigned i = 0; i < count; i++)
        bytes = mempcpy(bytes, spans[i].start, spans[i].size);
    return snapshot;
}

void snapshot_restore(const struct snapshot *snapshot)
{
    const char *bytes = snapshot_bytes(snapshot);
    for (size_t i = 0; i < snapshot->count; bytes += snapshot->spans[i++].size)
        memcpy(snapshot->spans[i].start, bytes, snapshot->spans[i].size);
}

/* What a snapshot costs beyond its bytes, and what remembering an event for replay does, as that many bytes copied. */
enum { SNAPSHOT_OVERHEAD = 1024, REMEMBERING_OVERHEAD = 256 };

static const double weight_of_new = 0.1;
static const double remembered_events = 1e6; /* so that the rate of rollbacks can change */

/* Guesses, which the first few measurements replace. */
void saving_costs_init(struct saving_costs *costs)
{
    *costs = (struct saving_costs){.byte_seconds = 1e-10, .event_seconds = 1e-7, .events = 1000, .rollbacks = 1};
}

/* A rank can lose the processor in the middle of a measurement, so one of them can at most double an estimate. */
static void blend(double *estimate, double measured)
{
    *estimate += weight_of_new * (MIN(measured, *estimate / weight_of_new) - *estimate);
}

void saving_costs_add_copy(struct saving_costs *costs, size_t bytes, double seconds)
{
    blend(&costs->byte_seconds, seconds / (double)(bytes + SNAPSHOT_OVERHEAD));
}

void saving_costs_add_replay(struct saving_costs *costs, size_t events, double seconds)
{
    if (events)
        blend(&costs->event_seconds, seconds / (double)events);
}

double saving_costs_of_copy(const struct saving_costs *costs, size_t bytes)
{
    return costs->byte_seconds * (double)(bytes + SNAPSHOT_OVERHEAD);
}

/* With a snapshot every n events, an event costs snapshot / n + chance * (snapshot + event * n / 2), where chance is
 * that of a rollback. The first and the last part are equal at the best n. */
struct saving_choice saving_choose(struct saving_costs *costs, size_t copy_bytes, size_t snapshot_bytes)
{
    if (costs->events > remembered_events) {
        costs->events /= 2;
        costs->rollbacks = (costs->rollbacks + 1) / 2;
    }
    double chance = costs->rollbacks / costs->events;
    double snapshot = (double)(snapshot_bytes + SNAPSHOT_OVERHEAD);
    double event = costs->event_seconds / costs->byte_seconds;
    double both_parts = sqrt(2 * snapshot * chance * event);
    double cost = REMEMBERING_OVERHEAD + chance * snapshot + both_parts, copying = (double)copy_bytes * (1 + chance);
    if (cost >= copying)
        return (struct saving_choice){1, copying * costs->byte_seconds};
    return (struct saving_choice){MAX(2 * snapshot / both_parts, 1), cost * costs->byte_seconds};
}
