/* Synchronization points. Within one present a label can be completed and registered again while news of the first
 * point is under way, so some rules wait for the present to end. */
#include "tests/hla/referee_hearing.h"

static struct label *label_in(struct referee *referee, const struct line *line)
{
    return &referee->labels[*line->subject - 'x'];
}

static unsigned set_in(const struct line *line)
{
    unsigned set = 0;
    for (const char *letter = line->class; letter && *letter; letter++)
        set |= 1U << (*letter - 'A');
    return set;
}

static void register_point(struct hearing *hearing)
{
    struct label *label = label_in(hearing->referee, hearing->call);
    unsigned set = set_in(hearing->call);
    bool is_starting = hearing->referee->present == 0; /* not all may have shown themselves yet */
    ground(hearing, set >> hearing->referee->actors && (!is_starting || !is(hearing->call->answer, "OK")),
           "InvalidFederateHandle");
    if (!is_allowed(hearing))
        return;
    label->is_for_all = label->was_open || label->registrations ? label->is_for_all && !set : !set;
    label->asked[hearing->who]++;
    label->registrations++;
    label->invited |= set ? set : ~0U;
}

static void achieve(struct hearing *hearing)
{
    struct label *label = label_in(hearing->referee, hearing->call);
    unsigned self = 1U << hearing->who;
    if (ground(hearing, !(self & label->announced & ~label->achieved), "SynchronizationPointLabelNotAnnounced"))
        return;
    label->achieved |= self;
    label->failed |= is(hearing->call->verb, "fail") ? self : 0;
    label->failed_lately |= label->failed;
}

const struct service referee_point_services[] = {
    {"point", register_point}, {"achieve", achieve}, {"fail", achieve}, {0}};

static void leave(struct label *label, unsigned self)
{
    label->announced &= ~self;
    label->achieved &= ~self;
    label->failed &= ~self;
}

void referee_leave_points(struct referee *referee, int who)
{
    referee->absent_lately |= 1U << who;
    for (size_t i = 0; i < G_N_ELEMENTS(referee->labels); i++) {
        leave(&referee->labels[i], 1U << who);
        referee->labels[i].asked[who] = 0;
    }
}

static void synchronize(struct referee *referee, struct label *label, unsigned self, unsigned failed)
{
    demand(referee, label->achieved & self && label->announced == label->achieved,
           "a point was completed before all had achieved it");
    demand(referee, !(label->failed & ~failed) && !(failed & ~label->failed_lately), "the wrong federates failed");
    leave(label, self);
}

bool referee_take_point_callback(struct referee *referee, int who, const struct line *callback)
{
    if (!callback->subject || *callback->subject < 'x')
        return false;
    struct label *label = label_in(referee, callback);
    unsigned self = 1U << who;
    if (is(callback->verb, "announced")) {
        demand(referee, self & label->invited & ~label->announced, "a point was announced twice, or outside its set");
        label->announced |= self;
    } else if (is(callback->verb, "synchronized")) {
        synchronize(referee, label, self, set_in(callback));
    } else {
        demand(referee, label->asked[who] || referee->absent_lately & self, "a registration was answered unasked");
        demand(referee, !is(callback->verb, "taken") || label->was_open || label->registrations > 1,
               "a free label was refused");
        demand(referee, !is(callback->verb, "absent") || label->invited & referee->absent_lately,
               "a set of members was refused");
        label->asked[who] -= label->asked[who] > 0;
    }
    return true;
}

void referee_settle_points(struct referee *referee)
{
    unsigned joined = 0;
    for (int who = 0; who < MOST_ACTORS; who++)
        joined |= (unsigned)referee->players[who].joined << who;
    for (struct label *label = referee->labels; label < referee->labels + G_N_ELEMENTS(referee->labels); label++) {
        for (int who = 0; who < MOST_ACTORS; who++)
            demand(referee, !label->asked[who], "a registration was not answered");
        label->was_open = label->announced;
        demand(referee, !label->was_open || !label->is_for_all || label->announced == joined,
               "a point was not announced");
        demand(referee, !label->was_open || label->achieved != label->announced, "a point was not completed");
        label->registrations = 0;
        label->failed_lately = label->failed;
        label->invited = label->was_open ? label->invited : 0;
    }
    referee->absent_lately = ~joined;
}
