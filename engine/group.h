/* Multicast groups.
 *
 * A multicast goes once to each rank that listens to its group. There it is delivered to every member, and kept until
 * GVT passes it, so that an LP which joins late in wall time still gets it. Each act of joining makes a new member.
 * A delivery names its member, and takes effect only if that member is active when its turn comes: so membership rolls
 * back without any search of the pending set. Members and multicasts may have boxes: see regions/atlas.h. */
#ifndef ENGINE_GROUP_H
#define ENGINE_GROUP_H

#include "engine/event.h"
#include "engine/regions/footprint.h"
#include "rollback/table.h"

#include <fedwarp/engine.h>

struct rank;

/* The bytes of a multicast's payload, on a rank and on the network. */
struct multicast {
    struct position due;
    /* Deliveries from here on are void. This is the one way to cancel a multicast: a retraction sets it to its own
     * position, and an anti-message to POSITION_START. */
    struct position withdrawn;
    fw_group group;
    int64_t first_time; /* with first_step, the earliest that an early member can get it */
    uint32_t first_step;
    uint16_t kind;
    uint8_t has_footprint : 1, level : 7; /* of the relay that this copy is for, or 0 */
    union {
        struct {
            bool sent_here : 1, indexed : 1;
        };
        uint8_t marks; /* both, to clear without reading what has just been copied */
    };
    _Alignas(8) char data[];
};

enum role { ROLE_SENDER, ROLE_LISTENER, ROLES };

struct kept {
    int64_t until; /* the due time, which spares a look at the payload */
    struct payload *payload;
};

/* What each multicast needs comes first, in one cache line. */
struct group {
    _Alignas(CACHE_LINE_BYTES) VECTOR(uint32_t) members; /* without boxes, until their leaving commits */
    VECTOR(struct kept) kept;
    VECTOR(int) listeners;            /* that this rank sends to: see relay.h */
    uint32_t prune_at;                /* how long `kept` may grow before its fossils are dropped */
    uint32_t withdrawals : 31;        /* since `kept` was last searched for withdrawn multicasts */
    uint32_t is_known_sender : 1;     /* GVT has passed the announcement of that role */
    struct atlas *atlas;              /* NULL until it has a box */
    struct position announced[ROLES]; /* the earliest stamp that this rank has told the home of */
    fw_group id;
    uint64_t scanned;              /* of `kept`, for withdrawals, since its fossils were last dropped */
    uint8_t level;                 /* 0 unless this is a relay */
    bool shuns_relays;             /* it had boxes when it began to listen, and only a sender can be told of holes */
    uint32_t number;               /* its place among the rank's groups */
    VECTOR(int) registered[ROLES]; /* at the group's home: the ranks in each role */
};

/* What a delivery checks comes first. */
struct member {
    uint32_t generation; /* changes when the member ends for good */
    uint32_t place : 30; /* in the group's list, or its handle in the atlas */
    uint32_t active : 1, early : 1;
    uint32_t slot;
    uint32_t next; /* in its chain, plus 1 */
    struct position joined;
    struct group *group;
    uint64_t key; /* 0 unless it has a box */
};

/* All that most deliveries need of a member. Those of very many members still fit a cache. */
struct address {
    uint32_t slot;
    uint32_t generation;
};

#define EARLY_SLOT UINT32_MAX /* stands for that of an early member, which needs the rest */

enum { TRAY_MULTICASTS = DDM_MANY };

/* See regions/tray.h. */
struct tray {
    uint32_t count;
    struct group *group;
    struct payload *payloads[TRAY_MULTICASTS];
};

struct groups {
    struct table by_id;
    uint32_t *chains,
        chain_count;            /* of the active members, by a hash of group, LP and key: the first of each, plus 1 */
    struct table acquaintances; /* the ranks that are in some group's lists */
    struct table index;         /* some of the kept multicasts, by group, sender and serial */
    struct pool pool;
    VECTOR(struct group *) all;
    VECTOR(struct member) members;
    VECTOR(struct address) addresses; /* by member */
    struct position last_join;        /* no member has joined later */
    VECTOR(uint32_t) unused_members;
    struct position uncounted_interest; /* the earliest announcement that the last round did not know of */
    bool announced_since_vote;
    uint32_t next_to_tidy;
    struct payload *draft;
    struct tray tray;
};

static inline struct multicast *multicast_in(struct payload *payload)
{
    return (struct multicast *)payload->bytes;
}

/* NULL if the multicast has no boxes. */
static inline struct footprint *footprint_in(struct payload *payload)
{
    return multicast_in(payload)->has_footprint ? footprint_at_end(payload) : NULL;
}

static inline size_t multicast_data_size(struct payload *payload)
{
    return multicast_in(payload)->has_footprint ? footprint_at_end(payload)->data_size
                                                : payload->size - sizeof(struct multicast);
}

/* group.c: groups and their members */
struct group *group_get_at(struct rank *rank, fw_group id, unsigned level);
void group_join(struct rank *rank, fw_group id, bool early);
void group_leave(struct rank *rank, fw_group id);
void member_leave(struct rank *rank, uint32_t member);
void member_undo_join(struct rank *rank, uint32_t member);
void member_undo_leave(struct rank *rank, uint32_t member);
void member_end(struct rank *rank, uint32_t member);
void groups_destroy(struct rank *rank);

static inline struct group *group_get(struct rank *rank, fw_group id)
{
    return group_get_at(rank, id, 0);
}

/* multicast.c and withdrawal.c: the messages */
void *multicast_draft(struct rank *rank, size_t size);
uint64_t multicast_send(struct rank *rank, fw_group id, fw_time at, uint16_t kind, bool may_be_early);
/* Sends the draft as a multicast that was made before, in another process. It is final. */
void multicast_adopt(struct rank *rank, struct multicast header);
void multicast_retract(struct rank *rank, fw_group id, uint64_t serial);
void multicast_release(struct rank *rank, const struct group *group, struct payload *payload);
void multicast_withdraw(struct rank *rank, struct group *group, struct multicast *multicast, struct position from);
void multicast_receive(struct rank *rank, const void *body, size_t size);
void multicast_receive_withdrawal(struct rank *rank, const void *body);
/* Once at most for each listener, if it has boxes. */
void multicast_post(struct rank *rank, int listener, struct payload *payload);
bool multicast_is_fossil(const struct rank *rank, struct payload *payload);
/* `box` is NULL if the member has none. */
void multicast_catch_up_member(struct rank *rank, uint32_t member, const struct ddm_range *box);
void multicast_catch_up_rank(struct rank *rank, const struct group *group, int listener);
/* Drops what GVT has passed from all groups or from the next few, so that idle ones are not left holding it. */
void multicast_tidy(struct rank *rank, bool all);

/* interest.c: which ranks send to which */
void interest_announce(struct rank *rank, struct group *group, enum role role);
void interest_tell_of_hole(struct rank *rank, const struct group *group, int sender, const struct ddm_range *box,
                           bool opens);
void interest_receive(struct rank *rank, const void *body);

#endif
