#include "hla/subscriptions.h"

#include "hla/advisories/advisories.h"
#include "hla/discovery.h"
#include "hla/management/management.h"
#include "hla/objects.h"
#include "hla/rates.h"
#include "hla/som.h"

/* The columns of ROW_SUBSCRIPTION. Most subscriptions have no such row. */
enum { ONLY_REGIONAL, PLAIN_AND_PASSIVE };

static uint64_t read_manner(const fw_lp *lp, const fom_class *class, uint32_t word, unsigned column)
{
    return books_read(lp, ROW_SUBSCRIPTION, class->handle, topic_word(class, word), column);
}

uint64_t subscription_plain_bits(const fw_lp *lp, const fom_class *class, uint32_t word)
{
    return declared_bits(lp, class, word, SUBSCRIBED) & ~read_manner(lp, class, word, ONLY_REGIONAL);
}

static uint64_t regional_bits(const fw_lp *lp, const fom_class *class, uint32_t word, bool active_only)
{
    uint64_t all = declared_bits(lp, class, word, SUBSCRIBED), bits = 0;
    for (const struct use *use = uses_first(lp, class, subscriber_role(class)); use && bits != all;
         use = use->links[BY_CLASS].next)
        bits |= use->name.word == word ? use->bits & ~(active_only ? use->passive : 0) : 0;
    return bits;
}

uint64_t subscription_active_bits(const fw_lp *lp, const fom_class *class, uint32_t word)
{
    if (federate_type_of(lp)->is_observer)
        return 0;
    return (subscription_plain_bits(lp, class, word) & ~read_manner(lp, class, word, PLAIN_AND_PASSIVE)) |
           regional_bits(lp, class, word, true);
}

/* The privilege to delete is hardly ever given a region, and so is sent as if no region could be subscribed with it. */
bool subscription_is_wide(const fw_lp *lp, const fom_class *class)
{
    for (uint32_t word = 0; word < topic_words(class); word++)
        if (subscription_plain_bits(lp, class, word))
            return true;
    return class->kind == FOM_OBJECT && declared_bits(lp, class, 0, SUBSCRIBED) & DELETE_PRIVILEGE;
}

__attribute__((noinline)) uint64_t subscription_regional_match(const fw_lp *lp, const fom_class *class, uint32_t word,
                                                               uint64_t bits, const struct area *sent)
{
    uint64_t regional = bits & read_manner(lp, class, word, ONLY_REGIONAL);
    return regional ? (bits & ~regional) | uses_match(lp, class, word, regional, sent) : bits;
}

/* ---- Changes ---- */

static void store(fw_lp *lp, const fom_class *class, uint32_t word, uint64_t plain, uint64_t passive, uint64_t regional)
{
    if (regional & ~plain || passive) {
        uint64_t *manner = books_edit(lp, ROW_SUBSCRIPTION, class->handle, topic_word(class, word))->words;
        manner[ONLY_REGIONAL] = regional & ~plain;
        manner[PLAIN_AND_PASSIVE] = passive;
    } else {
        books_remove(lp, ROW_SUBSCRIPTION, class->handle, topic_word(class, word));
    }
    uint64_t before = declared_bits(lp, class, word, SUBSCRIBED), all = plain | regional;
    if (before == all)
        return;
    if (class->kind == FOM_INTERACTION) {
        set_bits(&books_edit(lp, ROW_INTERACTIONS, SUBSCRIBED, class->handle / WORD_BITS)->words[HELD],
                 class_bit(class), all);
        return;
    }
    if (word == 0)
        scope_before_subscribing(lp, class);
    books_edit(lp, ROW_OBJECT_CLASS, class->handle, word)->words[SUBSCRIBED] = all;
    rates_set(lp, class, word, before & ~all, RATE_UNLIMITED);
    /* Dropping a class can make its instances discoverable as an ancestor. */
    bool is_dropped = !has_declared(lp, FOM_OBJECT, class, SUBSCRIBED) && promoted(lp, FOM_OBJECT, class);
    if (is_dropped || (word == 0 && regional & ~before & DELETE_PRIVILEGE))
        discovery_inquire(lp, class);
}

void subscription_recount(fw_lp *lp, const fom_class *class, uint32_t word, uint64_t bits)
{
    uint64_t regional =
        bits ? bits | read_manner(lp, class, word, ONLY_REGIONAL) : regional_bits(lp, class, word, false);
    store(lp, class, word, subscription_plain_bits(lp, class, word), read_manner(lp, class, word, PLAIN_AND_PASSIVE),
          regional);
}

void subscription_settle(fw_lp *lp, const fom_class *class, bool has_narrowed)
{
    routes_follow_class(lp, class);
    relevance_follow_subscription(lp, class);
    management_follow_declaration(lp, class);
    if (class->kind == FOM_OBJECT)
        scope_follow_subscription(lp, class, has_narrowed);
}

enum change { UNSUBSCRIBE, SUBSCRIBE, SUBSCRIBE_PASSIVELY };

/* Returns the bits that were not plainly subscribed before, or are no longer. */
static uint64_t change_word(fw_lp *lp, const fom_class *class, uint32_t word, uint64_t bits, enum change change)
{
    uint64_t before = subscription_plain_bits(lp, class, word), plain = before;
    uint64_t passive = read_manner(lp, class, word, PLAIN_AND_PASSIVE);
    set_bits(&plain, bits, change != UNSUBSCRIBE);
    set_bits(&passive, bits, change == SUBSCRIBE_PASSIVELY);
    store(lp, class, word, plain, passive, regional_bits(lp, class, word, false));
    return before ^ plain;
}

/* NULL `attributes`, with a count of SIZE_MAX, is the whole class. */
static hla_status change_attributes(fw_lp *lp, hla_object_class handle, const hla_attribute *attributes, size_t count,
                                    enum change change, const char *update_rate)
{
    const fom_class *class;
    rate wanted;
    bool whole = change == UNSUBSCRIBE && !attributes && count == SIZE_MAX;
    TRY(find_attributes(lp, handle, attributes, whole ? 0 : count, &class));
    TRY(rates_find(lp, update_rate, &wanted));
    if (change != UNSUBSCRIBE)
        TRY(som_check_attributes(lp, FOM_SUBSCRIBE, class, attributes, count));

    bool has_changed = false;
    for (uint32_t word = 0; word < words_of(class); word++) {
        uint64_t bits = whole ? UINT64_MAX : attribute_bits(lp, attributes, count, word);
        has_changed |= change_word(lp, class, word, bits, change) != 0;
        if (change != UNSUBSCRIBE)
            rates_set(lp, class, word, bits, wanted);
    }
    subscription_settle(lp, class,
                        has_changed && change == UNSUBSCRIBE && uses_first(lp, class, SUBSCRIBES_TO_OBJECTS));
    if (has_changed && change != UNSUBSCRIBE)
        discovery_inquire(lp, class);
    return HLA_OK;
}

hla_status hla_subscribe_object_class_attributes(fw_lp *lp, hla_object_class object_class,
                                                 const hla_attribute *attributes, size_t count)
{
    WATCH(hla_subscribe_object_class_attributes, object_class, attributes, count);
    return change_attributes(lp, object_class, attributes, count, SUBSCRIBE, NULL);
}

hla_status hla_subscribe_object_class_attributes_passively(fw_lp *lp, hla_object_class object_class,
                                                           const hla_attribute *attributes, size_t count)
{
    WATCH(hla_subscribe_object_class_attributes_passively, object_class, attributes, count);
    return change_attributes(lp, object_class, attributes, count, SUBSCRIBE_PASSIVELY, NULL);
}

hla_status hla_subscribe_object_class_attributes_with_rate(fw_lp *lp, hla_object_class object_class,
                                                           const hla_attribute *attributes, size_t count,
                                                           bool is_active, const char *update_rate)
{
    WATCH(hla_subscribe_object_class_attributes_with_rate, object_class, attributes, count, is_active, update_rate);
    return change_attributes(lp, object_class, attributes, count, is_active ? SUBSCRIBE : SUBSCRIBE_PASSIVELY,
                             update_rate);
}

hla_status hla_unsubscribe_object_class_attributes(fw_lp *lp, hla_object_class object_class,
                                                   const hla_attribute *attributes, size_t count)
{
    WATCH(hla_unsubscribe_object_class_attributes, object_class, attributes, count);
    return change_attributes(lp, object_class, attributes, count, UNSUBSCRIBE, NULL);
}

hla_status hla_unsubscribe_object_class(fw_lp *lp, hla_object_class object_class)
{
    WATCH(hla_unsubscribe_object_class, object_class);
    return change_attributes(lp, object_class, NULL, SIZE_MAX, UNSUBSCRIBE, NULL);
}

static hla_status change_interaction(fw_lp *lp, hla_interaction_class handle, enum change change)
{
    const fom_class *class;
    TRY(find_class(lp, FOM_INTERACTION, handle, &class));
    if (change != UNSUBSCRIBE) {
        TRY(som_check_interaction(lp, FOM_SUBSCRIBE, class));
        TRY(management_check_subscription(lp, class));
    }
    change_word(lp, class, 0, INTERACTION_BIT, change);
    subscription_settle(lp, class, false);
    return HLA_OK;
}

hla_status hla_subscribe_interaction_class(fw_lp *lp, hla_interaction_class interaction_class)
{
    WATCH(hla_subscribe_interaction_class, interaction_class);
    return change_interaction(lp, interaction_class, SUBSCRIBE);
}

hla_status hla_subscribe_interaction_class_passively(fw_lp *lp, hla_interaction_class interaction_class)
{
    WATCH(hla_subscribe_interaction_class_passively, interaction_class);
    return change_interaction(lp, interaction_class, SUBSCRIBE_PASSIVELY);
}

hla_status hla_unsubscribe_interaction_class(fw_lp *lp, hla_interaction_class interaction_class)
{
    WATCH(hla_unsubscribe_interaction_class, interaction_class);
    return change_interaction(lp, interaction_class, UNSUBSCRIBE);
}
