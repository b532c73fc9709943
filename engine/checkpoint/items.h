/* One LP as a series of items, with nothing in them that depends on its rank. An item is a word with its tag and the
 * size of the rest, a fixed part, and perhaps more bytes. None of these layouts may change within a format.
 *
 * The deliveries of multicasts are not among them. A multicast goes with its sender and a membership with its member,
 * and the two find each other again as they do for an LP that has just joined. */
#ifndef ENGINE_CHECKPOINT_ITEMS_H
#define ENGINE_CHECKPOINT_ITEMS_H

#include "engine/checkpoint/frames.h"
#include "engine/rank.h"

enum item_tag {
    ITEM_END,        /* of a run of LPs */
    ITEM_LP,         /* comes first; then the layer's state */
    ITEM_STATE,      /* just the model's state */
    ITEM_EXTENT,     /* then its used bytes */
    ITEM_EVENT,      /* then its data */
    ITEM_MEMBERSHIP, /* then the ranges of its box */
    ITEM_MULTICAST,  /* then the ranges of its boxes, and its data */

    /* Only when LPs move: */
    ITEM_RESIDENT, /* the id of an LP that stays, in place of ITEM_LP */
    ITEM_CELLS,    /* of the results' tables; for no one LP */
};
enum { ITEM_TAG_BITS = 8 };

struct lp_item {
    uint64_t id;
    struct position last;
    uint64_t serial, draws, digest;
};

struct extent_item {
    uint32_t is_logged, level;
};

struct event_item {
    struct position at;
    uint32_t kind;
    uint16_t is_hold, is_failure;
};

struct membership_item {
    struct position joined;
    uint64_t group, key;
    uint32_t is_early, dimensions;
};

struct multicast_item {
    struct position due, withdrawn;
    uint64_t group;
    int64_t first_time;
    uint32_t first_step, kind;
    uint32_t boxes;
    uint16_t dimensions, is_move;
};

/* ---- pack.c. Nothing may be speculative, under way, or cancelled and still pending. ---- */

struct belongings;

void pack_lp(struct frames *frames, struct rank *rank, const struct belongings *belongings, struct lp *lp);
/* Just its memberships and multicasts. */
void pack_resident(struct frames *frames, struct rank *rank, const struct belongings *belongings, struct lp *lp);

/* Takes the cells of those LPs out of the rank's results. */
void pack_table_cells(struct frames *frames, struct rank *rank, const fw_id *ids, size_t count);
void pack_end(struct frames *frames);

/* ---- unpack.c ---- */

enum unpacking { UNPACK_NOTHING, UNPACK_ALL_BUT_DIGESTS, UNPACK_ALL };

/* Reads up to the next end, and puts in place the LPs that are this rank's, which must have no events or memberships.
 * Returns how many those were. */
uint32_t unpack_lps(struct frames *frames, struct rank *rank, enum unpacking how);

/* All ranks call this when they have unpacked. It lets multicasts find their members. */
void unpack_finish(struct rank *rank);

#endif
