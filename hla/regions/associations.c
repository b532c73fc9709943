#include "hla/regions/associations.h"

#include "hla/objects.h"
#include "hla/ownership/service.h"
#include "hla/regions/pairs.h"
#include "hla/registrations.h"

uint64_t associations_default_bits(const fw_lp *lp, struct share share)
{
    uint64_t bits = owned_bits(lp, share), routed = 0;
    EACH_ASSOCIATION(use, lp, share.instance)
        bits &= use->name.word == share.word ? ~use->bits : UINT64_MAX;
    const fom_class *class = registered_class(lp, share.instance);
    for (; bits; bits &= bits - 1)
        routed |= is_routed_by_regions(class, first_attribute(class, (uint32_t)share.word, bits)) ? bits & -bits : 0;
    return routed;
}

void associations_follow_gain(fw_lp *lp, hla_instance instance)
{
    EACH_ASSOCIATION(use, lp, instance)
        use_settle(lp, use);
}

void associations_drop(fw_lp *lp, struct share share)
{
    for (struct use *use = uses_head(lp, ROW_ASSOCIATIONS, share.instance, 0), *next; use; use = next) {
        next = use_link(use, BY_INSTANCE)->next;
        if (use->name.word == share.word)
            use_strip(lp, use, share.bits);
    }
}

static uint64_t owned_in(const fw_lp *lp, const struct use_name *name)
{
    return owned_bits(lp, (struct share){name->instance, .word = name->word});
}

static void associate(fw_lp *lp, const struct use_name *name, uint64_t bits, void *is_news)
{
    *(bool *)is_news |= (use_add(lp, name, bits, false) & owned_in(lp, name)) != 0;
}

static void unassociate(fw_lp *lp, const struct use_name *name, uint64_t bits, void *is_news)
{
    *(bool *)is_news |= (pairs_strip(lp, name, bits) & owned_in(lp, name)) != 0;
}

/* Returns true if that concerns what the federate owns. */
static bool visit(fw_lp *lp, hla_instance instance, struct pairs pairs, use_action *act)
{
    bool is_news = false;
    pairs_visit(
        lp, pairs,
        (struct use_name){.instance = instance, .class = registered_class(lp, instance)->handle, .role = ASSOCIATES},
        act, &is_news);
    return is_news;
}

static hla_status change(fw_lp *lp, hla_instance instance, struct pairs pairs, use_action *act)
{
    TRY(find_instance(lp, instance, &pairs.class));
    TRY(pairs_check(lp, pairs, act == associate));
    if (visit(lp, instance, pairs, act))
        registrations_revise(lp, instance);
    return HLA_OK;
}

hla_status hla_associate_regions_for_updates(fw_lp *lp, hla_instance instance, const hla_attribute_regions *pairs,
                                             size_t count)
{
    WATCH(hla_associate_regions_for_updates, instance, pairs, count);
    return change(lp, instance, (struct pairs){pairs, count}, associate);
}

hla_status hla_unassociate_regions_for_updates(fw_lp *lp, hla_instance instance, const hla_attribute_regions *pairs,
                                               size_t count)
{
    WATCH(hla_unassociate_regions_for_updates, instance, pairs, count);
    return change(lp, instance, (struct pairs){pairs, count}, unassociate);
}

static hla_status check_attributes_published(fw_lp *lp, const fom_class *class, const hla_attribute_regions *pair)
{
    for (uint32_t word = 0; word < words_of(class); word++) {
        uint64_t lacking = attribute_bits(lp, pair->attributes, pair->attribute_count, word) &
                           ~declared_bits(lp, class, word, PUBLISHED);
        if (lacking)
            return REFUSE(lp, HLA_ATTRIBUTE_NOT_PUBLISHED, "the federate does not publish %s of %s",
                          first_attribute(class, word, lacking)->name, class->path);
    }
    return HLA_OK;
}

hla_status hla_register_object_instance_with_regions(fw_lp *lp, hla_object_class object_class,
                                                     const hla_attribute_regions *pairs, size_t count, const char *name,
                                                     hla_instance *instance)
{
    WATCH(hla_register_object_instance_with_regions, object_class, pairs, count, name, instance);
    struct pairs all = {pairs, count};
    TRY(objects_check_registration(lp, object_class, name, &all.class));
    TRY(pairs_check(lp, all, true));
    for (size_t i = 0; i < count; i++)
        TRY(check_attributes_published(lp, all.class, &pairs[i]));
    *instance = objects_create(lp, all.class, name);
    visit(lp, *instance, all, associate);
    registrations_announce(lp, *instance);
    return HLA_OK;
}
