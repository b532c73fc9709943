/* What a centre knows of each aircraft. */
#ifndef AIRSPACE_TRACKS_H
#define AIRSPACE_TRACKS_H

#include <fedwarp/hla.h>
#include <string.h>

enum control { FOREIGN, ASKED_FOR, CONTROLLED };

struct track {
    hla_instance instance;
    float east, north, east_speed, north_speed;
    uint32_t entity;
    uint8_t control;
    bool is_identified, is_lost;
};

/* In order of instance. */
struct tracks {
    struct track *items;
    size_t count, capacity;
};

/* Where the instance's track is, or would go. */
static inline struct track *tracks_find(const struct tracks *tracks, hla_instance instance)
{
    size_t low = 0;
    for (size_t high = tracks->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (tracks->items[middle].instance < instance)
            low = middle + 1;
        else
            high = middle;
    }
    return &tracks->items[low];
}

static inline void tracks_add(fw_lp *lp, struct tracks *tracks, hla_instance instance)
{
    if (tracks->count == tracks->capacity) {
        tracks->capacity = 2 * tracks->capacity + 16;
        tracks->items = fw_realloc(lp, tracks->items, tracks->capacity * sizeof *tracks->items);
    }
    struct track *track = tracks_find(tracks, instance);
    memmove(track + 1, track, (size_t)(&tracks->items[tracks->count++] - track) * sizeof *track);
    *track = (struct track){.instance = instance};
}

static inline void tracks_remove(struct tracks *tracks, struct track *track)
{
    memmove(track, track + 1, (size_t)(&tracks->items[--tracks->count] - track) * sizeof *track);
}

#endif
