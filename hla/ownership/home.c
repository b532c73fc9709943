#include "hla/ownership/home.h"

#include "hla/discovery.h"
#include "hla/names/names.h"
#include "hla/objects.h"
#include "hla/ownership/stakes.h"
#include "hla/routes.h"

/* The columns of ROW_HOME. The first has the class, and these flags. */
enum { DESCRIPTION, RETRACTABLE_UNTIL };
#define HAS_TRAVELLED (UINT64_C(1) << 32) /* another federate has had the privilege to delete */
#define IS_DELETED (UINT64_C(1) << 33)

static uint64_t description_of(const fw_lp *lp, hla_instance instance)
{
    return books_read(lp, ROW_HOME, instance, 0, DESCRIPTION);
}

const fom_class *home_class_of(const fw_lp *lp, hla_instance instance)
{
    return class_at(lp, FOM_OBJECT, (fom_handle)description_of(lp, instance));
}

void home_adopt(fw_lp *lp, hla_instance instance)
{
    if (!instance_is_private(lp, instance))
        return;
    const fom_class *class = known_class(lp, instance);
    books_edit(lp, ROW_INSTANCE, instance, 0)->words[REGISTERED_AS] = class->handle;
    books_edit(lp, ROW_HOME, instance, 0)->words[DESCRIPTION] = class->handle;
    for (uint32_t word = 0; word < words_of(class); word++) {
        struct share owned = {instance, books_read(lp, ROW_OWNED, instance, word, HELD), word};
        stakes_add(lp, ROW_HOLDERS, letter_about(lp, GRANTED, owned));
    }
    routes_follow_instance(lp, instance, class);
}

/* ---- Discovery ---- */

bool home_vouches_for(const fw_lp *lp, hla_instance instance)
{
    return registrar_of(instance) == federate_handle(lp->id) && !(description_of(lp, instance) & HAS_TRAVELLED);
}

/* Another federate's deletion may be under way. A subscriber is sure to hear of that, here or from the deleter, only if
 * it listens for deletions before it asks. */
static struct letter existence(const fw_lp *lp, struct share owned)
{
    uint64_t description = description_of(lp, owned.instance);
    return (struct letter){owned, .verb = EXISTS, .flag = !home_vouches_for(lp, owned.instance),
                           .class = (fom_handle)description, .tag = names_chosen(lp, owned.instance)};
}

static struct share discoverable(const fw_lp *lp, hla_instance instance, uint32_t word)
{
    struct share share = {instance, .word = word};
    return share_with(share, description_of(lp, instance) & IS_DELETED ? 0 : stakes_bits(lp, ROW_HOLDERS, share));
}

/* `owner` is the new owner, or 0. */
static void announce(fw_lp *lp, struct share share, hla_federate owner)
{
    share.bits &= discoverable(lp, share.instance, (uint32_t)share.word).bits;
    const fom_class *class = home_class_of(lp, share.instance);
    struct letter letter = existence(lp, share);
    letter.party = owner;
    if (share.bits && !is_regional(lp, class)) /* else that is for the owner, which has the regions */
        letter_multicast(lp, route_for(ROUTE_OBJECTS, class->handle), letter);
}

static uint64_t held_by(const fw_lp *lp, struct share share, hla_federate party)
{
    uint64_t bits = 0;
    EACH_STAKE(holder, lp, ROW_HOLDERS, share)
        bits |= holder->letter.party == party ? stake_bits(holder) : 0;
    return bits;
}

void home_show(fw_lp *lp, hla_instance instance, hla_federate subscriber, uint64_t ticket)
{
    const fom_class *class = home_class_of(lp, instance);
    for (uint32_t word = 0; class && word < words_of(class); word++) {
        struct share owned = discoverable(lp, instance, word);
        if (is_regional(lp, class))
            home_tell_owners(lp, &(struct letter){owned, ticket, subscriber, SHOW});
        else if (!subscriber)
            announce(lp, owned, 0);
        else if (owned.bits &= ~held_by(lp, owned, subscriber))
            letter_send(lp, subscriber, existence(lp, owned));
    }
}

void home_answer_inquiry(fw_lp *lp, hla_federate subscriber, fom_handle class)
{
    struct instances recorded = instances_of_own(lp, ROW_HOME);
    for (size_t i = 0; i < recorded.count; i++)
        if (descends_from(home_class_of(lp, recorded.items[i]), class))
            home_show(lp, recorded.items[i], subscriber, 0);
    instances_free(lp, recorded);
}

void home_keep_listening(fw_lp *lp)
{
    struct instances recorded = instances_of_own(lp, ROW_HOME);
    for (size_t i = 0; i < recorded.count; i++)
        routes_listen_as_registrar(lp, home_class_of(lp, recorded.items[i]));
    instances_free(lp, recorded);
}

static void seek(fw_lp *lp, const struct letter *letter)
{
    hla_instance instance = letter->share.instance;
    if (home_class_of(lp, instance) && is_regional(lp, home_class_of(lp, instance)) &&
        !(description_of(lp, instance) & IS_DELETED)) {
        home_show(lp, instance, letter->party, letter->ticket);
        return;
    }
    struct letter found = letter_with(letter, FOUND, 0);
    found.tag = names_chosen(lp, letter->share.instance);
    for (uint32_t word = 0; word < words_of(class_at(lp, FOM_OBJECT, (fom_handle)letter->class)); word++) {
        found.share = discoverable(lp, letter->share.instance, word);
        letter_send(lp, letter->party, found);
    }
}

/* ---- Claims and offers ---- */

static void tell_holders(fw_lp *lp, const struct letter *letter, enum verb verb, uint64_t bits)
{
    EACH_STAKE(holder, lp, ROW_HOLDERS, letter->share)
        if (stake_bits(holder) & bits)
            letter_send(lp, holder->letter.party, letter_with(letter, verb, stake_bits(holder) & bits));
}

uint64_t home_tell_owners(fw_lp *lp, const struct letter *letter)
{
    uint64_t owned = letter->share.bits & discoverable(lp, letter->share.instance, (uint32_t)letter->share.word).bits;
    tell_holders(lp, letter, letter->verb, owned);
    return owned;
}

static void tell_rejection(fw_lp *lp, const struct letter *claim, uint64_t bits)
{
    struct letter rejection = letter_with(claim, REJECTED, bits);
    rejection.tag = HLA_NO_TAG;
    if (bits)
        letter_send(lp, claim->party, rejection);
}

static void grant(fw_lp *lp, hla_federate acquirer, struct share share, hla_bytes tag)
{
    EACH_STAKE(claim, lp, ROW_CLAIMS, share)
        if (claim->letter.party == acquirer)
            stake_strip(lp, claim, share.bits);
    struct letter granted = {share, .party = acquirer, .verb = GRANTED};
    stakes_add(lp, ROW_HOLDERS, granted);
    granted.tag = tag;
    letter_send(lp, acquirer, granted);
    if (share.word == 0 && share.bits & DELETE_PRIVILEGE && acquirer != federate_handle(lp->id))
        books_edit(lp, ROW_HOME, share.instance, 0)->words[DESCRIPTION] |= HAS_TRAVELLED;
}

/* Gives each attribute of an unowned share to its oldest claim, and returns those given. That claim may be the one for
 * which the owner gave way, so it is too late to cancel. The others go to the new owner. */
static uint64_t allot(fw_lp *lp, struct share share, hla_bytes tag)
{
    uint64_t given = 0;
    EACH_STAKE(claim, lp, ROW_CLAIMS, share) {
        tell_rejection(lp, &claim->letter, stake_strip(lp, claim, claim->marked & given));
        tell_holders(lp, &claim->letter, CLAIMED, stake_bits(claim) & given);
        uint64_t first = stake_bits(claim) & share.bits & ~given;
        if (first)
            grant(lp, claim->letter.party, share_with(share, first), tag);
        given |= first;
    }
    stakes_tidy(lp, ROW_CLAIMS, share);
    stakes_remove(lp, ROW_OFFERS, share_with(share, given));
    return given;
}

static void claim(fw_lp *lp, const struct letter *letter)
{
    uint64_t held = stakes_bits(lp, ROW_HOLDERS, letter->share);
    /* It may have crossed the grant of an earlier claim. */
    uint64_t bits = letter->share.bits & ~held_by(lp, letter->share, letter->party);
    stakes_add(lp, ROW_CLAIMS, letter_with(letter, CLAIM, bits));
    tell_holders(lp, letter, CLAIMED, bits);
    announce(lp, share_with(letter->share, allot(lp, share_with(letter->share, bits & ~held), HLA_NO_TAG)),
             letter->party);
}

static void cancel(fw_lp *lp, const struct letter *letter)
{
    uint64_t open = 0;
    EACH_STAKE(claim, lp, ROW_CLAIMS, letter->share)
        if (claim->letter.party == letter->party)
            open |= stake_mark(lp, claim, letter->share.bits, true);
    tell_holders(lp, letter, CANCELLED, open);
}

static void reject(fw_lp *lp, const struct letter *letter)
{
    tell_rejection(lp, letter, stakes_remove_named(lp, ROW_CLAIMS, letter));
}

static void rescind(fw_lp *lp, const struct letter *letter)
{
    stakes_remove(lp, ROW_OFFERS, letter->share);
}

static void offer(fw_lp *lp, const struct letter *letter)
{
    rescind(lp, letter);
    struct letter offered = letter_with(letter, OFFERED, letter->share.bits);
    offered.ticket = letter_new_ticket(lp);
    stakes_add(lp, ROW_OFFERS, offered);
    fom_handle class = home_class_of(lp, letter->share.instance)->handle;
    letter_multicast(lp, route_for(ROUTE_DELETIONS, class), offered);
}

static void release(fw_lp *lp, const struct letter *letter)
{
    stakes_remove(lp, ROW_HOLDERS, letter->share);
    struct letter rest = letter_with(letter, OFFER, letter->share.bits & ~allot(lp, letter->share, letter->tag));
    rest.tag = HLA_NO_TAG;
    rest.flag = true;
    if (rest.share.bits)
        offer(lp, &rest);
    if (rest.share.bits != letter->share.bits && letter->flag)
        home_show(lp, letter->share.instance, letter->party, 0);
}

static void repeat_offers(fw_lp *lp, const struct letter *letter)
{
    EACH_STAKE(offered, lp, ROW_OFFERS, letter->share)
        if (stake_bits(offered) & letter->share.bits)
            letter_send(lp, letter->party, offered->letter);
}

static void query(fw_lp *lp, const struct letter *letter)
{
    struct letter answer = {letter->share, .verb = OWNED_BY};
    for (uint64_t left = letter->share.bits; left; left &= ~answer.share.bits) {
        answer.party = 0;
        answer.share.bits = 0;
        EACH_STAKE(holder, lp, ROW_HOLDERS, letter->share) {
            if (stake_bits(holder) & left && (!answer.party || answer.party == holder->letter.party)) {
                answer.party = holder->letter.party;
                answer.share.bits |= stake_bits(holder) & left;
            }
        }
        if (!answer.party)
            answer.share.bits = left;
        letter_send(lp, letter->party, answer);
    }
}

/* ---- Deletion ---- */

bool home_has(const fw_lp *lp, hla_instance instance)
{
    const struct row *record = books_find(lp, ROW_HOME, instance, 0);
    return record &&
           (!(record->words[DESCRIPTION] & IS_DELETED) || (int64_t)record->words[RETRACTABLE_UNTIL] > lp->now.integer);
}

static void drop_if_gone(fw_lp *lp, hla_instance instance)
{
    if (!description_of(lp, instance) || home_has(lp, instance))
        return;
    for (uint32_t word = 0; word < words_of(home_class_of(lp, instance)); word++) {
        struct share all = {instance, UINT64_MAX, word};
        EACH_STAKE(claim, lp, ROW_CLAIMS, all)
            tell_rejection(lp, &claim->letter, stake_bits(claim));
        for (enum row_type list = ROW_HOLDERS; list <= ROW_OFFERS; list++)
            stakes_remove(lp, list, all);
    }
    books_remove(lp, ROW_HOME, instance, 0);
}

/* The record of a deletion that can be retracted is left for a later sweep. */
static void note_deletion(fw_lp *lp, const struct letter *letter)
{
    struct row *record = books_edit(lp, ROW_HOME, letter->share.instance, 0);
    record->words[DESCRIPTION] |= IS_DELETED;
    record->words[RETRACTABLE_UNTIL] = letter->ticket;
    drop_if_gone(lp, letter->share.instance);

    if (!books_sweep_is_due(lp, UNSWEPT_DELETIONS))
        return;
    struct instances recorded = instances_of_own(lp, ROW_HOME);
    for (size_t i = 0; i < recorded.count; i++)
        drop_if_gone(lp, recorded.items[i]);
    instances_free(lp, recorded);
}

static void restore(fw_lp *lp, const struct letter *letter)
{
    hla_instance instance = letter->share.instance;
    books_edit(lp, ROW_HOME, instance, 0)->words[DESCRIPTION] &= ~IS_DELETED;
    home_show(lp, instance, 0, 0);
}

void home_take(fw_lp *lp, const struct letter *letter)
{
    static void (*const takers[])(fw_lp *, const struct letter *) = {
        [CLAIM] = claim, [CANCEL] = cancel,    [RELEASE] = release,      [REJECT] = reject,
        [OFFER] = offer, [RESCIND] = rescind,  [QUERY] = query,          [ASK_OFFERS] = repeat_offers,
        [SEEK] = seek,   [RESTORED] = restore, [DELETED] = note_deletion};
    drop_if_gone(lp, letter->share.instance);
    if (letter->verb != ASK_OFFERS)
        home_adopt(lp, letter->share.instance);
    if (description_of(lp, letter->share.instance) || letter->verb == QUERY || letter->verb == SEEK)
        takers[letter->verb](lp, letter);
    else if (letter->verb == CLAIM)
        tell_rejection(lp, letter, letter->share.bits);
}
