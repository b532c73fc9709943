/* An owner's side of a transfer: divesting, and answering claims. */
#include "hla/advisories/advisories.h"
#include "hla/objects.h"
#include "hla/ownership/service.h"
#include "hla/retraction.h"

static uint64_t divesting_bits(const fw_lp *lp, struct share share)
{
    return stakes_bits(lp, ROW_DIVESTING, share);
}

static uint64_t wanted_bits(const fw_lp *lp, struct share share)
{
    return stakes_bits(lp, ROW_WANTED, share);
}

static uint64_t confirmable_bits(const fw_lp *lp, struct share share)
{
    return stakes_marked(lp, ROW_DIVESTING, share);
}

static void send_rejection(fw_lp *lp, const struct letter *claim, uint64_t bits)
{
    struct letter rejection = letter_with(claim, REJECT, bits);
    rejection.tag = HLA_NO_TAG;
    if (bits)
        letter_send_home(lp, rejection);
}

/* Rejects the claims of `party`, or of all if that is 0. */
static void reject(fw_lp *lp, struct share share, hla_federate party, bool only_if_available)
{
    EACH_STAKE(claim, lp, ROW_WANTED, share)
        if ((!party || claim->letter.party == party) && (!only_if_available || claim->letter.flag))
            send_rejection(lp, &claim->letter, stake_strip(lp, claim, share.bits));
    stakes_tidy(lp, ROW_WANTED, share);
    uint64_t unwanted = ~wanted_bits(lp, share);
    EACH_STAKE(divesting, lp, ROW_DIVESTING, share)
        stake_mark(lp, divesting, unwanted, false);
}

/* The tag is copied, since the owner's answer frees the stake that has it. */
static void request_release(fw_lp *lp, struct share share, hla_bytes tag)
{
    void *copy = tag.size ? memcpy(layer_allocate(lp, tag.size), tag.data, tag.size) : NULL;
    tag.data = copy;
    SHARE_CALL_BACK(lp, request_attribute_ownership_release, share, tag);
    if (copy)
        layer_free(lp, copy);
}

/* Gives one callback that is due, or returns false. */
static bool call_back(fw_lp *lp, struct share share)
{
    uint64_t divesting = divesting_bits(lp, share);
    share.bits = divesting & wanted_bits(lp, share) & ~confirmable_bits(lp, share);
    if (share.bits) {
        EACH_STAKE(stake, lp, ROW_DIVESTING, share)
            stake_mark(lp, stake, share.bits, true);
        SHARE_CALL_BACK(lp, request_divestiture_confirmation, share);
        return true;
    }
    EACH_STAKE(claim, lp, ROW_WANTED, share) {
        share.bits = stake_mark(lp, claim, ~claim->marked & ~divesting, true);
        if (share.bits) {
            request_release(lp, share, claim->letter.tag);
            return true;
        }
    }
    return false;
}

void owner_take(fw_lp *lp, const struct letter *letter)
{
    struct share share = letter->share;
    if (letter->verb == CANCELLED) {
        reject(lp, share, letter->party, false);
    } else if (letter->verb == CLAIMED) {
        uint64_t kept = letter->flag ? divesting_bits(lp, share) : UINT64_MAX, owned = owned_bits(lp, share);
        uint64_t dormant = retraction_dormant_bits(lp, share.instance, (uint32_t)share.word);
        send_rejection(lp, letter, share.bits & (dormant | (owned & ~kept)));
        stakes_add(lp, ROW_WANTED, letter_with(letter, CLAIMED, share.bits & owned & kept));
    }
    while (call_back(lp, share))
        continue;
}

/* The home is told first, since it may have yet to note what a private instance's registrar owns. */
void owner_release(fw_lp *lp, struct share share, hla_bytes tag)
{
    struct letter release = letter_about(lp, RELEASE, share);
    release.tag = tag;
    release.flag = scope_is_followed(lp);
    letter_send_home(lp, release);
    objects_disown(lp, share);
    stakes_remove(lp, ROW_WANTED, share);
    stakes_remove(lp, ROW_DIVESTING, share);
}

static void review_later(fw_lp *lp, struct share share)
{
    if (wanted_bits(lp, share) & share.bits)
        letter_send(lp, federate_handle(lp->id), letter_about(lp, REVIEW, share));
}

static void negotiate(fw_lp *lp, struct share share, hla_bytes tag)
{
    struct letter offer = letter_about(lp, OFFER, share);
    stakes_add(lp, ROW_DIVESTING, offer);
    offer.tag = tag;
    letter_send_home(lp, offer);
    review_later(lp, share);
}

static void stop_negotiating(fw_lp *lp, struct share share, hla_bytes tag)
{
    (void)tag;
    share.bits = stakes_remove(lp, ROW_DIVESTING, share);
    if (!share.bits)
        return;
    letter_send_home(lp, letter_about(lp, RESCIND, share));
    reject(lp, share, 0, true);
    review_later(lp, share);
}

static void deny(fw_lp *lp, struct share share, hla_bytes tag)
{
    (void)tag;
    reject(lp, share, 0, false);
}

void owner_stop_arbitrating(fw_lp *lp, struct share share)
{
    deny(lp, share, HLA_NO_TAG);
    stop_negotiating(lp, share, HLA_NO_TAG);
}

#define NEGOTIATES divesting_bits, ALL, HLA_ATTRIBUTE_DIVESTITURE_WAS_NOT_REQUESTED, "has not offered"

hla_status hla_unconditional_attribute_ownership_divestiture(fw_lp *lp, hla_instance instance,
                                                             const hla_attribute *attributes, size_t count)
{
    WATCH(hla_unconditional_attribute_ownership_divestiture, instance, attributes, count);
    static const struct ownership_service service = {owner_release, FOM_DIVEST, {{OWNS}}};
    return ownership_serve(lp, &service, (struct attribute_set){instance, attributes, count}, HLA_NO_TAG);
}

hla_status hla_negotiated_attribute_ownership_divestiture(fw_lp *lp, hla_instance instance,
                                                          const hla_attribute *attributes, size_t count, hla_bytes tag)
{
    WATCH(hla_negotiated_attribute_ownership_divestiture, instance, attributes, count, tag);
    static const struct ownership_service service = {
        negotiate,
        FOM_DIVEST,
        {{OWNS}, {divesting_bits, NONE, HLA_ATTRIBUTE_ALREADY_BEING_DIVESTED, "has already offered"}}};
    return ownership_serve(lp, &service, (struct attribute_set){instance, attributes, count}, tag);
}

hla_status hla_confirm_divestiture(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count,
                                   hla_bytes tag)
{
    WATCH(hla_confirm_divestiture, instance, attributes, count, tag);
    static const struct ownership_service service = {
        owner_release,
        .preconditions = {
            {OWNS}, {NEGOTIATES}, {confirmable_bits, ALL, HLA_NO_ACQUISITION_PENDING, "knows of no acquirer for"}}};
    return ownership_serve(lp, &service, (struct attribute_set){instance, attributes, count}, tag);
}

hla_status hla_cancel_negotiated_attribute_ownership_divestiture(fw_lp *lp, hla_instance instance,
                                                                 const hla_attribute *attributes, size_t count)
{
    WATCH(hla_cancel_negotiated_attribute_ownership_divestiture, instance, attributes, count);
    static const struct ownership_service service = {stop_negotiating, .preconditions = {{OWNS}, {NEGOTIATES}}};
    return ownership_serve(lp, &service, (struct attribute_set){instance, attributes, count}, HLA_NO_TAG);
}

hla_status hla_attribute_ownership_release_denied(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                                  size_t count)
{
    WATCH(hla_attribute_ownership_release_denied, instance, attributes, count);
    static const struct ownership_service service = {deny, .preconditions = {{OWNS}}};
    return ownership_serve(lp, &service, (struct attribute_set){instance, attributes, count}, HLA_NO_TAG);
}

hla_status hla_attribute_ownership_divestiture_if_wanted(fw_lp *lp, hla_instance instance,
                                                         const hla_attribute *attributes, size_t count,
                                                         hla_attribute *divested, size_t *divested_count)
{
    WATCH(hla_attribute_ownership_divestiture_if_wanted, instance, attributes, count, divested, divested_count);
    static const struct ownership_service service = {NULL, FOM_DIVEST, {{OWNS}}};
    TRY(ownership_serve(lp, &service, (struct attribute_set){instance, attributes, count}, HLA_NO_TAG));
    size_t total = 0;
    for (uint32_t word = 0; word < words_of(known_class(lp, instance)); word++) {
        struct share share = {instance, .word = word};
        share.bits = attribute_bits(lp, attributes, count, word) & wanted_bits(lp, share);
        if (share.bits)
            owner_release(lp, share, HLA_NO_TAG);
        total += divested ? share_handles(lp, share, divested + total) : (size_t)__builtin_popcountll(share.bits);
    }
    if (divested_count)
        *divested_count = total;
    return HLA_OK;
}

hla_status hla_is_attribute_owned_by_federate(fw_lp *lp, hla_instance instance, hla_attribute attribute, bool *is_owned)
{
    WATCH(hla_is_attribute_owned_by_federate, instance, attribute, is_owned);
    static const struct ownership_service service = {0};
    TRY(ownership_serve(lp, &service, (struct attribute_set){instance, &attribute, 1}, HLA_NO_TAG));
    const fom_member *member = fom_member_at(federation_of(lp)->fom, FOM_OBJECT, attribute);
    *is_owned = owned_bits(lp, (struct share){instance, .word = member->index / WORD_BITS}) & bit_of(member);
    return HLA_OK;
}
