/* Connecting, and being put out by force. */
#include "hla/management/management.h"
#include "hla/saving/saving.h"

enum connection { CONNECTED_UNASKED, CONNECTED, DISCONNECTED };

static enum connection connection_of(const fw_lp *lp)
{
    return (enum connection)books_read(lp, ROW_CONNECTION, CONNECTION_STATE, 0, 0);
}

static void set_connection(fw_lp *lp, enum connection connection)
{
    books_edit(lp, ROW_CONNECTION, CONNECTION_STATE, 0)->words[0] = connection;
}

hla_status check_connected(fw_lp *lp)
{
    require_federate(lp);
    return connection_of(lp) == DISCONNECTED ? REFUSE(lp, HLA_NOT_CONNECTED, "the federate is disconnected") : HLA_OK;
}

hla_status check_member(fw_lp *lp)
{
    TRY(check_connected(lp));
    return federate_of(lp)->joined
               ? HLA_OK
               : REFUSE(lp, HLA_FEDERATE_NOT_EXECUTION_MEMBER, "the federate has not joined, or has resigned");
}

hla_status refuse_call(fw_lp *lp)
{
    TRY(check_member(lp));
    return saving_check_idle(lp);
}

hla_status check_text(fw_lp *lp, const char *what, const char *text)
{
    enum { LONGEST_TEXT = 1 << 20 };
    return text && strlen(text) <= LONGEST_TEXT
               ? HLA_OK
               : REFUSE(lp, HLA_RTI_INTERNAL_ERROR, "%s is NULL, or longer than the limit of 1 MiB", what);
}

hla_status hla_connect(fw_lp *lp)
{
    WATCH(hla_connect);
    require_federate(lp);
    if (connection_of(lp) == CONNECTED)
        return REFUSE(lp, HLA_ALREADY_CONNECTED, "the federate has connected already");
    set_connection(lp, CONNECTED);
    return HLA_OK;
}

hla_status hla_disconnect(fw_lp *lp)
{
    WATCH(hla_disconnect);
    require_federate(lp);
    if (federate_of(lp)->joined)
        return REFUSE(lp, HLA_FEDERATE_IS_EXECUTION_MEMBER, "the federate must resign first");
    set_connection(lp, DISCONNECTED);
    return HLA_OK;
}

void lifecycle_send(fw_lp *lp, fw_id to, enum lifecycle_verb verb, const char *text)
{
    size_t size = strlen(text) + 1;
    char *draft = layer_draft(lp, 1 + size);
    *draft = (char)verb;
    memcpy(draft + 1, text, size);
    if (!layer_is_finishing(lp))
        layer_send(lp, to, EVENT_LIFECYCLE, draft, 1 + size);
}

static hla_status force(fw_lp *lp, hla_federate federate, enum lifecycle_verb verb, const char *reason)
{
    TRY(check_connected(lp));
    TRY(check_text(lp, "the reason", reason));
    if (!federation_set_with(federation_of(lp), federate))
        return REFUSE(lp, HLA_INVALID_FEDERATE_HANDLE, "no federate has the handle %u", federate);
    lifecycle_send(lp, federate - 1, verb, reason);
    return HLA_OK;
}

hla_status hla_force_resignation(fw_lp *lp, hla_federate federate, const char *reason)
{
    WATCH(hla_force_resignation, federate, reason);
    return force(lp, federate, LIFECYCLE_RESIGN, reason);
}

hla_status hla_force_disconnection(fw_lp *lp, hla_federate federate, const char *fault)
{
    WATCH(hla_force_disconnection, federate, fault);
    return force(lp, federate, LIFECYCLE_DISCONNECT, fault);
}

static void lose_connection(fw_lp *lp, const char *fault)
{
    management_report_loss(lp, fault);
    if (federate_of(lp)->joined)
        membership_end(lp, membership_directive(lp));
    set_connection(lp, DISCONNECTED);
    CALL_BACK(lp, connection_lost, fault);
}

void lifecycle_accept(fw_lp *lp, const fw_event *event)
{
    const char *text = (const char *)event->data + 1;
    enum lifecycle_verb verb = *(const uint8_t *)event->data;
    if (verb == LIFECYCLE_REPORT)
        reports_give(lp);
    else if (verb == LIFECYCLE_START)
        CALL_BACK(lp, start);
    else if (verb == LIFECYCLE_RESIGN && federate_of(lp)->joined)
        membership_expel(lp, membership_directive(lp), text);
    else if (verb == LIFECYCLE_DISCONNECT && connection_of(lp) != DISCONNECTED)
        lose_connection(lp, text);
}
