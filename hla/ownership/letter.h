/* What federates tell one another about an instance's ownership.
 *
 * Each letter goes to or from the instance's home, and those between two LPs keep their order. So the home always hears
 * an owner's verdicts before its release, and a former owner drops what it is sent before it can own again. A letter is
 * about one word of attributes. */
#ifndef HLA_OWNERSHIP_LETTER_H
#define HLA_OWNERSHIP_LETTER_H

#include "hla/books.h"

enum verb {
    /* To the home, from: */
    CLAIM,      /* an acquirer. `flag`: only if available */
    CANCEL,     /* an acquirer, of all its claims to those attributes */
    RELEASE,    /* the owner */
    REJECT,     /* the owner, of one claim */
    OFFER,      /* the owner, which starts to negotiate */
    RESCIND,    /* the owner, which stops */
    ASK_OFFERS, /* one that has just become able to own */
    QUERY,      /* anyone */
    SEEK,       /* one that would discover the instance, if it still exists */
    DELETED,    /* the deleter. `ticket`: the time before which it may retract that */
    RESTORED,   /* the deleter */

    /* From the home, to: */
    CLAIMED,   /* the owner */
    CANCELLED, /* the owner */
    REVIEW,    /* the owner, from itself: callbacks may be due */
    GRANTED,   /* an acquirer */
    REJECTED,  /* an acquirer */
    OFFERED,   /* all who know the instance */
    OWNED_BY,  /* one that queried. `party` is 0 for nobody */
    EXISTS,    /* subscribers, with what is owned. `flag`: they must seek it first. `ticket`: newly owned */
    FOUND,     /* one that seeks */

    /* Requests for updates, from `party`: */
    REQUEST,       /* to the home */
    REQUEST_CLASS, /* to the homes of all instances of `class` */
    PROVIDE,       /* on to an owner */
};

/* Some attributes of an instance. */
struct share {
    hla_instance instance;
    uint64_t bits;
    uint64_t word;
};

struct letter {
    struct share share;
    uint64_t ticket;    /* with `party`, names a claim, an offer or a search */
    hla_federate party; /* whose claim, offer, query or attributes */
    uint16_t verb, flag;
    uint64_t class; /* as registered, in the letters for discovery */
    hla_bytes tag;  /* in those, the instance's chosen name */
};

static inline struct share share_with(struct share share, uint64_t bits)
{
    share.bits = bits;
    return share;
}

static inline struct letter letter_with(const struct letter *letter, enum verb verb, uint64_t bits)
{
    struct letter changed = *letter;
    changed.verb = verb;
    changed.share.bits = bits;
    return changed;
}

/* A letter on the caller's own behalf. */
static inline struct letter letter_about(const fw_lp *lp, enum verb verb, struct share share)
{
    return (struct letter){share, .party = federate_handle(lp->id), .verb = verb};
}

/* A ticket that the federate has never used. */
uint64_t letter_new_ticket(fw_lp *lp);

hla_status letter_check_tag(fw_lp *lp, hla_bytes tag);

/* A federate that is the home itself deals with the letter at once. */
void letter_send_home(fw_lp *lp, struct letter letter);
void letter_send(fw_lp *lp, hla_federate to, struct letter letter);
void letter_multicast(fw_lp *lp, fw_group group, struct letter letter);

#endif
