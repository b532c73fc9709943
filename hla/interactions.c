/* Sending interactions. */
#include "hla/delivery_types.h"
#include "hla/message.h"
#include "hla/objects.h"
#include "hla/regions/region.h"

/* NULL if the federate has never published a class of that word. */
static inline const struct row *publications_with(const fw_lp *lp, const fom_class *class)
{
    return books_find(lp, ROW_INTERACTIONS, PUBLISHED, class->handle / WORD_BITS);
}

static inline hla_status find_publication(fw_lp *lp, const fom_class *class, const struct row **row)
{
    *row = publications_with(lp, class);
    return G_LIKELY(*row && (*row)->words[HELD] & class_bit(class)) ? HLA_OK : refusal(check_published(lp, class));
}

static inline hla_status check_and_send(fw_lp *lp, const fom_class *class, const struct row *publications,
                                        struct sending *sending, hla_retraction *retraction)
{
    for (size_t i = 0; i < sending->count; i++)
        TRY(find_member(lp, FOM_INTERACTION, class, sending->values[i].handle, &(const fom_member *){NULL}));
    hla_order order;
    TRY(message_check(lp, sending, publications->words[IN_TIMESTAMP_ORDER] & class_bit(class), &order));
    message_send(lp, sending, order, retraction);
    return HLA_OK;
}

static inline __attribute__((always_inline)) struct parts one_part(fw_lp *lp, const fom_class *class, size_t count)
{
    struct parts parts = parts_start(lp, class);
    parts_begin(&parts, (struct part){(uint32_t)count, transportation_of_interaction(lp, class), class->handle});
    return parts;
}

__attribute__((noinline)) hla_status interactions_send(fw_lp *lp, const fom_class *class, struct sending sending,
                                                       hla_retraction *retraction)
{
    struct parts parts = one_part(lp, class, sending.count);
    parts.goes_everywhere = true;
    sending.parts = &parts;
    return check_and_send(lp, class, publications_with(lp, class), &sending, retraction);
}

hla_status hla_send_interaction(fw_lp *lp, hla_interaction_class interaction_class, const hla_value *values,
                                size_t count, hla_bytes tag, const fw_time *time, hla_retraction *retraction)
{
    WATCH(hla_send_interaction, interaction_class, values, count, tag, time, retraction);
    const fom_class *class;
    TRY(find_class(lp, FOM_INTERACTION, interaction_class, &class));
    const struct row *publications;
    TRY(find_publication(lp, class, &publications));
    struct sending sending = {
        EVENT_INTERACTION, route_for(ROUTE_INTERACTIONS, class->handle), 0, values, count, tag, time};
    if (G_UNLIKELY(federate_of(lp)->habits & HABIT_DELIVERY_TYPES))
        return interactions_send(lp, class, sending, retraction);
    return check_and_send(lp, class, publications, &sending, retraction);
}

hla_status hla_send_interaction_with_regions(fw_lp *lp, hla_interaction_class interaction_class,
                                             const hla_value *values, size_t count, const hla_region *regions,
                                             size_t region_count, hla_bytes tag, const fw_time *time,
                                             hla_retraction *retraction)
{
    WATCH(hla_send_interaction_with_regions, interaction_class, values, count, regions, region_count, tag, time,
          retraction);
    const fom_class *class;
    TRY(find_class(lp, FOM_INTERACTION, interaction_class, &class));
    const struct row *publications;
    TRY(find_publication(lp, class, &publications));
    const struct space *space = space_of(lp, class);
    struct parts parts = one_part(lp, class, count);
    parts_add_box(&parts, NULL);
    if (region_count > 1) {
        GArray *sorted =
            g_array_append_vals(g_array_set_size(federation_of(lp)->facts.words, 0), regions, (guint)region_count);
        g_array_sort(sorted, compare_handles);
        regions = (const hla_region *)sorted->data;
    }
    for (size_t i = 0; i < region_count; i++) {
        struct region *region;
        if (i > 0 && regions[i] == regions[i - 1])
            continue;
        TRY(region_find_usable(lp, regions[i], &region));
        TRY(region_check_context(lp, region, space, UINT64_MAX, class->path));
        struct ddm_range box[space->count + 1];
        region_realise(lp, region, space, UINT64_MAX, box);
        parts_add_box(&parts, box);
    }
    struct sending sending = {
        EVENT_INTERACTION, route_for(ROUTE_INTERACTIONS, class->handle), 0, values, count, tag, time, &parts};
    return check_and_send(lp, class, publications, &sending, retraction);
}
