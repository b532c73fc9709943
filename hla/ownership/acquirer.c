/* The other side of a transfer: claiming attributes, being offered them, and asking who owns them. */
#include "hla/advisories/advisories.h"
#include "hla/objects.h"
#include "hla/ownership/service.h"

static uint64_t asked_bits(const fw_lp *lp, struct share share)
{
    return stakes_bits(lp, ROW_ASKED, share);
}

static uint64_t cancelling_bits(const fw_lp *lp, struct share share)
{
    return stakes_marked(lp, ROW_ASKED, share);
}

/* Asked for, and not only if available. */
static uint64_t waiting_bits(const fw_lp *lp, struct share share)
{
    uint64_t bits = 0;
    EACH_STAKE(claim, lp, ROW_ASKED, share)
        bits |= claim->letter.flag ? 0 : stake_bits(claim);
    return bits;
}

/* A federate that has stopped asking, by resigning or through a removal, hands the attributes back. */
static void take_grant(fw_lp *lp, const struct letter *letter)
{
    struct share taken = share_with(letter->share, stakes_remove(lp, ROW_ASKED, letter->share));
    struct letter release = letter_about(lp, RELEASE, share_with(taken, letter->share.bits & ~taken.bits));
    release.flag = true; /* it may have subscribed since, and not been told of what it seemed to own */
    if (release.share.bits)
        letter_send_home(lp, release);
    if (!taken.bits)
        return;
    objects_own(lp, taken.instance, known_class(lp, taken.instance), (uint32_t)taken.word, taken.bits);
    objects_follow_gain(lp, taken.instance);
    SHARE_CALL_BACK(lp, attribute_ownership_acquisition_notification, taken, letter->tag);
    scope_review(lp, taken.instance);
    needs_ask(lp, taken.instance);
}

/* One callback for each event, since the first could change what the second is about. */
static void take_rejection(fw_lp *lp, const struct letter *letter)
{
    uint64_t cancelling = letter->share.bits & cancelling_bits(lp, letter->share);
    struct letter part = letter_with(letter, REJECTED, cancelling ? cancelling : letter->share.bits);
    if (part.share.bits != letter->share.bits)
        letter_send(lp, letter->party, letter_with(letter, REJECTED, letter->share.bits & ~cancelling));
    part.share.bits = stakes_remove_named(lp, ROW_ASKED, &part);
    if (cancelling)
        SHARE_CALL_BACK(lp, confirm_attribute_ownership_acquisition_cancellation, part.share);
    else
        SHARE_CALL_BACK(lp, attribute_ownership_unavailable, part.share);
}

/* An offer can come twice: to all, and in answer to this federate. */
static void take_offer(fw_lp *lp, const struct letter *letter)
{
    struct share share = letter->share;
    if (letter->flag) {
        scope_note(lp, share, 0);
        scope_review(lp, share.instance);
    }
    share.bits &= published_bits(lp, share) & ~owned_bits(lp, share) & ~asked_bits(lp, share);
    EACH_STAKE(seen, lp, ROW_OFFERS_SEEN, share)
        if (seen->letter.ticket == letter->ticket)
            share.bits &= ~stake_bits(seen);
    if (!share.bits || letter->party == federate_handle(lp->id))
        return;
    stakes_remove(lp, ROW_OFFERS_SEEN, share);
    stakes_add(lp, ROW_OFFERS_SEEN, (struct letter){share, letter->ticket});
    SHARE_CALL_BACK(lp, request_attribute_ownership_assumption, share, letter->tag);
}

static void take_answer(fw_lp *lp, const struct letter *letter)
{
    if (!registrar_of(letter->share.instance))
        SHARE_CALL_BACK(lp, attribute_is_owned_by_rti, letter->share);
    else if (letter->party)
        SHARE_CALL_BACK(lp, inform_attribute_ownership, letter->share, letter->party);
    else
        SHARE_CALL_BACK(lp, attribute_is_not_owned, letter->share);
}

void acquirer_take(fw_lp *lp, const struct letter *letter)
{
    static void (*const takers[])(fw_lp *, const struct letter *) = {
        [GRANTED] = take_grant, [REJECTED] = take_rejection, [OFFERED] = take_offer, [OWNED_BY] = take_answer};
    takers[letter->verb](lp, letter);
}

static void send_claim(fw_lp *lp, struct share share, hla_bytes tag, bool if_available)
{
    if (!share.bits)
        return;
    struct letter claim = letter_about(lp, CLAIM, share);
    claim.ticket = letter_new_ticket(lp);
    claim.flag = if_available;
    stakes_remove(lp, ROW_ASKED, share);
    stakes_add(lp, ROW_ASKED, claim);
    claim.tag = tag;
    letter_send_home(lp, claim);
}

static void acquire(fw_lp *lp, struct share share, hla_bytes tag)
{
    send_claim(lp, share_with(share, share.bits & ~waiting_bits(lp, share)), tag, false);
}

static void acquire_if_available(fw_lp *lp, struct share share, hla_bytes tag)
{
    send_claim(lp, share_with(share, share.bits & ~asked_bits(lp, share)), tag, true);
}

static void cancel(fw_lp *lp, struct share share, hla_bytes tag)
{
    (void)tag;
    uint64_t open = 0;
    EACH_STAKE(claim, lp, ROW_ASKED, share)
        open |= stake_mark(lp, claim, share.bits & ~claim->marked, true);
    if (open)
        letter_send_home(lp, letter_about(lp, CANCEL, share_with(share, open)));
}

void acquirer_give_up(fw_lp *lp, struct share share)
{
    cancel(lp, share, HLA_NO_TAG);
    stakes_remove(lp, ROW_ASKED, share);
    stakes_remove(lp, ROW_OFFERS_SEEN, share);
}

static void query(fw_lp *lp, struct share share, hla_bytes tag)
{
    (void)tag;
    letter_send_home(lp, letter_about(lp, QUERY, share));
}

#define PUBLISHES published_bits, ALL, HLA_ATTRIBUTE_NOT_PUBLISHED, "does not publish"
#define LACKS owned_bits, NONE, HLA_FEDERATE_OWNS_ATTRIBUTES, "already owns"

hla_status hla_attribute_ownership_acquisition(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                               size_t count, hla_bytes tag)
{
    WATCH(hla_attribute_ownership_acquisition, instance, attributes, count, tag);
    static const struct ownership_service service = {
        acquire,
        FOM_ACQUIRE,
        {{PUBLISHES},
         {LACKS},
         {cancelling_bits, NONE, HLA_ATTRIBUTE_ALREADY_BEING_ACQUIRED, "is still cancelling its acquisition of"}}};
    return ownership_serve(lp, &service, (struct attribute_set){instance, attributes, count}, tag);
}

hla_status hla_attribute_ownership_acquisition_if_available(fw_lp *lp, hla_instance instance,
                                                            const hla_attribute *attributes, size_t count)
{
    WATCH(hla_attribute_ownership_acquisition_if_available, instance, attributes, count);
    static const struct ownership_service service = {
        acquire_if_available,
        FOM_ACQUIRE,
        {{PUBLISHES}, {LACKS}, {waiting_bits, NONE, HLA_ATTRIBUTE_ALREADY_BEING_ACQUIRED, "is already acquiring"}}};
    return ownership_serve(lp, &service, (struct attribute_set){instance, attributes, count}, HLA_NO_TAG);
}

hla_status hla_cancel_attribute_ownership_acquisition(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                                      size_t count)
{
    WATCH(hla_cancel_attribute_ownership_acquisition, instance, attributes, count);
    static const struct ownership_service service = {
        cancel,
        .preconditions = {{owned_bits, NONE, HLA_ATTRIBUTE_ALREADY_OWNED, "already owns"},
                          {waiting_bits, ALL, HLA_ATTRIBUTE_ACQUISITION_WAS_NOT_REQUESTED, "is not acquiring"}}};
    return ownership_serve(lp, &service, (struct attribute_set){instance, attributes, count}, HLA_NO_TAG);
}

hla_status hla_query_attribute_ownership(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                         size_t count)
{
    WATCH(hla_query_attribute_ownership, instance, attributes, count);
    static const struct ownership_service service = {query};
    return ownership_serve(lp, &service, (struct attribute_set){instance, attributes, count}, HLA_NO_TAG);
}
