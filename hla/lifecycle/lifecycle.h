/* A federate's life around its membership, and that of the federation. */
#ifndef HLA_LIFECYCLE_LIFECYCLE_H
#define HLA_LIFECYCLE_LIFECYCLE_H

#include "hla/federate.h"
#include "hla/lifecycle/everywhere.h"

/* The ids of ROW_CONNECTION. */
enum { CONNECTION_STATE, CONNECTION_REQUESTS };

/* The kinds of EVENT_LIFECYCLE. A text follows that one byte. */
enum lifecycle_verb { LIFECYCLE_REPORT, LIFECYCLE_RESIGN, LIFECYCLE_DISCONNECT, LIFECYCLE_START };

/* Observers go unseen. */
static inline bool federate_is_member(const fw_lp *lp)
{
    return federate_of(lp)->joined && !federate_type_of(lp)->is_observer;
}

/* ---- connection.c ---- */

void lifecycle_accept(fw_lp *lp, const fw_event *event);
void lifecycle_send(fw_lp *lp, fw_id to, enum lifecycle_verb verb, const char *text);

hla_status check_connected(fw_lp *lp);

/* Refuses a text that no event could carry. */
hla_status check_text(fw_lp *lp, const char *what, const char *text);

/* ---- membership.c ---- */

/* For a federate that is joined. */
const char *membership_type(const fw_lp *lp);
hla_resign_action membership_directive(const fw_lp *lp);

/* Resigns a federate that is joined, and cancels and divests whatever `action` leaves. It gives no callback. */
void membership_end(fw_lp *lp, hla_resign_action action);

/* The same, and then it gives federate_resigned. */
void membership_expel(fw_lp *lp, hla_resign_action action, const char *reason);

/* ---- executions.c ---- */

/* Refuses unless the federate is connected and that federation exists. */
hla_status executions_find(fw_lp *lp, const char *name);

/* Call when the witness that the federation has members may cease to be one. */
void executions_dismiss_witness(fw_lp *lp);

actor executions_act_create, executions_act_destroy, executions_act_witness;
respondent executions_stand_as_witness, executions_stop, executions_start_anew;

/* ---- reports.c ---- */

/* Answers the federate's oldest request for a list. */
void reports_give(fw_lp *lp);
respondent reports_describe_member;

/* ---- baggage.c: what belongs to the program that a federate is, and so outlasts its books ---- */

void baggage_pack(fw_lp *lp, GByteArray *baggage);
void baggage_unpack(fw_lp *lp, const void *baggage, size_t size);

/* Call when the federate's pending events have been dropped or replaced. */
void baggage_renew_events(fw_lp *lp);

#endif
