/* What concerns all ranks or all members, and so takes an exclusive callback. */
#include "hla/lifecycle/lifecycle.h"
#include "hla/management/orders.h"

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

void management_begin_watching(fw_lp *lp)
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
        management_begin_watching(lp);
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
