#include "engine/trace.h"

#include "engine/execute.h"

#include <inttypes.h>

bool trace_open(struct rank *rank, char **error)
{
    rank->afterwards = rank->settings->trace_file ? AFTERWARDS_TRACE : 0;
    return !rank->settings->trace_file ||
           output_open(rank, STREAM_TRACE, rank->settings->trace_file, FW_TRACE_FORMAT FW_TRACE_COLUMNS, error);
}

void trace_event(struct rank *rank)
{
    const struct lp_core *core = &rank->lp->core;
    fw_event event = event_view(rank->event, NULL, NULL);
    uint32_t step = position_step(&core->last);
    char line[256];
    int size = g_snprintf(
        line, sizeof line, "%s\t%d\t%u\t%u\t%" PRIu64 "\t%u\t%u\t%zu\t%" PRIu64 "\t%" PRIu64 "\t%016" PRIx64 "\n",
        fw_time_to_text(rank->view.time_type, rank->view.now).text, step >= STEP_LATE, step & STEP_LAST_DEPTH,
        event.sender, event.number, rank->lp->id, event.kind, event.size, core->serial / 2, core->draws, core->digest);
    output_add(rank, STREAM_TRACE, line, (size_t)size);
}
