/* Beginning to watch, and what passes between the LPs for it. */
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

/* ---- Acts and polls ---- */

#define ACT_DETAILS "(ttmb)" /* further wishes, and perhaps a setting of auto-provide */

static void free_management(void *pointer)
{
    struct management *management = pointer;
    g_byte_array_unref(management->bulletin.bytes);
    g_array_unref(management->bulletin.values);
    g_string_free(management->text, true);
    g_string_free(management->line, true);
    g_free(management);
}

void management_act(hla_federation *federation, GVariant *details)
{
    if (!federation->management) {
        federation->management = g_new(struct management, 1);
        *federation->management = (struct management){
            .bulletin = {.bytes = g_byte_array_sized_new(1), .values = g_array_new(false, false, sizeof(hla_value))},
            .text = g_string_new(NULL),
            .line = g_string_new(NULL)};
        fw_setup_keep(federation->setup, federation->management, free_management);
    }
    struct wishes more;
    gboolean sets_switch, is_on;
    g_variant_get(details, ACT_DETAILS, &more.federate, &more.federation, &sets_switch, &is_on);
    federation->management->wished.federate |= more.federate;
    federation->management->wished.federation |= more.federation;
    if (sets_switch)
        federation->facts.switches =
            (federation->facts.switches & ~(1U << SWITCH_AUTO_PROVIDE)) | (unsigned)is_on << SWITCH_AUTO_PROVIDE;
}

static void act(fw_lp *lp, struct wishes more, const bool *auto_provide)
{
    layer_exclusive(lp);
    everywhere_act(lp, ACT_MANAGE,
                   g_variant_new(ACT_DETAILS, more.federate, more.federation, auto_provide != NULL,
                                 auto_provide && *auto_provide));
}

struct survey management_poll(fw_lp *lp, struct poll_question question)
{
    return everywhere_ask(lp, ASK_FOR_MANAGEMENT, &question, sizeof question);
}

static void begin_watching(fw_lp *lp)
{
    federate_of(lp)->watching = WATCHED;
    federate_object_begin(lp);
    books_edit(lp, ROW_WATCH, WATCH_SERIAL, 0); /* so that a report adds no row, which a main loop would notice */
}

uint64_t management_respond(fw_lp *lp, const void *details, GByteArray *answer)
{
    const struct poll_question *question = details;
    if (question->poll == POLL_WISHES && (federate_of(lp)->watching || federate_type_of(lp)->is_observer)) {
        struct wishes wishes = instances_wishes(lp);
        g_byte_array_append(answer, (const guint8 *)&wishes, wishes.federate | wishes.federation ? sizeof wishes : 0);
        return federate_of(lp)->watching;
    }
    if (!federate_is_member(lp) || question->poll == POLL_WISHES)
        return 0;
    if (question->poll == POLL_POINTS)
        return requests_list_points(lp, answer);
    if (question->poll == POLL_WATCH && !federate_of(lp)->watching)
        begin_watching(lp);
    else if (question->poll == POLL_HANDLE)
        g_byte_array_append(answer, (const guint8 *)&(hla_federate){federate_handle(lp->id)}, sizeof(hla_federate));
    else if (question->poll == POLL_SEIZURE)
        proxies_yield(lp, question->details[0], (hla_attribute)question->details[1]);
    return 1;
}

void management_wish(fw_lp *lp, struct wishes more)
{
    const struct management *management = management_of(lp);
    if (layer_is_finishing(lp))
        return;
    if (!management || more.federate & ~management->wished.federate || more.federation & ~management->wished.federation)
        act(lp, more, NULL);
    if (!management)
        management_poll(lp, (struct poll_question){POLL_WATCH});
}

void management_set_auto_provide(fw_lp *lp, bool is_on)
{
    if (is_on == (federation_of(lp)->facts.switches >> SWITCH_AUTO_PROVIDE & 1))
        return;
    act(lp, (struct wishes){0}, &is_on);
    management_note_change(lp, ASPECT_SWITCHES);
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
        begin_watching(lp);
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

void management_follow_restore(fw_lp *lp)
{
    struct survey survey = management_poll(lp, (struct poll_question){POLL_WISHES});
    struct wishes all = {0};
    for (const struct wishes *each = survey.answers; survey.size; each++, survey.size -= sizeof *each)
        all = (struct wishes){all.federate | each->federate, all.federation | each->federation};
    if (!survey.sum && !management_of(lp))
        return;
    act(lp, all, NULL);
    management_poll(lp, (struct poll_question){POLL_WATCH});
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
