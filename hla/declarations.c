/* Publishing and subscribing. */
#include "hla/books.h"
#include "hla/discovery.h"
#include "hla/ownership/ownership.h"
#include "hla/provision.h"
#include "hla/routes.h"
#include "hla/som.h"

static fom_right right_to(enum declaration declaration)
{
    return declaration == PUBLISHED ? FOM_PUBLISH : FOM_SUBSCRIBE;
}

/* Returns true if that changed anything. */
static bool declare_attribute(fw_lp *lp, const fom_class *class, enum declaration declaration,
                              const fom_member *attribute, bool on)
{
    uint32_t word = attribute->index / WORD_BITS;
    bool was_on = books_read(lp, ROW_OBJECT_CLASS, class->handle, word, declaration) & bit_of(attribute);
    if (was_on != on)
        books_edit(lp, ROW_OBJECT_CLASS, class->handle, word)->words[declaration] ^= bit_of(attribute);
    return was_on != on;
}

/* Whether more than the privilege to delete would be published without those attributes. */
static bool publishes_more(const fw_lp *lp, const fom_class *class, const hla_attribute *attributes, size_t count)
{
    for (uint32_t word = 0; word < words_of(class); word++) {
        uint64_t ignored = attribute_bits(lp, attributes, count, word) | (word ? 0 : DELETE_PRIVILEGE);
        if (books_read(lp, ROW_OBJECT_CLASS, class->handle, word, PUBLISHED) & ~ignored)
            return true;
    }
    return false;
}

static hla_status check_unpublishing(fw_lp *lp, const fom_class *class, const hla_attribute *attributes, size_t count)
{
    bool leaves_nothing =
        count == SIZE_MAX || (publishes_more(lp, class, NULL, 0) && !publishes_more(lp, class, attributes, count));
    for (uint32_t word = 0; word < words_of(class); word++)
        TRY(ownership_check_not_acquiring(lp, class, word,
                                          leaves_nothing ? UINT64_MAX : attribute_bits(lp, attributes, count, word)));
    return HLA_OK;
}

static void after_subscribing(fw_lp *lp, const fom_class *class, bool on)
{
    routes_follow_subscriptions(lp, FOM_OBJECT, class);
    /* Dropping a class can make its instances discoverable as an ancestor. */
    const fom_class *nearest = promoted(lp, FOM_OBJECT, class);
    if (on || (nearest && nearest != class))
        discovery_inquire(lp, class);
}

/* NULL `attributes`, with a count of SIZE_MAX, is the whole class. */
static hla_status declare_attributes(fw_lp *lp, hla_object_class handle, const hla_attribute *attributes, size_t count,
                                     enum declaration declaration, bool on)
{
    const fom_class *class;
    const fom_member *attribute;
    TRY(find_class(lp, FOM_OBJECT, handle, &class));
    bool whole = !on && !attributes && count == SIZE_MAX;
    for (size_t i = 0; !whole && i < count; i++)
        TRY(find_member(lp, FOM_OBJECT, class, attributes[i], &attribute));
    if (on)
        TRY(som_check_attributes(lp, right_to(declaration), class, attributes, count));
    else if (declaration == PUBLISHED)
        TRY(check_unpublishing(lp, class, attributes, count));

    if (on && declaration == SUBSCRIBED)
        provision_follow_subscribing(lp, class, attributes, count);
    bool was_published = has_declared(lp, FOM_OBJECT, class, PUBLISHED), changed = false;
    for (size_t i = 0; i < (whole ? class->member_count : count); i++) {
        attribute = whole ? class->members[i] : fom_member_at(federation_of(lp)->fom, FOM_OBJECT, attributes[i]);
        changed |= declare_attribute(lp, class, declaration, attribute, on);
    }
    if (!changed)
        return HLA_OK;
    if (declaration == SUBSCRIBED) {
        after_subscribing(lp, class, on);
    } else {
        /* The privilege to delete comes with the first attribute, and goes with the last. */
        if (on ? !was_published : !publishes_more(lp, class, NULL, 0))
            declare_attribute(lp, class, PUBLISHED, class->members[0], on);
        ownership_follow_publication(lp, class, on);
    }
    return HLA_OK;
}

hla_status hla_publish_object_class_attributes(fw_lp *lp, hla_object_class object_class,
                                               const hla_attribute *attributes, size_t count)
{
    return declare_attributes(lp, object_class, attributes, count, PUBLISHED, true);
}

hla_status hla_unpublish_object_class_attributes(fw_lp *lp, hla_object_class object_class,
                                                 const hla_attribute *attributes, size_t count)
{
    return declare_attributes(lp, object_class, attributes, count, PUBLISHED, false);
}

hla_status hla_unpublish_object_class(fw_lp *lp, hla_object_class object_class)
{
    return declare_attributes(lp, object_class, NULL, SIZE_MAX, PUBLISHED, false);
}

hla_status hla_subscribe_object_class_attributes(fw_lp *lp, hla_object_class object_class,
                                                 const hla_attribute *attributes, size_t count)
{
    return declare_attributes(lp, object_class, attributes, count, SUBSCRIBED, true);
}

hla_status hla_unsubscribe_object_class_attributes(fw_lp *lp, hla_object_class object_class,
                                                   const hla_attribute *attributes, size_t count)
{
    return declare_attributes(lp, object_class, attributes, count, SUBSCRIBED, false);
}

hla_status hla_unsubscribe_object_class(fw_lp *lp, hla_object_class object_class)
{
    return declare_attributes(lp, object_class, NULL, SIZE_MAX, SUBSCRIBED, false);
}

static hla_status declare_interaction(fw_lp *lp, hla_interaction_class handle, enum declaration declaration, bool on)
{
    const fom_class *class;
    TRY(find_class(lp, FOM_INTERACTION, handle, &class));
    if (on)
        TRY(som_check_interaction(lp, right_to(declaration), class));
    if (has_declared(lp, FOM_INTERACTION, class, declaration) == on)
        return HLA_OK;
    struct row *row = books_edit(lp, ROW_INTERACTIONS, declaration, handle / WORD_BITS);
    set_bits(&row->words[HELD], class_bit(class), on);
    set_bits(&row->words[IN_TIMESTAMP_ORDER], class_bit(class), class->order == FOM_TIMESTAMP);
    if (declaration == SUBSCRIBED)
        routes_follow_subscriptions(lp, FOM_INTERACTION, class);
    return HLA_OK;
}

hla_status hla_publish_interaction_class(fw_lp *lp, hla_interaction_class interaction_class)
{
    return declare_interaction(lp, interaction_class, PUBLISHED, true);
}

hla_status hla_unpublish_interaction_class(fw_lp *lp, hla_interaction_class interaction_class)
{
    return declare_interaction(lp, interaction_class, PUBLISHED, false);
}

hla_status hla_subscribe_interaction_class(fw_lp *lp, hla_interaction_class interaction_class)
{
    return declare_interaction(lp, interaction_class, SUBSCRIBED, true);
}

hla_status hla_unsubscribe_interaction_class(fw_lp *lp, hla_interaction_class interaction_class)
{
    return declare_interaction(lp, interaction_class, SUBSCRIBED, false);
}
