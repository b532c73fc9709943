/* A test federate. It turns each callback into a line of text, and leaves what to do about it to its director:
 *
 *     start                        regulating 0          grant 5            discover A1 Top.Mid
 *     finish                       constrained 0         retraction #1      reflect A1 a c #1 @5 TSO
 *     remove A1 #2 @5 TSO-as-RO    receive Note n #3 RO
 *     offered A1 a #1              confirmable A1 a      wanted A1 a #2     acquired A1 a #3
 *     unavailable A1 a             cancelled A1 a        owner A1 B a       unowned A1 a
 *     registered go                taken go              absent go          announced go #1
 *     synchronized go AC           won $K                lost many $K,L     provide A1 a #1
 *
 * What the line does not show, the actor checks itself: values, producers, transportations and retraction handles. */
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
};

struct actor {
    uint64_t notes[4]; /* the director's */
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

/* The tag of a service that sends no message: the number's own bytes, or none for 0. */
static inline hla_bytes actor_plain_tag(const unsigned *tag)
{
    return (hla_bytes){tag, *tag ? sizeof *tag : 0};
}

#endif
