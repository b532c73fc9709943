/* Judging one call: the grounds that there are for refusing it. */
#ifndef TESTS_HLA_REFEREE_HEARING_H
#define TESTS_HLA_REFEREE_HEARING_H

#include "tests/hla/referee_books.h"

struct hearing {
    struct referee *referee;
    int who;
    struct player *player;
    const struct line *call;
    bool has_grounds, is_justified;
};

/* Where several exceptions apply, any of them is right. Returns `applies`. */
static inline bool ground(struct hearing *hearing, bool applies, const char *exception)
{
    hearing->has_grounds |= applies;
    hearing->is_justified |= applies && is(hearing->call->answer, exception);
    return applies;
}

static inline void expect_answer(const struct hearing *hearing, bool is_right)
{
    demand(hearing->referee, is_right, "a call was given the wrong answer");
}

/* Call after the last ground. */
static inline bool is_allowed(struct hearing *hearing)
{
    return !hearing->has_grounds;
}

void referee_check_members(struct hearing *hearing, const fom_class *class);

void referee_check_name(struct hearing *hearing);

/* A table of these ends with a NULL verb. */
struct service {
    const char *verb;
    void (*judge)(struct hearing *hearing);
};

extern const struct service referee_time_services[], referee_ownership_services[], referee_point_services[],
    referee_name_services[];

#endif
