/* A test federate. It turns each callback into a line of text, and leaves what to do about it to its director:
 *
 *     start                        regulating 0          grant 5            discover A1 Top.Mid
 *     finish                       constrained 0         retraction #1      reflect A1 a c #1 @5 TSO
 *     remove A1 #2 @5 TSO-as-RO    receive Note n #3 RO
 *     offered A1 a #1              confirmable A1 a      wanted A1 a #2     acquired A1 a #3
 *     unavailable A1 a             cancelled A1 a        owner A1 B a       unowned A1 a
 *     registered go                taken go              absent go          announced go #1
 *     synchronized go AC           won $K                lost many $K,L     provide A1 a #1
 *     relevant Top                 irrelevant Ping       needed A1 a ~Slow  unneeded A1 a
 *     in A1 a                      out A1 a              grant 3 @3         directed A1 Ping p #1 RO
 *     changed A1 a ^Pigeon         changed Ping ^Pigeon  uses A1 a ^Pigeon  uses Ping B ^Pigeon
 *
 * A message shows its transportation if that is not the FOM's, and the regions that come with it, as in
 * `reflect A1 a RO ^Pigeon [x0-5,y2-3|x7-8]`. What the line does not show, the actor checks itself: values, producers
 * and retraction handles. */
#ifndef TESTS_HLA_ACTOR_H
#define TESTS_HLA_ACTOR_H

#include "tests/hla/line.h"
#include "tests/hla/world.h"
#include "tests/support/cluster.h"

/* It is each actor's `lp->parameters`. */
struct company {
    int actors;
    fw_time_type time_type;
    void (*direct)(fw_lp *lp, const char *callback);
    const void *context;
    void (*adapt)(hla_federate_type *type); /* may be NULL */
    bool auto_provides;
    unsigned features; /* of world.h */
};

enum { ACTOR_REGIONS = 24 };

struct actor {
    uint64_t notes[4];                 /* the director's */
    hla_region regions[ACTOR_REGIONS]; /* the last that came with a message, and then those that it has created */
    unsigned last_region;
    struct tagged_handle *handles;
    size_t handle_count;
};

/* The company must outlast the trial. Its federation is "world", and its federates are actor[0], actor[1] and so on. */
struct trial actor_trial(const struct company *company, const char *end);

/* The retraction handles of the messages that the actor has sent or received. A tag stands for its newest. */
void actor_keep_handle(fw_lp *lp, unsigned tag, hla_retraction handle);
hla_retraction actor_handle(const fw_lp *lp, unsigned tag);

/* What a message carries for a member, or in its tag if `member` is NULL. `bytes` has room for LINE_BYTES. */
size_t actor_write_value(char *bytes, const fom_member *member, hla_federate producer, unsigned tag);

/* Adds the dimensions of a region and their ranges to a line, as in x0-5,y2-3. */
hla_status actor_write_region(fw_lp *lp, hla_region region, char *text);

/* The tag of a service that sends no message: the number's own bytes, or none for 0. */
static inline hla_bytes actor_plain_tag(const unsigned *tag)
{
    return (hla_bytes){tag, *tag ? sizeof *tag : 0};
}

#endif
