/* The calls from the rest of the RTI, and the events. */
#include "hla/delivery.h"
#include "hla/management/counts.h"
#include "hla/management/orders.h"
#include "hla/saving/saving.h"
#include "hla/switches.h"

bool is_management_class(const fom_class *class)
{
    while (class->parent && class->parent->parent)
        class = class->parent;
    return strcmp(class->name, "HLAmanager") == 0;
}

hla_federate federation_host(const fw_lp *lp)
{
    return federation_home_of(federation_of(lp), FEDERATION_PATH);
}

void memo_send(fw_lp *lp, hla_federate to, struct memo memo)
{
    if (layer_is_finishing(lp))
        return;
    if (to) {
        layer_send(lp, to - 1, EVENT_MANAGEMENT, &memo, sizeof memo);
    } else {
        *(struct memo *)layer_draft(lp, sizeof memo) = memo;
        layer_multicast(lp, GROUP_OF_MEMBERS, lp->now, EVENT_MANAGEMENT);
    }
}

/* ---- The hooks ---- */

void management_note_change(fw_lp *lp, enum aspect aspect)
{
    uint64_t wished = management_of(lp) ? management_of(lp)->wished.federation : 0;
    if (wished && (wished &= federation_object_attributes_of(aspect)))
        memo_send(lp, federation_host(lp), (struct memo){MEMO_CHANGE, true, wished});
}

void management_join(fw_lp *lp, const fom_source *modules, size_t count)
{
    if (count)
        documents_note_modules(lp, modules, count);
    if (management_of(lp) && federate_is_member(lp)) {
        management_begin_watching(lp);
        instances_announce(lp);
        management_note_change(lp, ASPECT_MEMBERS);
    }
    management_follow_switches(lp);
}

void management_resign(fw_lp *lp)
{
    if (!federate_of(lp)->watching)
        return;
    instances_withdraw(lp);
    management_note_change(lp, ASPECT_MEMBERS);
}

static const fom_class *service_reports(const fw_lp *lp)
{
    return management_class(lp, FOM_INTERACTION, FEDERATE_PATH ".HLAreport.HLAreportServiceInvocation");
}

hla_status management_check_subscription(fw_lp *lp, const fom_class *class)
{
    return calls_are_reported(lp) && class == service_reports(lp)
               ? REFUSE(lp, HLA_FEDERATE_SERVICE_INVOCATIONS_ARE_BEING_REPORTED_VIA_MOM,
                        "the federate's own service reporting switch is on")
               : HLA_OK;
}

hla_status management_check_switch(fw_lp *lp, enum hla_switch which)
{
    return which == SWITCH_SERVICE_REPORTING && service_reports(lp) &&
                   has_declared(lp, FOM_INTERACTION, service_reports(lp), SUBSCRIBED)
               ? REFUSE(lp, HLA_REPORT_SERVICE_INVOCATIONS_ARE_SUBSCRIBED,
                        "the federate subscribes to HLAreportServiceInvocation")
               : HLA_OK;
}

void management_follow_switches(fw_lp *lp)
{
    if (calls_are_reported(lp) && switch_is_on(lp, SWITCH_REPORTS_TO_FILE))
        management_wish(lp, (struct wishes){0});
}

void management_follow_declaration(fw_lp *lp, const fom_class *class)
{
    if (!is_management_class(class) ||
        (!has_declared(lp, class->kind, class, SUBSCRIBED) && !has_declared(lp, class->kind, class, PUBLISHED)))
        return;
    management_wish(lp, (struct wishes){0});
    if (class->kind == FOM_OBJECT)
        instances_follow_subscription(lp, class);
}

void management_follow_saves(fw_lp *lp, const struct progress *before)
{
    const struct progress *now = progress_of(lp);
    if (!now->has_begun && (before->has_begun || g_strcmp0(before->next_label, now->next_label) != 0 ||
                            before->next_time.integer != now->next_time.integer))
        management_note_change(lp, ASPECT_SAVES);
}

void management_report_loss(fw_lp *lp, const char *fault)
{
    if (!federate_of(lp)->watching)
        return;
    struct bulletin *report = bulletin_begin_report(lp, "HLAreportFederateLost");
    put_text(value_of(report, "HLAfederateName"), federation_name_of(lp));
    put_time(value_of(report, "HLAtimeStamp"), &federate_of(lp)->time);
    put_text(value_of(report, "HLAfaultDescription"), fault);
    bulletin_send(lp, report, 0);
}

void management_note_received(fw_lp *lp, const fom_class *sent, hla_transportation transportation, bool is_directed)
{
    counts_add_message(lp, is_directed ? DIRECTED_RECEIVED : INTERACTIONS_RECEIVED, sent->handle, transportation);
}

/* ---- Events ---- */

/* A federate that is being reported on would feed on the reports that a subscription to an ancestor brings. */
static void take_message(fw_lp *lp, const fw_event *event)
{
    const struct message *message = event->data;
    fw_event from_rti = *event;
    from_rti.number = mix_words((const uint64_t[]){event->sender, event->number}, 2); /* for telling repeats */
    from_rti.sender = (fw_id)-1;                                                      /* whose handle is 0 */
    from_rti.kind = !message->instance ? EVENT_INTERACTION : message->count ? EVENT_UPDATE : EVENT_DELETION;
    if (!calls_are_reported(lp) || message->instance ||
        class_at(lp, FOM_INTERACTION, route_class(message->route)) != service_reports(lp))
        delivery_accept(lp, &from_rti);
}

void management_accept(fw_lp *lp, const fw_event *event)
{
    const struct memo *memo = event->data;
    if (event->kind == EVENT_FROM_RTI)
        take_message(lp, event);
    else if (event->size == 0)
        federate_object_take_timer(lp);
    else if (memo->verb == MEMO_ORDER)
        orders_carry_out(lp, event->data);
    else if (memo->verb == MEMO_SEIZURE)
        management_poll(lp, (struct poll_question){POLL_SEIZURE, {memo->instance, memo->attributes}});
    else
        instances_take_memo(lp, federate_handle(event->sender), memo);
}
