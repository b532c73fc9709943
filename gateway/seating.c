/* Which session sits where, and when its calls are made. */
#include "gateway/calls.h"
#include "gateway/session.h"

/* So that one session's flood keeps no other waiting for long. */
enum { MOST_CALLS_AT_ONCE = 256 };

/* ---- Seats ---- */

static void sit_at(struct session *session, uint32_t seat)
{
    seating_leave(session);
    session->gateway->seats[seat] = session;
    session->seat = seat;
    session->is_new_in_seat = true;
}

/* The first from `start` on that is free or the session's own. */
static uint32_t find_seat(const struct session *session, uint32_t start)
{
    const fw_gateway *gateway = session->gateway;
    for (uint64_t i = 0; i < (uint64_t)gateway->options.seats; i++) {
        uint32_t seat = (uint32_t)((start + i) % (uint64_t)gateway->options.seats);
        if (!gateway->seats[seat] || gateway->seats[seat] == session)
            return seat;
    }
    return NO_SEAT;
}

bool seating_take(struct session *session)
{
    uint32_t seat = find_seat(session, 0);
    if (seat != NO_SEAT)
        sit_at(session, seat);
    return seat != NO_SEAT;
}

void seating_leave(struct session *session)
{
    if (session->seat != NO_SEAT)
        session->gateway->seats[session->seat] = NULL;
    session->seat = NO_SEAT;
}

/* A name leads to a seat, so that handles, ties and saves do not depend on the order of joining. */
static bool moves_to_join(fw_lp *lp, const struct call *call)
{
    if (call->number < FIRST_NAMED_JOIN || call->number > LAST_NAMED_JOIN || hla_is_joined(lp) || !*call->in[0].text)
        return false;
    uint32_t seat = find_seat(call->session, g_str_hash(call->in[0].text));
    if (seat != lp->index)
        sit_at(call->session, seat);
    return seat != lp->index;
}

/* ---- Slow readers ---- */

static bool is_over_limit(const struct session *session, size_t bytes)
{
    return bytes > (size_t)session->gateway->options.queue_limit;
}

void seating_weigh(fw_lp *lp, struct session *session, hla_federate producer)
{
    fw_gateway *gateway = session->gateway;
    if (!is_over_limit(session, backlog_unread(&session->backlog)))
        return;
    enlist(&gateway->slow, &session->in_slow, session);
    uint32_t seat;
    if (hla_find_seat(lp, producer, &seat) && gateway->seats[seat])
        gateway->seats[seat]->is_held = true;
    if (producer)
        hla_keep_present(lp);
    if (session_is_overrun(session))
        session_end(session, OVERRUN_FAULT);
}

/* A client says what it has read only when it sends something, which it may be unable to until its call is answered. */
bool seating_has_slow_reader(fw_gateway *gateway)
{
    for (GList *node = gateway->slow.head, *next; node; node = next) {
        struct session *session = node->data;
        next = node->next;
        if (!is_over_limit(session, backlog_unread(&session->backlog)))
            delist(&gateway->slow, node);
        else if (!session_has_calls(session) || backlog_unwritten(&session->backlog))
            return true;
    }
    return false;
}

static bool may_call(struct session *session)
{
    session->is_held = session->is_held && seating_has_slow_reader(session->gateway);
    return session_has_calls(session) && !session->is_held &&
           !is_over_limit(session, backlog_unwritten(&session->backlog));
}

/* ---- Calls ---- */

static void terminate(struct session *session)
{
    session_open_frame(session, FRAME_TERMINATED);
    session_close_frame(session);
    if (session->link)
        link_close_when_written(session->link);
    session_end(session, "");
}

static void respond(fw_lp *lp, struct call *call, uint32_t request)
{
    struct session *session = call->session;
    const struct call_type *type = call_type(call->number);
    hla_status status = !type ? call_refuse(call, HLA_RTI_INTERNAL_ERROR, "the protocol has no call of that number")
                        : lp  ? type->run(lp, call)
                              : call_without_seat(call);
    GString *out = session_open_frame(session, FRAME_CALL_RESPONSE);
    word_append(out, request);
    call_answer(lp, call, status, out);
    session_close_frame(session);
    session_drop_call(session);
    enum { MOST_REFUSALS = 3 };
    if (session->refusals >= MOST_REFUSALS && session->link)
        link_close_when_written(session->link);
    if (session->refusals >= MOST_REFUSALS)
        session_end(session, "it gave the wrong password three times");
}

/* `lp` is NULL if the session has no seat. */
static void make_call(fw_lp *lp, struct session *session)
{
    hla_bytes payload, fields;
    struct header header = session_next_call(session, &payload);
    if (header.type == FRAME_TERMINATE) {
        terminate(session);
        return;
    }
    struct call call = {session, .kept = session->gateway->kept};
    const char *error = decode_choice(payload, &call.number, &fields) ? NULL : "it is not protobuf";
    if (!error && call_type(call.number))
        error = decode_fields(fields, call_type(call.number)->arguments, call.in, call.kept);
    if (error) {
        g_autofree char *fault = g_strdup_printf("it sent a malformed call: %s", error);
        session_end(session, fault);
    } else if (!lp || !moves_to_join(lp, &call)) {
        respond(lp, &call, header.number);
    }
    g_ptr_array_set_size(call.kept, 0);
}

void seating_make_calls(fw_lp *lp)
{
    struct session *session = gateway_of(lp)->seats[lp->index];
    if (session && session->is_new_in_seat)
        (void)hla_connect(lp); /* the last to sit here may have left it connected */
    if (session)
        session->is_new_in_seat = false;
    for (int i = 0; session && i < MOST_CALLS_AT_ONCE && session->seat == lp->index && may_call(session); i++)
        make_call(lp, session);
    if (!session || !session->fault || session->seat != lp->index)
        return;
    if (hla_is_joined(lp))
        (void)hla_force_disconnection(lp, lp->id + 1, session->fault);
    else
        seating_leave(session);
}

void seating_review(fw_gateway *gateway)
{
    g_array_set_size(gateway->ready, 0);
    for (GList *node = gateway->callers.head, *next; node; node = next) {
        struct session *session = node->data;
        while (session->seat == NO_SEAT && may_call(session))
            make_call(NULL, session);
        next = node->next;
        if (session->seat != NO_SEAT && (session->fault || may_call(session)))
            g_array_append_val(gateway->ready, session->seat);
        else if (session->fault && !session->link)
            session_free(session);
        else if (!session_has_calls(session))
            delist(&gateway->callers, node);
    }
}
