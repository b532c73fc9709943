#include "hla/advisories/advisories.h"
#include "hla/directed.h"
#include "hla/management/management.h"
#include "hla/objects.h"
#include "hla/ownership/ownership.h"
#include "hla/som.h"

/* Returns true if that changed anything. */
static bool publish_bits(fw_lp *lp, const fom_class *class, uint32_t word, uint64_t bits, bool on)
{
    uint64_t before = declared_bits(lp, class, word, PUBLISHED), after = before;
    set_bits(&after, bits, on);
    if (before != after)
        books_edit(lp, ROW_OBJECT_CLASS, class->handle, word)->words[PUBLISHED] = after;
    return before != after;
}

/* Whether more than the privilege to delete would be published without those attributes. */
static bool publishes_more(const fw_lp *lp, const fom_class *class, const hla_attribute *attributes, size_t count)
{
    for (uint32_t word = 0; word < words_of(class); word++) {
        uint64_t ignored = attribute_bits(lp, attributes, count, word) | (word ? 0 : DELETE_PRIVILEGE);
        if (declared_bits(lp, class, word, PUBLISHED) & ~ignored)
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

/* NULL `attributes`, with a count of SIZE_MAX, is the whole class. */
static hla_status publish_attributes(fw_lp *lp, hla_object_class handle, const hla_attribute *attributes, size_t count,
                                     bool on)
{
    const fom_class *class;
    bool whole = !on && !attributes && count == SIZE_MAX;
    TRY(find_attributes(lp, handle, attributes, whole ? 0 : count, &class));
    TRY(on ? som_check_attributes(lp, FOM_PUBLISH, class, attributes, count)
           : check_unpublishing(lp, class, attributes, count));

    bool was_published = has_declared(lp, FOM_OBJECT, class, PUBLISHED), changed = false;
    for (uint32_t word = 0; word < words_of(class); word++)
        changed |= publish_bits(lp, class, word, whole ? UINT64_MAX : attribute_bits(lp, attributes, count, word), on);
    if (!changed)
        return HLA_OK;
    /* The privilege to delete comes with the first attribute, and goes with the last. */
    if (on ? !was_published : !publishes_more(lp, class, NULL, 0))
        publish_bits(lp, class, 0, DELETE_PRIVILEGE, on);
    ownership_follow_publication(lp, class, on);
    relevance_follow_publication(lp, class);
    return HLA_OK;
}

hla_status hla_publish_object_class_attributes(fw_lp *lp, hla_object_class object_class,
                                               const hla_attribute *attributes, size_t count)
{
    WATCH(hla_publish_object_class_attributes, object_class, attributes, count);
    return publish_attributes(lp, object_class, attributes, count, true);
}

hla_status hla_unpublish_object_class_attributes(fw_lp *lp, hla_object_class object_class,
                                                 const hla_attribute *attributes, size_t count)
{
    WATCH(hla_unpublish_object_class_attributes, object_class, attributes, count);
    return publish_attributes(lp, object_class, attributes, count, false);
}

hla_status hla_unpublish_object_class(fw_lp *lp, hla_object_class object_class)
{
    WATCH(hla_unpublish_object_class, object_class);
    return publish_attributes(lp, object_class, NULL, SIZE_MAX, false);
}

/* Not inlined, since some federates publish before each send. */
__attribute__((noinline)) static hla_status change_interaction(fw_lp *lp, const fom_class *class, bool on)
{
    if (on)
        TRY(som_check_interaction(lp, FOM_PUBLISH, class));
    bool keeps_order = directed_is_published(lp, class);
    struct row *row = books_edit(lp, ROW_INTERACTIONS, PUBLISHED, class->handle / WORD_BITS);
    set_bits(&row->words[HELD], class_bit(class), on);
    if (!keeps_order)
        set_bits(&row->words[IN_TIMESTAMP_ORDER], class_bit(class), class->order == FOM_TIMESTAMP);
    relevance_follow_publication(lp, class);
    management_follow_declaration(lp, class);
    return HLA_OK;
}

static hla_status publish_interaction(fw_lp *lp, hla_interaction_class handle, bool on)
{
    const fom_class *class;
    TRY(find_class(lp, FOM_INTERACTION, handle, &class));
    return interaction_is(lp, class, PUBLISHED, HELD) == on ? HLA_OK : change_interaction(lp, class, on);
}

hla_status hla_publish_interaction_class(fw_lp *lp, hla_interaction_class interaction_class)
{
    WATCH(hla_publish_interaction_class, interaction_class);
    return publish_interaction(lp, interaction_class, true);
}

hla_status hla_unpublish_interaction_class(fw_lp *lp, hla_interaction_class interaction_class)
{
    WATCH(hla_unpublish_interaction_class, interaction_class);
    return publish_interaction(lp, interaction_class, false);
}
