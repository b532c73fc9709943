/* The answers to the interactions below HLArequest. */
#include "hla/management/counts.h"
#include "hla/management/orders.h"
#include "hla/objects.h"
#include "hla/synchronization/point.h"

/* ---- Counts ---- */

static const struct count_request {
    const char *name; /* after HLArequest, and after HLAreport */
    enum tally tally;
    const char *parameter;
} count_requests[] = {
    {"ObjectInstancesThatCanBeDeleted", DELETABLE, "HLAobjectInstanceCounts"},
    {"ObjectInstancesUpdated", INSTANCES_UPDATED, "HLAobjectInstanceCounts"},
    {"ObjectInstancesReflected", INSTANCES_REFLECTED, "HLAobjectInstanceCounts"},
    {"UpdatesSent", UPDATES, "HLAupdateCounts"},
    {"ReflectionsReceived", REFLECTIONS, "HLAreflectCounts"},
    {"InteractionsSent", INTERACTIONS_SENT, "HLAinteractionCounts"},
    {"InteractionsReceived", INTERACTIONS_RECEIVED, "HLAinteractionCounts"},
    {"DirectedInteractionsSent", DIRECTED_SENT, "HLAinteractionCounts"},
    {"DirectedInteractionsReceived", DIRECTED_RECEIVED, "HLAinteractionCounts"},
};

/* `transportation` is NULL for instances. */
static void report_counts(fw_lp *lp, const struct count_request *request, const fom_transportation *transportation)
{
    const fom_model *fom = federation_of(lp)->fom;
    uint32_t classes = MAX(fom_class_count(fom, FOM_OBJECT), fom_class_count(fom, FOM_INTERACTION));
    uint64_t *by_class = layer_allocate(lp, (classes + 1) * sizeof *by_class);
    counts_by_class(lp, request->tally, transportation ? transportation->handle : 0, by_class);

    g_string_printf(management_of(lp)->text, "HLAreport%s", request->name);
    struct bulletin *report = bulletin_begin_report(lp, management_of(lp)->text->str);
    if (transportation)
        put_transportation(value_of(report, "HLAtransportation"), transportation);
    put_list(value_of(report, request->parameter));
    for (fom_handle class = 1; class <= classes; class ++) {
        if (by_class[class]) {
            put_handle(next_item(report), class);
            put_integer(report, (int64_t)by_class[class]);
        }
    }
    layer_free(lp, by_class);
    bulletin_send(lp, report, 0);
}

static void answer_with_counts(fw_lp *lp, const struct count_request *request)
{
    const fom_transportation *transportation;
    if (request->tally >= INSTANCES_UPDATED)
        report_counts(lp, request, NULL);
    else
        for (fom_handle at = 1; (transportation = fom_transportation_at(federation_of(lp)->fom, at)); at++)
            report_counts(lp, request, transportation);
}

/* ---- Instances and documents ---- */

static void report_instance(fw_lp *lp, hla_instance instance)
{
    const fom_class *class = known_class(lp, instance);
    struct bulletin *report = bulletin_begin_report(lp, "HLAreportObjectInstanceInformation");
    put_instance(value_of(report, "HLAobjectInstance"), instance);
    put_list(value_of(report, "HLAownedInstanceAttributeList"));
    for (uint32_t i = 0; class && i < class->member_count; i++)
        if (books_read(lp, ROW_OWNED, instance, i / WORD_BITS, HELD) & bit_of(class->members[i]))
            put_handle(next_item(report), class->members[i]->handle);
    if (class) {
        put_handle(value_of(report, "HLAregisteredClass"), registered_class(lp, instance)->handle);
        put_handle(value_of(report, "HLAknownClass"), class->handle);
    }
    bulletin_send(lp, report, 0);
}

static hla_status report_module(fw_lp *lp, bool of_federation, uint64_t index)
{
    const fom_source *module = (of_federation ? documents_federation_module : documents_federate_module)(lp, index);
    if (!module)
        return REFUSE(lp, HLA_NAME_NOT_FOUND, "the list of modules, which counts from 0, has no number %u",
                      (unsigned)index);
    struct bulletin *report =
        (of_federation ? bulletin_begin_federation_report : bulletin_begin_report)(lp, "HLAreportFOMmoduleData");
    put_integer(value_of(report, "HLAFOMmoduleIndicator"), (int64_t)index);
    put_module(value_of(report, "HLAFOMmoduleData"), module);
    bulletin_send(lp, report, 0);
    return HLA_OK;
}

static void report_mim(fw_lp *lp)
{
    struct bulletin *report = bulletin_begin_federation_report(lp, "HLAreportMIMdata");
    put_mim(lp, value_of(report, "HLAMIMdata"));
    bulletin_send(lp, report, 0);
}

/* ---- Synchronization points ---- */

enum { MOVING_TO_POINT = 2, WAITING_FOR_THE_REST };

/* A poll's answer is a run of these. */
struct standing {
    hla_federate federate;
    uint32_t status;
    char label[]; /* padded */
};

uint64_t requests_list_points(fw_lp *lp, GByteArray *answer)
{
    uint64_t count = 0;
    for (const struct point *point = points_first(lp, ROW_POINTS); point; point = point->next, count++) {
        const char *label = note_read(point->note).label;
        struct standing standing = {federate_handle(lp->id), point->answer ? WAITING_FOR_THE_REST : MOVING_TO_POINT};
        guint end = g_byte_array_append(answer, (const guint8 *)&standing, sizeof standing)->len;
        put_padded((char *)g_byte_array_set_size(answer, end + padded(strlen(label) + 1))->data + end, label,
                   strlen(label) + 1);
    }
    return count;
}

static int compare_standings(const void *left, const void *right)
{
    const struct standing *a = *(const struct standing *const *)left, *b = *(const struct standing *const *)right;
    int order = strcmp(a->label, b->label);
    return order ? order : (a->federate > b->federate) - (a->federate < b->federate);
}

/* By label and federate, and then NULL. The caller frees the array with layer_free. */
static const struct standing **poll_points(fw_lp *lp)
{
    struct survey survey = management_poll(lp, (struct poll_question){POLL_POINTS});
    const struct standing **standings = layer_allocate(lp, (survey.sum + 1) * sizeof *standings);
    const char *at = survey.answers;
    for (size_t i = 0; i < survey.sum; i++) {
        standings[i] = (const struct standing *)at;
        at = standings[i]->label + padded(strlen(standings[i]->label) + 1);
    }
    qsort((void *)standings, survey.sum, sizeof *standings, compare_standings);
    return standings;
}

static void report_points(fw_lp *lp)
{
    const struct standing **standings = poll_points(lp);
    struct bulletin *report = bulletin_begin_federation_report(lp, "HLAreportSynchronizationPoints");
    put_list(value_of(report, "HLAsyncPoints"));
    for (const struct standing **at = standings; *at; at++)
        if (at == standings || strcmp(at[-1]->label, at[0]->label) != 0)
            put_text(next_item(report), at[0]->label);
    layer_free(lp, (void *)standings);
    bulletin_send(lp, report, 0);
}

/* Returns the first of the standings that is past those with the label. */
static const struct standing **report_point(fw_lp *lp, const char *label, const struct standing **at)
{
    struct bulletin *report = bulletin_begin_federation_report(lp, "HLAreportSynchronizationPointStatus");
    put_text(value_of(report, "HLAsyncPointName"), label);
    put_list(value_of(report, "HLAsyncPointFederates"));
    for (int order; *at && (order = strcmp((*at)->label, label)) <= 0; at++) {
        if (order == 0) {
            put_handle(next_item(report), (*at)->federate);
            put_integer(report, (*at)->status);
        }
    }
    bulletin_send(lp, report, 0);
    return at;
}

/* The request of 2010 has no label, so each point is reported. */
static void report_status(fw_lp *lp, const char *label)
{
    const struct standing **standings = poll_points(lp);
    if (label || !*standings)
        report_point(lp, label ? label : "", standings);
    for (const struct standing **at = standings; !label && *at;)
        at = report_point(lp, (*at)->label, at);
    layer_free(lp, (void *)standings);
}

hla_status requests_answer(fw_lp *lp, const char *name, const struct order *order)
{
    const char *subject = g_str_has_prefix(name, "HLArequest") ? name + strlen("HLArequest") : "";
    for (size_t i = 0; i < G_N_ELEMENTS(count_requests); i++)
        if (strcmp(subject, count_requests[i].name) == 0)
            answer_with_counts(lp, &count_requests[i]);
    if (strcmp(subject, "FOMmoduleData") == 0)
        return report_module(lp, order->memo.is_for_federation, order->fields[NUMBER]);
    if (strcmp(subject, "Publications") == 0)
        declared_report(lp, PUBLISHED);
    else if (strcmp(subject, "Subscriptions") == 0)
        declared_report(lp, SUBSCRIBED);
    else if (strcmp(subject, "ObjectInstanceInformation") == 0)
        report_instance(lp, order->fields[INSTANCE]);
    else if (strcmp(subject, "MIMdata") == 0)
        report_mim(lp);
    else if (strcmp(subject, "SynchronizationPoints") == 0)
        report_points(lp);
    else if (strcmp(subject, "SynchronizationPointStatus") == 0)
        report_status(lp, order_has(order, TRAILER) ? order->trailer : NULL);
    return HLA_OK;
}
