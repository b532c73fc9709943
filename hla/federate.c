/* The LP that carries a federate: it turns the kernel's events into the RTI's work and the federate's callbacks. */
#include "hla/advance.h"
#include "hla/delivery.h"
#include "hla/discovery.h"
#include "hla/flush.h"
#include "hla/foresight.h"
#include "hla/lifecycle/lifecycle.h"
#include "hla/management/management.h"
#include "hla/names/names.h"
#include "hla/ownership/ownership.h"
#include "hla/regions/inquiries.h"
#include "hla/retraction.h"
#include "hla/saving/saving.h"
#include "hla/synchronization/synchronization.h"

static void start(fw_lp *lp)
{
    if (federate_type_of(lp)->start)
        federate_type_of(lp)->start(lp);
    advance_settle(lp);
}

/* Not inlined, so that messages and grants do not pay for its registers. */
__attribute__((noinline)) static void take_rare_event(fw_lp *lp, const fw_event *event)
{
    if (event->kind == EVENT_OWNERSHIP) {
        ownership_accept(lp, event);
    } else if (event->kind == EVENT_SYNCHRONIZATION) {
        synchronization_accept(lp, event);
    } else if (event->kind == EVENT_LIFECYCLE) {
        lifecycle_accept(lp, event);
    } else if (event->kind == EVENT_SAVING) {
        saving_accept(lp, event);
    } else if (event->kind == EVENT_MANAGEMENT || event->kind == EVENT_FROM_RTI) {
        management_accept(lp, event);
    } else if (event->kind == EVENT_NAME) {
        names_accept(lp, event);
    } else if (event->kind == EVENT_GATHERING || event->kind == EVENT_GATHERED) {
        flush_wake(lp, event);
    } else if (event->kind == EVENT_START) {
        CALL_BACK(lp, start);
    } else if (event->kind == EVENT_INQUIRY) {
        discovery_answer(lp, event);
    } else if (event->sender != lp->id && event->kind == EVENT_REGIONAL_INQUIRY) {
        inquiries_answer(lp, event);
    } else if (event->sender != lp->id) {
        (event->kind == EVENT_REGISTRATIONS ? discovery_accept : retraction_accept_notice)(lp, event);
    }
}

__attribute__((hot)) static void take_event(fw_lp *lp, const fw_event *event)
{
    struct federate *federate = federate_of(lp);
    if (G_UNLIKELY(((const struct federate_set *)layer_context(lp))->count >= FORESEEN_FEDERATES) &&
        event->kind <= EVENT_DEADLINE)
        foresight_prefetch(lp);
    if (event->kind >= EVENT_DEADLINE) {
        federate->next_wake_is_set &= event->kind != EVENT_WAKE_NEXT;
        federate->late_wake_is_set &= event->kind != EVENT_WAKE_LATE;
        advance_wake(lp, event->kind == EVENT_RELEASE);
    } else if (G_UNLIKELY(event->kind > EVENT_DELETION)) {
        take_rare_event(lp, event);
    } else if (event->sender != lp->id) { /* a multicast comes to its sender too */
        delivery_accept(lp, event);
    }
    advance_settle(lp);
}

fw_lp_type federate_lp_type(const hla_federate_type *type)
{
    return (fw_lp_type){.name = type->name,
                        .state_size = type->state_size,
                        .start = start,
                        .event = take_event,
                        .finish = type->finish,
                        .pinned = type->pinned};
}

const struct layer federate_layer = {.noun = "federate",
                                     .state_size = sizeof(struct federate),
                                     .wants_wake = advance_wants_release,
                                     .wake_kind = EVENT_RELEASE,
                                     .describe_hold = advance_describe_hold};
