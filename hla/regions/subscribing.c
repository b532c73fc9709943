/* Subscribing with regions. */
#include "hla/advisories/advisories.h"
#include "hla/management/management.h"
#include "hla/rates.h"
#include "hla/regions/inquiries.h"
#include "hla/regions/pairs.h"
#include "hla/som.h"
#include "hla/subscriptions.h"

struct manner {
    const fom_class *class;
    bool is_active;
    rate wanted;
};

/* Those of the bits that an update with the default region would reach. */
static uint64_t default_reach(const fw_lp *lp, const struct use_name *name, uint64_t bits)
{
    if (name->role != SUBSCRIBES_TO_OBJECTS)
        return 0;
    const fom_class *class = class_at(lp, FOM_OBJECT, name->class);
    bits &= ~subscription_plain_bits(lp, class, name->word);
    return bits ? uses_match(lp, class, name->word, bits, &default_area) : 0;
}

/* `reach` is default_reach from before the change. */
static void inquire(fw_lp *lp, const struct use_name *name, uint64_t bits, uint64_t reach)
{
    const fom_class *class = class_at(lp, FOM_OBJECT, name->class);
    const struct space *space = space_of(lp, class);
    struct ddm_range box[space->count + 1];
    region_realise(lp, name->region, space, name->available, box);
    if (!box_is_void(box, space->count))
        inquiries_ask(lp, class, box, NULL, reach != default_reach(lp, name, bits));
}

static void subscribe(fw_lp *lp, const struct use_name *name, uint64_t bits, void *context)
{
    const struct manner *manner = context;
    uint64_t reach = default_reach(lp, name, bits), added = use_add(lp, name, bits, !manner->is_active);
    subscription_recount(lp, manner->class, name->word, bits);
    if (name->role != SUBSCRIBES_TO_OBJECTS)
        return;
    rates_set(lp, manner->class, name->word, bits, manner->wanted);
    if (added)
        inquire(lp, name, bits, reach);
}

static void unsubscribe(fw_lp *lp, const struct use_name *name, uint64_t bits, void *class)
{
    uint64_t reach = default_reach(lp, name, bits);
    if (!pairs_strip(lp, name, bits))
        return;
    subscription_recount(lp, class, name->word, 0);
    if (name->role == SUBSCRIBES_TO_OBJECTS && scope_is_followed(lp))
        inquire(lp, name, bits, reach);
}

/* Changes with what is subscribed, how actively and at which rates, but not with where. */
static uint64_t outline_of(const fw_lp *lp, const fom_class *class)
{
    const struct facts *facts = &federation_of(lp)->facts;
    bool is_advised = facts->advises_instances || facts->advises_classes[class->kind];
    uint64_t outline = 0;
    for (uint32_t word = 0; word < topic_words(class); word++) {
        const uint64_t words[] = {outline, declared_bits(lp, class, word, SUBSCRIBED),
                                  is_advised ? subscription_active_bits(lp, class, word) : 0};
        outline = mix_words(words, G_N_ELEMENTS(words));
    }
    for (uint32_t i = 0; class->kind == FOM_OBJECT && facts->advises_instances && i < class->member_count; i++)
        outline = mix_words((const uint64_t[]){outline, rates_of(lp, class, i)}, 2);
    return outline;
}

/* So one region more or less costs nothing for the instances that are elsewhere. */
static void settle(fw_lp *lp, const fom_class *class, uint64_t outline_before)
{
    if (outline_of(lp, class) != outline_before)
        subscription_settle(lp, class, false);
    else
        management_follow_declaration(lp, class);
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
    uint64_t outline = outline_of(lp, manner.class);
    pairs_visit(lp, all, (struct use_name){.class = object_class, .role = SUBSCRIBES_TO_OBJECTS}, subscribe, &manner);
    settle(lp, manner.class, outline);
    return HLA_OK;
}

hla_status hla_unsubscribe_object_class_attributes_with_regions(fw_lp *lp, hla_object_class object_class,
                                                                const hla_attribute_regions *pairs, size_t count)
{
    WATCH(hla_unsubscribe_object_class_attributes_with_regions, object_class, pairs, count);
    struct pairs all = {pairs, count};
    TRY(find_class(lp, FOM_OBJECT, object_class, &all.class));
    TRY(pairs_check(lp, all, false));
    uint64_t outline = outline_of(lp, all.class);
    pairs_visit(lp, all, (struct use_name){.class = object_class, .role = SUBSCRIBES_TO_OBJECTS}, unsubscribe,
                (void *)all.class);
    settle(lp, all.class, outline);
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
    uint64_t outline = outline_of(lp, manner.class);
    visit_regions(lp, manner.class, regions, count, subscribe, &manner);
    settle(lp, manner.class, outline);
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
    uint64_t outline = outline_of(lp, class);
    visit_regions(lp, class, regions, count, unsubscribe, (void *)class);
    settle(lp, class, outline);
    return HLA_OK;
}
