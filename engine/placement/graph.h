/* The graph of which LPs send to which: recorded by a run, read from a file or declared, and divided among the ranks.
 */
#ifndef ENGINE_PLACEMENT_GRAPH_H
#define ENGINE_PLACEMENT_GRAPH_H

#include <fedwarp/run.h>
#include <glib.h>

struct rank;

/* It is work for its receiver, and traffic unless that is its sender. */
struct link {
    fw_id from, to;
    double weight;
};

/* ---- graph.c ---- */

static inline bool graph_is_wanted(const fw_settings *settings)
{
    return settings->placement == FW_PLACE_BY_GRAPH ||
           (settings->placement == FW_PLACE_AUTOMATICALLY && settings->graph_file);
}

/* All ranks call this. Returns each LP's rank, which lasts for the run; NULL on one rank, or if the set-up has failed.
 */
const uint32_t *graph_divide(fw_setup *setup);

/* ---- graph_file.c. Adds to the links, or fails the set-up. ---- */

void graph_read(fw_setup *setup, const char *path, GArray *links);

/* ---- partition.c. Takes the links for scratch space. Returns NULL, or why it could not. ---- */

char *partition(GArray *links, fw_id lp_count, uint32_t part_count, uint32_t *parts);

/* ---- recording.c ---- */

bool recording_open(struct rank *rank, char **error);

/* For the event that has just run, and once that commits. */
void recording_note_event(struct rank *rank);
void recording_count(struct rank *rank, fw_id from, fw_id to);

/* All ranks call this when the run is over. */
void recording_write(struct rank *rank);

#endif
