/* Subscribers tell an instance's home what they need of it. The home counts those that need the same, and tells the
 * owners when the highest rate of an attribute changes. */
#include "hla/advisories/advisories.h"
#include "hla/objects.h"
#include "hla/ownership/service.h"
#include "hla/rates.h"

static struct stake *find_stake(const fw_lp *lp, enum row_type list, const struct letter *letter)
{
    EACH_STAKE(stake, lp, list, letter->share)
        if (stake->letter.ticket == letter->ticket && stake_bits(stake) == letter->share.bits)
            return stake;
    return NULL;
}

/* ---- The subscriber ---- */

/* Those of the share's attributes that are subscribed at that rate. */
static uint64_t bits_at(const fw_lp *lp, struct share share, rate wanted)
{
    uint64_t found = 0;
    for (uint64_t bits = share.bits; bits; bits &= bits - 1)
        if (rates_of(lp, known_class(lp, share.instance), share_first_index(share_with(share, bits))) == wanted)
            found |= bits & -bits;
    return found;
}

/* The new needs go first, so that what is still needed is not turned off in between. */
void needs_report(fw_lp *lp, struct share share)
{
    for (uint64_t left = share.bits; left;) {
        struct letter need = letter_about(lp, NEED, share);
        need.ticket = rates_of(lp, known_class(lp, share.instance), share_first_index(share_with(share, left)));
        need.share.bits = bits_at(lp, share, need.ticket);
        left &= ~need.share.bits;
        if (find_stake(lp, ROW_NEEDED, &need))
            continue;
        stakes_add(lp, ROW_NEEDED, need);
        letter_send(lp, registrar_of(share.instance), need);
    }
    EACH_STAKE(told, lp, ROW_NEEDED, share) {
        if (stake_bits(told) == bits_at(lp, share, told->letter.ticket))
            continue;
        struct letter ended = told->letter;
        ended.flag = true;
        letter_send(lp, registrar_of(share.instance), ended);
        stake_strip(lp, told, UINT64_MAX);
    }
    stakes_tidy(lp, ROW_NEEDED, share);
}

/* ---- The home ---- */

static uint64_t needed_at_least(const fw_lp *lp, struct share share, rate least)
{
    uint64_t bits = 0;
    EACH_STAKE(need, lp, ROW_NEEDS, share)
        bits |= need->letter.ticket >= least ? stake_bits(need) : 0;
    return bits;
}

/* One letter for each rate, from the highest down to none. */
static void tell_owners(fw_lp *lp, struct share share, const struct letter *cause)
{
    while (share.bits) {
        struct letter needed = {share, .party = cause->verb == NEED && !cause->flag ? cause->party : 0, .verb = NEEDED};
        EACH_STAKE(need, lp, ROW_NEEDS, share)
            needed.ticket = MAX(needed.ticket, stake_bits(need) & share.bits ? need->letter.ticket : 0);
        if (needed.ticket)
            needed.share.bits &= needed_at_least(lp, share, needed.ticket);
        if (cause->verb == ASK_NEEDS)
            letter_send(lp, cause->party, needed);
        else
            letter_send_owners(lp, needed);
        share.bits &= ~needed.share.bits;
    }
}

static void count(fw_lp *lp, const struct letter *letter)
{
    uint64_t before = needed_at_least(lp, letter->share, letter->ticket);
    struct stake *same = find_stake(lp, ROW_NEEDS, letter);
    if (!same) {
        stakes_add(lp, ROW_NEEDS, *letter);
    } else if (letter->flag && same->marked == 0) {
        stake_strip(lp, same, UINT64_MAX);
        stakes_tidy(lp, ROW_NEEDS, letter->share);
    } else {
        layer_will_write(lp, &same->marked, sizeof same->marked);
        same->marked += letter->flag ? -1 : 1;
    }
    tell_owners(lp, share_with(letter->share, before ^ needed_at_least(lp, letter->share, letter->ticket)), letter);
}

/* ---- The owner ---- */

static bool wants_advice(const fw_lp *lp)
{
    return federation_of(lp)->facts.advises_instances && switch_is_on(lp, SWITCH_ATTRIBUTE_RELEVANCE);
}

void needs_ask(fw_lp *lp, hla_instance instance)
{
    const fom_class *class = wants_advice(lp) ? known_class(lp, instance) : NULL;
    for (uint32_t word = 0; class && word < words_of(class); word++) {
        struct share share = {instance, .word = word};
        scope_report_needs(lp, share);
        share.bits = owned_bits(lp, share);
        if (share.bits)
            letter_send(lp, registrar_of(instance), letter_about(lp, ASK_NEEDS, share));
    }
}

void needs_follow_switch(fw_lp *lp)
{
    struct instances owned = instances_in(lp, ROW_OWNED);
    for (size_t i = 0; i < owned.count; i++) {
        for (uint32_t word = 0; word < words_of(known_class(lp, owned.items[i])); word++)
            stakes_remove(lp, ROW_TURNED_ON, (struct share){owned.items[i], UINT64_MAX, word});
        needs_ask(lp, owned.items[i]);
    }
    instances_free(lp, owned);
}

static void advise(fw_lp *lp, const struct letter *letter)
{
    struct share share = share_with(letter->share, letter->share.bits & owned_bits(lp, letter->share));
    EACH_STAKE(told, lp, ROW_TURNED_ON, share)
        if (told->letter.ticket == letter->ticket)
            share.bits &= ~stake_bits(told);
    uint64_t were_on = stakes_remove(lp, ROW_TURNED_ON, share);
    if (!letter->ticket) {
        SHARE_CALL_BACK(lp, turn_updates_off_for_object_instance, share_with(share, were_on));
        return;
    }
    stakes_add(lp, ROW_TURNED_ON, letter_with(letter, NEEDED, share.bits));
    SHARE_CALL_BACK(lp, turn_updates_on_for_object_instance, share, rates_name(lp, letter->ticket));
}

void needs_take(fw_lp *lp, const struct letter *letter)
{
    if (letter->verb == NEED)
        count(lp, letter);
    else if (letter->verb == ASK_NEEDS)
        tell_owners(lp, share_with(letter->share, letter->share.bits & needed_at_least(lp, letter->share, 0)), letter);
    else if (wants_advice(lp) && letter->party != federate_handle(lp->id)) /* its own need may have crossed a grant */
        advise(lp, letter);
}
