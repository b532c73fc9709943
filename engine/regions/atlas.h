/* What a rank knows of where things are in a group that has boxes.
 *
 * No rank hears of another's members. A sender takes each listening rank to be interested everywhere, until that rank
 * gets a multicast that it has no member for. It then tells that sender of a hole: as large an empty box around it as
 * it can find. When a member joins in a hole, the rank closes that part of it, and the sender catches it up. So ranks
 * learn only about the places that they send to, and a member that moves far from any hole causes no traffic. */
#ifndef ENGINE_REGIONS_ATLAS_H
#define ENGINE_REGIONS_ATLAS_H

#include "engine/group.h"
#include "engine/regions/shelf.h"

struct atlas {
    uint32_t dimensions;
    struct ddm_index members; /* those with boxes, until their leaving commits */
    uint32_t early_members;   /* of those */
    struct ddm_hits hits;     /* of the last search */

    /* The kept multicasts, but only while members join or holes close often enough to be worth it. */
    struct shelf filed;
    bool is_filing;
    uint32_t prune_filed_at;
    uint64_t scanning; /* how much more it has lately cost, or would have, to look at all than to file them */

    struct shelf interest; /* as a sender: where each listening rank may have members */

    struct shelf holes;       /* as a listener: where it has told a sender that it has none */
    VECTOR(uint32_t) closing; /* the holes whose closing GVT has yet to pass */
    uint32_t sweep_closing_at, next_victim;
    int64_t credit; /* for making holes, in multicasts received */

    struct ddm_range whole[];
};

/* ---- atlas.c: members and multicasts. What a search returns lasts until the next on that atlas. ---- */

struct atlas *atlas_get(struct group *group, uint32_t dimensions);
void atlas_free(struct rank *rank, struct group *group);

/* The members with boxes that a multicast reaches. `*is_near`, unless NULL, says whether any overlaps its boxes. */
const struct ddm_hits *atlas_members(struct atlas *atlas, struct payload *payload, bool *is_near);

/* Call for each multicast that the group keeps. */
void atlas_file(struct rank *rank, struct atlas *atlas, struct payload *payload);
void atlas_prune(struct rank *rank, struct atlas *atlas);

/* Gives `visit` each kept multicast that is no fossil and may overlap the box. */
typedef void atlas_visitor(struct rank *rank, struct payload *payload, const struct ddm_range *box, uint32_t subject);
void atlas_visit_kept(struct rank *rank, struct group *group, const struct ddm_range *box, atlas_visitor *visit,
                      uint32_t subject);

/* Leaves each of the hits once, in order; or with `odd_only`, only those that came once. */
void atlas_merge_hits(struct ddm_hits *hits, bool odd_only);

/* ---- listeners.c: the sender's side ---- */

void listeners_start(struct group *group);
void listeners_add(struct atlas *atlas, int listener);

/* The ranks that may have a member for the boxes. */
const struct ddm_hits *listeners_of(struct atlas *atlas, const struct layer_boxes *boxes);

void listeners_open_hole(struct group *group, int listener, const struct ddm_range *box);
void listeners_close_hole(struct rank *rank, struct group *group, int listener, const struct ddm_range *box);

/* ---- holes.c: the listener's side ---- */

void holes_start(struct atlas *atlas);

/* Call for each multicast with boxes, and say whether any member overlaps them. */
void holes_note_arrival(struct rank *rank, struct group *group, struct payload *payload, bool is_near);

/* Call when the running LP joins with that box. */
void holes_close(struct rank *rank, struct group *group, const struct ddm_range *box);

#endif
