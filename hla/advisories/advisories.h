/* The advisories. None of this does anything in a federation whose types lack the callbacks. Only the functions that
 * take a letter, and scope_review, call back. */
#ifndef HLA_ADVISORIES_ADVISORIES_H
#define HLA_ADVISORIES_ADVISORIES_H

#include "hla/ownership/letter.h"
#include "hla/switches.h"

/* ---- classes.c: whether anybody subscribes to what a federate publishes ---- */

void relevance_follow_subscription(fw_lp *lp, const fom_class *class);
void relevance_follow_publication(fw_lp *lp, const fom_class *class);
void relevance_follow_switch(fw_lp *lp, fom_kind kind);
void relevance_resign(fw_lp *lp);
void relevance_take(fw_lp *lp, const struct letter *letter);

/* ---- scope.c: which attributes of its instances a subscriber can expect updates of ---- */

static inline bool scope_is_followed(const fw_lp *lp)
{
    return switch_is_on(lp, SWITCH_SCOPE) || switch_is_on(lp, SWITCH_AUTO_PROVIDE) ||
           federation_of(lp)->facts.advises_instances;
}

/* Of the share's attributes, just `reaching` are owned, with regions that overlap. Review the instance afterwards. */
void scope_note(fw_lp *lp, struct share share, uint64_t reaching);
void scope_review(fw_lp *lp, hla_instance instance);

/* For the share's word. A review does this too. */
void scope_report_needs(fw_lp *lp, struct share share);

/* Whether it is followed, and nothing reaches the federate. */
bool scope_is_empty(const fw_lp *lp, hla_instance instance);

/* Has the federate told anew what reaches it. */
void scope_ask(fw_lp *lp, hla_instance instance);

/* Call just before the first word of what is subscribed at the class changes. */
void scope_before_subscribing(fw_lp *lp, const fom_class *class);

/* `has_narrowed`: an attribute that is still subscribed may have lost a region. */
void scope_follow_subscription(fw_lp *lp, const fom_class *class, bool has_narrowed);
void scope_start_afresh(fw_lp *lp);

/* Call before forgetting an instance. */
void scope_forget(fw_lp *lp, hla_instance instance);
void scope_take(fw_lp *lp, const struct letter *letter);

/* ---- needs.c: whether anybody has an owner's attributes in scope ---- */

/* The share is all that the federate has in scope, in that word, and subscribes to actively. */
void needs_report(fw_lp *lp, struct share share);

/* Call when the federate has come to own more of the instance. */
void needs_ask(fw_lp *lp, hla_instance instance);
void needs_follow_switch(fw_lp *lp);
void needs_take(fw_lp *lp, const struct letter *letter);

#endif
