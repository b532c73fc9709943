/* Counting the committed events between LPs. The counts are written like any output, as the last of the streams. */
#include "engine/placement/graph.h"
#include "engine/rank.h"
#include "engine/setup.h"

#include <inttypes.h>

static enum stream stream_of(const struct rank *rank)
{
    return STREAMS + rank->setup->outputs.count;
}

bool recording_open(struct rank *rank, char **error)
{
    const char *path = rank->settings->recorded_graph_file;
    rank->afterwards |= path ? AFTERWARDS_RECORD : 0;
    g_clear_pointer(&rank->output.marks,
                    g_variant_unref); /* the others are open, and this one never goes on from before */
    return !path || output_open(rank, stream_of(rank), path, "sender\treceiver\tevents\n", error);
}

void recording_count(struct rank *rank, fw_id from, fw_id to)
{
    table_edit(&rank->links, NULL, (struct key){.id = tie_of(to, from), .kind = 1})->words[0]++;
}

void recording_note_event(struct rank *rank)
{
    struct link_entry *entry = rank_log(rank, ENTRY_LINK, sizeof *entry);
    fw_id from = position_sender(&rank->event->at);
    if (entry) {
        entry->from = from;
        entry->to = rank->lp->id;
    } else {
        recording_count(rank, from, rank->lp->id);
    }
}

void recording_write(struct rank *rank)
{
    if (!rank->settings->recorded_graph_file)
        return;
    output_discard(rank);
    for (const struct row *row = NULL; (row = table_next(&rank->links, row));) {
        char line[64];
        int size = g_snprintf(line, sizeof line, "%u\t%u\t%" PRIu64 "\n", (fw_id)row->key.id,
                              (fw_id)(row->key.id >> 32), row->words[0]);
        output_add_in_order(rank, stream_of(rank), row->key.id, line, (size_t)size);
    }
    table_clear(&rank->links, NULL);
    output_release(rank, &POSITION_NEVER);
    output_write(rank);
}
