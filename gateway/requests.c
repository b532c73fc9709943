/* The calls that need more than their arguments passed on, and the response to any. */
#include "gateway/calls.h"
#include "gateway/session.h"

static const char *const time_types[] = {[FW_FLOAT64] = "HLAfloat64Time", [FW_INT64] = "HLAinteger64Time"};

hla_status call_refuse(struct call *call, hla_status status, const char *cause)
{
    call->cause = cause;
    return status;
}

/* ---- Federations ---- */

hla_status call_create(fw_lp *lp, struct call *call, const union value *modules, const union value *mim,
                       const char *time_type)
{
    bool is_integer = g_strcmp0(time_type, time_types[FW_INT64]) == 0;
    if (time_type && *time_type && !is_integer && !g_str_equal(time_type, time_types[FW_FLOAT64]))
        return call_refuse(call, HLA_COULD_NOT_CREATE_LOGICAL_TIME_FACTORY,
                           "time is HLAfloat64Time or HLAinteger64Time");
    fom_source *sources, *mim_source = NULL;
    size_t room = MOST_MODULE_BYTES;
    if ((call->cause = modules_unpack(modules, &sources, &room, call->kept)))
        return HLA_COULD_NOT_OPEN_FDD;
    if (mim && (call->cause = modules_unpack(mim, &mim_source, &room, call->kept)))
        return g_str_equal(mim_source->name, "HLAstandardMIM") ? HLA_DESIGNATOR_IS_HLA_STANDARD_MIM
                                                               : HLA_COULD_NOT_OPEN_MIM;
    return hla_create_federation_execution_with_time(lp, call->in[0].text, sources, modules->list.count, mim_source,
                                                     is_integer ? FW_INT64 : FW_FLOAT64);
}

hla_status call_join(fw_lp *lp, struct call *call, const char *name, const union value *texts,
                     const union value *modules)
{
    fom_source *sources = NULL;
    size_t room = MOST_MODULE_BYTES;
    if (modules && (call->cause = modules_unpack(modules, &sources, &room, call->kept)))
        return HLA_COULD_NOT_OPEN_FDD;
    call->out.joined.time_type = time_types[lp->time_type];
    return hla_join_federation_execution_with_name(lp, name, texts[0].text, texts[1].text, sources,
                                                   modules ? modules->list.count : 0, &call->out.joined.handle);
}

/* ---- Connecting ---- */

hla_status call_disconnect(fw_lp *lp, struct call *call)
{
    hla_status status = hla_disconnect(lp);
    if (status == HLA_OK)
        seating_leave(call->session);
    return status;
}

static const union value *argument_with(const struct call *call, char letter)
{
    const char *letters = call_type(call->number)->arguments, *place = strchr(letters, letter);
    return place ? &call->in[place - letters] : NULL;
}

static hla_status connect_session(struct call *call)
{
    struct session *session = call->session;
    const char *settings = argument_with(call, 'c') ? argument_with(call, 'c')->text : "";
    session->is_of_2010 = g_str_has_prefix(settings, "API.version=IEEE 1516-2010");
    if (!access_is_granted(session->gateway, argument_with(call, 'k'), settings)) {
        call->exception = "Unauthorized";
        session->refusals++;
        return call_refuse(call, HLA_CONNECTION_FAILED,
                           "the server needs its password, as HLAplainTextPassword or as the setting password=");
    }
    if (session->gateway->has_ended)
        return call_refuse(call, HLA_CONNECTION_FAILED, "the run has ended");
    if (!seating_take(session))
        return call_refuse(call, HLA_CONNECTION_FAILED, "all seats are taken; the server's --seats gives more");
    session->is_admitted = true;
    return HLA_OK;
}

/* The end of the run resigns all federates and destroys the federation, so those who then ask for that have it. */
hla_status call_without_seat(struct call *call)
{
    bool has_ended = call->session->gateway->has_ended;
    if (call->number <= LAST_CONNECT)
        return connect_session(call);
    if (call->number == CALL_DISCONNECT || (has_ended && (call->number == CALL_RESIGN || call->number == CALL_DESTROY)))
        return HLA_OK;
    return call_refuse(call, HLA_NOT_CONNECTED, has_ended ? "the run has ended" : "the federate is not connected");
}

/* ---- Responses ---- */

/* Clients of 2010 translate only some of the names of 2025. */
static const char *exception_name(hla_status status, bool is_of_2010)
{
    static const struct {
        hla_status status;
        const char *name;
        bool is_for_all;
    } names[] = {{HLA_COULD_NOT_OPEN_FDD, "CouldNotOpenFOM", true},
                 {HLA_ERROR_READING_FDD, "ErrorReadingFOM", true},
                 {HLA_INCONSISTENT_FDD, "InconsistentFOM"},
                 {HLA_INVALID_TRANSPORTATION_TYPE, "InvalidTransportationTypeHandle"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i].status == status && (names[i].is_for_all || !is_of_2010))
            return names[i].name;
    return hla_status_name(status);
}

void call_answer(fw_lp *lp, const struct call *call, hla_status status, GString *out)
{
    enum { EXCEPTION = 1 };
    if (status == HLA_OK) {
        encode_message(out, call->number + 1, call_type(call->number)->result, &call->out);
        return;
    }
    const char *name = call->exception ? call->exception : exception_name(status, call->session->is_of_2010);
    encode_message(out, EXCEPTION, "ss",
                   VALUES({.text = name}, {.text = call->cause ? call->cause : hla_error_message(lp)}));
}
