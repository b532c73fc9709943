/* What a federate subscribes to. The books' SUBSCRIBED has all of it; this tells how. */
#ifndef HLA_SUBSCRIPTIONS_H
#define HLA_SUBSCRIPTIONS_H

#include "hla/books.h"
#include "hla/regions/uses.h"

/* What is subscribed without regions. */
uint64_t subscription_plain_bits(const fw_lp *lp, const fom_class *class, uint32_t word);

/* What is subscribed in any way that is not passive. */
uint64_t subscription_active_bits(const fw_lp *lp, const fom_class *class, uint32_t word);

/* Whether it needs all that is sent for the class, wherever that is. */
bool subscription_is_wide(const fw_lp *lp, const fom_class *class);

uint64_t subscription_regional_match(const fw_lp *lp, const fom_class *class, uint32_t word, uint64_t bits,
                                     const struct area *sent);

/* Those of `bits` that are subscribed in a way that overlaps what they were sent with. */
static inline uint64_t subscription_match(const fw_lp *lp, fom_kind kind, const fom_class *class, uint32_t word,
                                          uint64_t bits, const struct area *sent)
{
    bits &= declared_bits_of_kind(lp, kind, class, word, SUBSCRIBED);
    return bits && federate_of(lp)->habits & HABIT_REGIONS ? subscription_regional_match(lp, class, word, bits, sent)
                                                           : bits;
}

/* Call when the uses of regions for that word have gained `bits`, or may have lost some if that is 0. */
void subscription_recount(fw_lp *lp, const fom_class *class, uint32_t word, uint64_t bits);

/* Call at the end of every change to the class's subscriptions. `has_narrowed` is as for scope_follow_subscription. */
void subscription_settle(fw_lp *lp, const fom_class *class, bool has_narrowed);

#endif
