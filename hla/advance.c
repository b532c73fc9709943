#include "hla/advance.h"

#include "hla/clock.h"
#include "hla/delivery.h"
#include "hla/flush.h"
#include "hla/routes.h"
#include "hla/time_modes.h"

hla_status advance_check_idle(fw_lp *lp)
{
    const struct federate *federate = federate_of(lp);
    return G_LIKELY(!federate->request)
               ? HLA_OK
               : REFUSE(lp, HLA_IN_TIME_ADVANCING_STATE, "the request for time %s is still open",
                        TIME_TEXT(lp, federate->requested));
}

static hla_status request(fw_lp *lp, fw_time time, uint8_t kind)
{
    TRY(check_joined(lp));
    TRY(advance_check_idle(lp));
    struct federate *federate = federate_of(lp);
    TRY(check_regulation_settled(lp));
    TRY(check_constraint_settled(lp));
    if (!time_is_valid(lp, &time))
        return REFUSE(lp, HLA_INVALID_LOGICAL_TIME, "%s is not a time", TIME_TEXT(lp, time));
    if (time.integer < federate->time.integer)
        return REFUSE(lp, HLA_LOGICAL_TIME_ALREADY_PASSED, "it asked for time %s, but is at %s", TIME_TEXT(lp, time),
                      TIME_TEXT(lp, federate->time));
    federate->request = REQUEST_OPEN | kind;
    federate->requested = federate->grant = time;
    return HLA_OK;
}

hla_status hla_time_advance_request(fw_lp *lp, fw_time time)
{
    WATCH(hla_time_advance_request, time);
    return request(lp, time, 0);
}

hla_status hla_time_advance_request_available(fw_lp *lp, fw_time time)
{
    WATCH(hla_time_advance_request_available, time);
    return request(lp, time, REQUEST_AVAILABLE);
}

hla_status hla_next_message_request(fw_lp *lp, fw_time time)
{
    WATCH(hla_next_message_request, time);
    return request(lp, time, REQUEST_NEXT_MESSAGE);
}

hla_status hla_next_message_request_available(fw_lp *lp, fw_time time)
{
    WATCH(hla_next_message_request_available, time);
    return request(lp, time, REQUEST_NEXT_MESSAGE | REQUEST_AVAILABLE);
}

hla_status hla_flush_queue_request(fw_lp *lp, fw_time time)
{
    WATCH(hla_flush_queue_request, time);
    TRY(hla_time_advance_request_available(lp, time));
    federate_of(lp)->request |= REQUEST_FLUSH_GRANT;
    if (federate_of(lp)->constraint == MODE_ON) { /* the others get every message early as it is */
        federate_of(lp)->request |= REQUEST_NEXT_MESSAGE | REQUEST_FLUSH;
        flush_begin(lp);
    }
    return HLA_OK;
}

static enum moment grant_moment(const struct federate *federate)
{
    return federate->request & REQUEST_AVAILABLE ? MOMENT_AFTER_DUE : MOMENT_LATE;
}

static void grant(fw_lp *lp)
{
    struct federate *federate = federate_of(lp);
    fw_time time = federate->grant;
    if (G_UNLIKELY(federate->wanted_lookahead.integer < federate->lookahead.integer)) {
        fw_time rest = time_subtract(lp, federate->lookahead, time_subtract(lp, time, federate->time));
        federate->lookahead = time_max(federate->wanted_lookahead, rest);
    }
    if (G_UNLIKELY(federate->request & REQUEST_FLUSH) && federate->constraint == MODE_ON)
        routes_set_timed(lp, true);
    bool stays_closed = federate->closed && time.integer == federate->time.integer;
    federate->closed = stays_closed || !(federate->request & REQUEST_AVAILABLE);
    federate->time = time;
    bool ends_flush = federate->request & REQUEST_FLUSH_GRANT;
    federate->request = REQUEST_NONE;
    if (G_UNLIKELY(ends_flush) && federate_type_of(lp)->flush_queue_grant)
        CALL_BACK(lp, flush_queue_grant, time, time);
    else
        CALL_BACK(lp, time_advance_grant, time);
}

/* A request that is made in this event waits for a later one, so that what was sent meanwhile comes first. */
void advance_wake(fw_lp *lp, bool released)
{
    struct federate *federate = federate_of(lp);
    bool was_advancing = federate->request;
    if (G_UNLIKELY(federate->regulation == MODE_PENDING || federate->constraint == MODE_PENDING))
        time_modes_confirm(lp);
    if (G_UNLIKELY(delivery_has_queued(federate)))
        delivery_drain(lp);
    if (was_advancing && federate->request &&
        (released || layer_has_reached(lp, federate->grant, grant_moment(federate))))
        grant(lp);
}

static void wake_once(fw_lp *lp, bool *is_set, enum moment moment, uint16_t kind)
{
    if (!*is_set)
        layer_timer(lp, lp->now, moment, kind);
    *is_set = true;
}

/* A deadline that comes too early is left standing, and replaced when it fires. So a federate that asks again and
 * again for the next message before some far time keeps one timer. */
static void wake_at(fw_lp *lp, fw_time time, enum moment moment)
{
    struct federate *federate = federate_of(lp);
    if (layer_has_reached(lp, time, moment) || (time.integer == lp->now.integer && moment != MOMENT_LATE)) {
        wake_once(lp, &federate->next_wake_is_set, MOMENT_ORDINARY, EVENT_WAKE_NEXT);
        return;
    }
    bool has_deadline = layer_timer_is_pending(lp, &federate->deadline);
    if (has_deadline && layer_timer_fires_by(&federate->deadline, time, moment))
        return;
    if (time.integer == lp->now.integer) {
        wake_once(lp, &federate->late_wake_is_set, MOMENT_LATE, EVENT_WAKE_LATE);
    } else if (time.integer < final_time(lp).integer) {
        if (has_deadline)
            fw_timer_cancel(lp, &federate->deadline);
        federate->deadline = layer_timer(lp, time, moment, EVENT_DEADLINE);
    }
}

/* The two bytes are written apart, so reading them as one word would wait for every store before. */
static bool holds(const struct federate *federate)
{
    return !*(const volatile uint8_t *)&federate->request && federate->regulation == MODE_ON;
}

static void settle_hold(fw_lp *lp)
{
    struct federate *federate = federate_of(lp);
    bool has_hold = layer_timer_is_pending(lp, &federate->hold);
    if (G_LIKELY(!has_hold && !holds(federate)))
        return;
    if (has_hold && holds(federate) && federate->hold.at.integer == earliest_send(lp).integer)
        return;
    fw_timer_cancel(lp, &federate->hold);
    if (holds(federate) && earliest_send(lp).integer < final_time(lp).integer)
        federate->hold = layer_timer(lp, earliest_send(lp), MOMENT_HOLD, EVENT_HOLD_TIME);
}

void advance_settle(fw_lp *lp)
{
    const struct federate *federate = federate_of(lp);
    if (G_UNLIKELY(federate->regulation == MODE_PENDING || delivery_is_due(federate)))
        wake_at(lp, lp->now, MOMENT_ORDINARY);
    else if (G_LIKELY(federate->request))
        wake_at(lp, federate->grant, grant_moment(federate));
    else if (federate->constraint == MODE_PENDING)
        wake_at(lp, federate->time, MOMENT_ORDINARY);
    settle_hold(lp);
}

bool advance_wants_release(fw_lp *lp)
{
    const struct federate *federate = federate_of(lp);
    return federate->request && federate->constraint != MODE_ON && federate->grant.integer < layer_end(lp).integer &&
           federate->grant.integer < final_time(lp).integer;
}

char *advance_describe_hold(fw_lp *lp, fw_time time)
{
    const struct federate *federate = federate_of(lp);
    if (!layer_timer_is_pending(lp, &federate->hold) || federate->hold.at.integer != time.integer)
        return NULL;
    GString *text = g_string_new("deadlock: the federate ");
    federation_write_name(text, layer_context(lp), lp->id);
    g_string_append_printf(text,
                           " holds the federation at time %s. It regulates, is at time %s with lookahead %s, and ",
                           TIME_TEXT(lp, time), TIME_TEXT(lp, federate->time), TIME_TEXT(lp, federate->lookahead));
    size_t queued = delivery_count_queued(federate);
    if (federate->constraint == MODE_PENDING)
        g_string_append(text, "waits to become constrained");
    else if (queued)
        g_string_append_printf(text,
                               "has asked for no advance. It has %zu message%s queued, which a constrained federate "
                               "gets only while it advances",
                               queued, queued == 1 ? "" : "s");
    else
        g_string_append(text,
                        "has asked for no advance. It waits for a callback, and none can come. A federate that is "
                        "done should resign");
    return g_string_free(text, false);
}
