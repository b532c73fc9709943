/* Subscribing with regions. */
#include "hla/management/management.h"
#include "hla/rates.h"
#include "hla/regions/pairs.h"
#include "hla/som.h"
#include "hla/subscriptions.h"

struct manner {
    const fom_class *class;
    bool is_active;
    rate wanted;
};

static void subscribe(fw_lp *lp, const struct use_name *name, uint64_t bits, void *context)
{
    const struct manner *manner = context;
    use_add(lp, name, bits, !manner->is_active);
    subscription_recount(lp, manner->class, name->word, bits);
    if (manner->class->kind == FOM_OBJECT)
        rates_set(lp, manner->class, name->word, bits, manner->wanted);
}

static void unsubscribe(fw_lp *lp, const struct use_name *name, uint64_t bits, void *has_narrowed)
{
    *(bool *)has_narrowed |= pairs_strip(lp, name, bits) != 0;
}

static void settle_unsubscribing(fw_lp *lp, const fom_class *class, bool has_narrowed)
{
    if (!has_narrowed)
        return;
    for (uint32_t word = 0; word < topic_words(class); word++)
        subscription_recount(lp, class, word, 0);
    subscription_settle(lp, class, true);
}

hla_status hla_subscribe_object_class_attributes_with_regions(fw_lp *lp, hla_object_class object_class,
                                                              const hla_attribute_regions *pairs, size_t count,
                                                              bool is_active, const char *update_rate)
{
    WATCH(hla_subscribe_object_class_attributes_with_regions, object_class, pairs, count, is_active, update_rate);
    struct manner manner = {.is_active = is_active};
    TRY(find_class(lp, FOM_OBJECT, object_class, &manner.class));
    struct pairs all = {pairs, count, manner.class};
    TRY(pairs_check(lp, all, true));
    TRY(rates_find(lp, update_rate, &manner.wanted));
    for (size_t i = 0; i < count; i++)
        TRY(som_check_attributes(lp, FOM_SUBSCRIBE, manner.class, pairs[i].attributes, pairs[i].attribute_count));
    pairs_visit(lp, all, (struct use_name){.class = object_class, .role = SUBSCRIBES_TO_OBJECTS}, subscribe, &manner);
    subscription_settle(lp, manner.class, false);
    return HLA_OK;
}

hla_status hla_unsubscribe_object_class_attributes_with_regions(fw_lp *lp, hla_object_class object_class,
                                                                const hla_attribute_regions *pairs, size_t count)
{
    WATCH(hla_unsubscribe_object_class_attributes_with_regions, object_class, pairs, count);
    struct pairs all = {pairs, count};
    TRY(find_class(lp, FOM_OBJECT, object_class, &all.class));
    TRY(pairs_check(lp, all, false));
    bool has_narrowed = false;
    pairs_visit(lp, all, (struct use_name){.class = object_class, .role = SUBSCRIBES_TO_OBJECTS}, unsubscribe,
                &has_narrowed);
    settle_unsubscribing(lp, all.class, has_narrowed);
    return HLA_OK;
}

static void visit_regions(fw_lp *lp, const fom_class *class, const hla_region *regions, size_t count, use_action *act,
                          void *context)
{
    for (size_t i = 0; i < count; i++)
        act(lp,
            &(struct use_name){region_at(lp, regions[i]), .available = UINT64_MAX, .class = class->handle,
                               .role = SUBSCRIBES_TO_INTERACTIONS},
            INTERACTION_BIT, context);
}

hla_status hla_subscribe_interaction_class_with_regions(fw_lp *lp, hla_interaction_class interaction_class,
                                                        const hla_region *regions, size_t count, bool is_active)
{
    WATCH(hla_subscribe_interaction_class_with_regions, interaction_class, regions, count, is_active);
    struct manner manner = {.is_active = is_active};
    TRY(find_class(lp, FOM_INTERACTION, interaction_class, &manner.class));
    for (size_t i = 0; i < count; i++) {
        struct region *region;
        TRY(region_find_usable(lp, regions[i], &region));
        TRY(region_check_context(lp, region, space_of(lp, manner.class), UINT64_MAX, manner.class->path));
    }
    TRY(som_check_interaction(lp, FOM_SUBSCRIBE, manner.class));
    TRY(management_check_subscription(lp, manner.class));
    visit_regions(lp, manner.class, regions, count, subscribe, &manner);
    subscription_settle(lp, manner.class, false);
    return HLA_OK;
}

hla_status hla_unsubscribe_interaction_class_with_regions(fw_lp *lp, hla_interaction_class interaction_class,
                                                          const hla_region *regions, size_t count)
{
    WATCH(hla_unsubscribe_interaction_class_with_regions, interaction_class, regions, count);
    const fom_class *class;
    TRY(find_class(lp, FOM_INTERACTION, interaction_class, &class));
    for (size_t i = 0; i < count; i++)
        TRY(region_find_usable(lp, regions[i], &(struct region *){NULL}));
    bool has_narrowed = false;
    visit_regions(lp, class, regions, count, unsubscribe, &has_narrowed);
    settle_unsubscribing(lp, class, has_narrowed);
    return HLA_OK;
}
