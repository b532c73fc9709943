/* Listing federations and their members. A request waits in the books, so that it outlasts the federation, and is
 * answered as things are when its turn comes. */
#include "hla/lifecycle/lifecycle.h"
#include "hla/lifecycle/parcels.h"

/* A request for the federations has no name. */
static hla_status request(fw_lp *lp, const char *name)
{
    parcels_add(lp, ROW_CONNECTION, CONNECTION_REQUESTS, &(fw_event){name, name ? strlen(name) + 1 : 0});
    lifecycle_send(lp, lp->id, LIFECYCLE_REPORT, "");
    return HLA_OK;
}

hla_status hla_list_federation_executions(fw_lp *lp)
{
    WATCH(hla_list_federation_executions);
    TRY(check_connected(lp));
    return request(lp, NULL);
}

hla_status hla_list_federation_execution_members(fw_lp *lp, const char *federation)
{
    WATCH(hla_list_federation_execution_members, federation);
    TRY(check_connected(lp));
    return request(lp, federation ? federation : federation_of(lp)->name);
}

/* The answer is the name and the type, each with its zero byte. */
uint64_t reports_describe_member(fw_lp *lp, const void *details, GByteArray *answer)
{
    (void)details;
    if (!federate_is_member(lp))
        return 0;
    const char *texts[] = {federation_name_of(lp), membership_type(lp)};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_byte_array_append(answer, (const guint8 *)texts[i], (guint)strlen(texts[i]) + 1);
    return 1;
}

static void give_members(fw_lp *lp, const char *name)
{
    struct survey survey = everywhere_ask(lp, ASK_MEMBER, NULL, 0);
    hla_federation_execution_member *members = layer_allocate(lp, (survey.sum + 1) * sizeof *members + survey.size);
    char *text = (char *)(members + survey.sum);
    if (survey.size)
        memcpy(text, survey.answers, survey.size);
    for (size_t i = 0; i < survey.sum; i++) {
        members[i] = (hla_federation_execution_member){text, text + strlen(text) + 1};
        text = strchr(members[i].type, '\0') + 1;
    }
    CALL_BACK(lp, report_federation_execution_members, name, members, survey.sum);
    layer_free(lp, members);
}

static void answer(fw_lp *lp, const fw_event *request)
{
    const hla_federation *federation = federation_of(lp);
    hla_federation_execution only = {federation->name,
                                     lp->time_type == FW_INT64 ? "HLAinteger64Time" : "HLAfloat64Time"};
    if (!request->size)
        CALL_BACK(lp, report_federation_executions, &only, federation->exists);
    else if (executions_find(lp, request->data) == HLA_OK)
        give_members(lp, request->data);
    else
        CALL_BACK(lp, report_federation_execution_does_not_exist, request->data);
}

void reports_give(fw_lp *lp)
{
    struct parcel *request = parcels_take(lp, ROW_CONNECTION, CONNECTION_REQUESTS);
    if (!request)
        return;
    if (check_connected(lp) == HLA_OK)
        answer(lp, &request->event);
    layer_free(lp, request);
}
