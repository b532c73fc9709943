/* Judging one call: the grounds that there are for refusing it. */
#ifndef TESTS_HLA_REFEREE_HEARING_H
#define TESTS_HLA_REFEREE_HEARING_H

#include "tests/hla/referee_parts.h"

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

static inline bool is_exception(const char *answer)
{
    return g_ascii_isupper(answer[0]) && g_ascii_islower(answer[1]);
}

void referee_check_members(struct hearing *hearing, const fom_class *class);
void referee_check_name(struct hearing *hearing);

/* These check the call's members too, and return NULL if there is no such class, or the instance is not known. */
struct declaration *referee_check_class(struct hearing *hearing, const fom_class *class);
struct object *referee_check_instance(struct hearing *hearing);

/* `class` is NULL if the regions need not suit it. */
void referee_check_regions(struct hearing *hearing, const fom_class *class);
void referee_associate(const struct line *call, struct part *part, bool undoes);

void referee_delete(struct hearing *hearing, struct object *object, bool stamped);
void referee_change_default_order(struct hearing *hearing);

/* A table of these ends with a NULL verb. */
struct service {
    const char *verb;
    void (*judge)(struct hearing *hearing);
};

extern const struct service referee_time_services[], referee_ownership_services[], referee_point_services[],
    referee_name_services[], referee_declaration_services[], referee_message_services[], referee_region_services[],
    referee_scope_services[], referee_switch_services[], referee_transportation_services[];

#endif
