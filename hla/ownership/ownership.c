#include "hla/ownership/ownership.h"

#include "hla/objects.h"
#include "hla/ownership/home.h"
#include "hla/ownership/service.h"

hla_status ownership_check_not_acquiring(fw_lp *lp, const fom_class *class, uint32_t word, uint64_t bits)
{
    for (const struct row *row = NULL; (row = books_next(lp, ROW_ASKED, row));) {
        struct share share = ((const struct stake *)row->pointer)->letter.share;
        const fom_class *known = known_class(lp, share.instance);
        uint64_t open = stakes_bits(lp, ROW_ASKED, share);
        if (class)
            open &= known == class && share.word == word ? bits : 0;
        if (open)
            return REFUSE(lp, HLA_OWNERSHIP_ACQUISITION_PENDING, "the federate is acquiring %s of the instance %s",
                          first_attribute(known, (uint32_t)share.word, open)->name, instance_name(share.instance).text);
    }
    return HLA_OK;
}

hla_status ownership_check_uninvolved(fw_lp *lp, hla_instance instance)
{
    if (objects_owns_any(lp, instance))
        return REFUSE(lp, HLA_FEDERATE_OWNS_ATTRIBUTES, "the federate owns attributes of %s",
                      instance_name(instance).text);
    for (uint32_t word = 0; word < words_of(known_class(lp, instance)); word++)
        if (stakes_first(lp, ROW_ASKED, (struct share){instance, .word = word}))
            return REFUSE(lp, HLA_OWNERSHIP_ACQUISITION_PENDING, "the federate is acquiring attributes of %s",
                          instance_name(instance).text);
    return HLA_OK;
}

static void release_all_but(fw_lp *lp, hla_instance instance, attribute_state *kept)
{
    for (uint32_t word = 0; word < words_of(known_class(lp, instance)); word++) {
        struct share share = {instance, .word = word};
        share.bits = owned_bits(lp, share) & ~(kept ? kept(lp, share) : 0);
        if (share.bits)
            owner_release(lp, share, HLA_NO_TAG);
    }
}

void ownership_release_unpublished(fw_lp *lp, hla_instance instance)
{
    release_all_but(lp, instance, published_bits);
}

void ownership_ask_for_offers(fw_lp *lp, hla_instance instance)
{
    for (uint32_t word = 0; word < words_of(known_class(lp, instance)); word++) {
        struct share share = {instance, .word = word};
        share.bits = published_bits(lp, share) & ~owned_bits(lp, share);
        if (share.bits)
            letter_send_home(lp, letter_about(lp, ASK_OFFERS, share));
    }
}

void ownership_follow_publication(fw_lp *lp, const fom_class *class, bool publishes_more)
{
    if (publishes_more && layer_is_starting(lp)) /* it knows only its own instances */
        return;
    struct instances known = instances_known_as(lp, class);
    for (size_t i = 0; i < known.count; i++)
        (publishes_more ? ownership_ask_for_offers : ownership_release_unpublished)(lp, known.items[i]);
    instances_free(lp, known);
}

void ownership_withdraw(fw_lp *lp, hla_instance instance)
{
    for (uint32_t word = 0; word < words_of(known_class(lp, instance)); word++) {
        struct share all = {instance, UINT64_MAX, word};
        acquirer_give_up(lp, all);
        owner_stop_arbitrating(lp, all);
    }
}

void ownership_resign(fw_lp *lp)
{
    struct instances known = instances_in(lp, ROW_INSTANCE);
    for (size_t i = 0; i < known.count; i++) {
        home_adopt(lp, known.items[i]);
        release_all_but(lp, known.items[i], NULL);
        ownership_withdraw(lp, known.items[i]);
    }
    instances_free(lp, known);
    objects_resign(lp);
}
