#include "hla/regions/pairs.h"

hla_status pairs_check(fw_lp *lp, struct pairs pairs, bool adds)
{
    const struct space *space = space_of(lp, pairs.class);
    for (const hla_attribute_regions *pair = pairs.items; pair && pair < pairs.items + pairs.count; pair++) {
        struct region *region;
        const fom_member *attribute;
        for (size_t i = 0; i < pair->attribute_count; i++)
            TRY(find_member(lp, FOM_OBJECT, pairs.class, pair->attributes[i], &attribute));
        for (size_t r = 0; r < pair->region_count; r++) {
            TRY(region_find_usable(lp, pair->regions[r], &region));
            for (size_t i = 0; adds && i < pair->attribute_count; i++) {
                attribute = fom_member_at(federation_of(lp)->fom, FOM_OBJECT, pair->attributes[i]);
                TRY(region_check_context(lp, region, space, dimensions_available(space, pairs.class, attribute),
                                         attribute->name));
            }
        }
    }
    return HLA_OK;
}

/* Takes from `*bits` the first attribute, and all that have the same available dimensions. */
static uint64_t take_alike(const struct space *space, const fom_class *class, struct use_name *name, uint64_t *bits)
{
    name->available = dimensions_available(space, class, first_attribute(class, name->word, *bits));
    uint64_t alike = 0;
    for (uint64_t left = *bits; left; left &= left - 1)
        if (dimensions_available(space, class, first_attribute(class, name->word, left)) == name->available)
            alike |= left & -left;
    *bits &= ~alike;
    return alike;
}

void pairs_visit(fw_lp *lp, struct pairs pairs, struct use_name name, use_action *act, void *context)
{
    const struct space *space = space_of(lp, class_at(lp, FOM_OBJECT, name.class));
    for (const hla_attribute_regions *pair = pairs.items; pair && pair < pairs.items + pairs.count; pair++) {
        for (name.word = 0; name.word < words_of(pairs.class); name.word++) {
            for (uint64_t bits = attribute_bits(lp, pair->attributes, pair->attribute_count, name.word); bits;) {
                uint64_t alike = take_alike(space, pairs.class, &name, &bits);
                for (size_t r = 0; r < pair->region_count; r++) {
                    name.region = region_at(lp, pair->regions[r]);
                    act(lp, &name, alike, context);
                }
            }
        }
    }
}

uint64_t pairs_strip(fw_lp *lp, const struct use_name *name, uint64_t bits)
{
    struct use *use = use_find(lp, name);
    return use ? use_strip(lp, use, bits) : 0;
}
