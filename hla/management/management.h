/* The management object model, as the rest of the RTI sees it.
 *
 * Until a federate publishes or subscribes to one of its classes it is not there. That first call is exclusive, and
 * makes every member watched. Each federate's LP then answers for that federate, and one LP for the federation. */
#ifndef HLA_MANAGEMENT_MANAGEMENT_H
#define HLA_MANAGEMENT_MANAGEMENT_H

#include "hla/lifecycle/everywhere.h"
#include "hla/ownership/letter.h"

/* The RTI's instances have the registrar 0. That of a federate has the federate's handle. */
#define FEDERATION_INSTANCE ((hla_instance)UINT32_MAX)

/* What an attribute of the federation's instance follows. */
enum aspect { ASPECT_FIXED, ASPECT_MEMBERS, ASPECT_MODULES, ASPECT_SAVES, ASPECT_SWITCHES };

bool is_management_class(const fom_class *class);

/* Call once the federate has joined with those modules, and before it is forgotten. */
void management_join(fw_lp *lp, const fom_source *modules, size_t count);
void management_resign(fw_lp *lp);

/* Call before the federate is resigned for a fault. */
void management_report_loss(fw_lp *lp, const char *fault);

void management_note_change(fw_lp *lp, enum aspect aspect);
void management_follow_saves(fw_lp *lp, const struct progress *before);

/* Call after a restore, which may bring back federates that another run watched, or that were not watched yet. */
void management_follow_restore(fw_lp *lp);

/* Call before and after subscribing to a class, and after publishing one or moving a subscription's region. */
hla_status management_check_subscription(fw_lp *lp, const fom_class *class);
void management_follow_declaration(fw_lp *lp, const fom_class *class);

/* Call before and after turning a switch on. */
hla_status management_check_switch(fw_lp *lp, enum hla_switch which);
void management_follow_switches(fw_lp *lp);

/* For a watched federate that is about to be given an interaction. */
void management_note_received(fw_lp *lp, const fom_class *sent, hla_transportation transportation, bool is_directed);

/* For a request with a region, of the class's space, for attributes of one of the RTI's classes. */
void management_request_within(fw_lp *lp, const fom_class *class, struct share share, const struct ddm_range *box);

/* In place of the home, for a letter that the running federate writes about an instance or a class of the RTI's. */
void management_take_letter(fw_lp *lp, const struct letter *letter);

/* For EVENT_MANAGEMENT and EVENT_FROM_RTI. */
void management_accept(fw_lp *lp, const fw_event *event);

actor management_act;
respondent management_respond;

#endif
