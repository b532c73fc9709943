#include "hla/registrations.h"

#include "hla/message.h"
#include "hla/names/names.h"
#include "hla/ownership/home.h"
#include "hla/regions/associations.h"
#include "hla/subscriptions.h"

struct association {
    uint64_t word, bits;
    struct ddm_range box[];
};

static size_t association_size(const struct space *space)
{
    return sizeof(struct association) + space->count * sizeof(struct ddm_range);
}

static const struct space *space_in(const fw_lp *lp, const struct registration *registration)
{
    return space_of(lp, class_at(lp, FOM_OBJECT, registration->class));
}

static size_t associations_offset(const struct registration *registration)
{
    return sizeof *registration + registration->words * sizeof(uint64_t) + padded(registration->name_size);
}

size_t registration_size(const fw_lp *lp, const struct registration *registration)
{
    size_t count = registration->association_count;
    return associations_offset(registration) + (count ? count * association_size(space_in(lp, registration)) : 0);
}

uint64_t registration_reach(const fw_lp *lp, const struct registration *registration, const fom_class *class,
                            uint32_t word)
{
    uint64_t unassociated = registration->owned[word], reach = 0;
    const char *at = (const char *)registration + associations_offset(registration);
    for (uint32_t i = 0; i < registration->association_count; i++) {
        const struct association *association = (const struct association *)at;
        struct area area = {space_in(lp, registration), association->box, 1};
        at += association_size(area.space);
        if (association->word != word)
            continue;
        unassociated &= ~association->bits;
        if (!box_is_void(association->box, area.space->count))
            reach |=
                subscription_match(lp, FOM_OBJECT, class, word, association->bits & registration->owned[word], &area);
    }
    return unassociated ? reach | subscription_match(lp, FOM_OBJECT, class, word, unassociated, &default_area) : reach;
}

/* ---- Writing ---- */

static struct registration heading_of(const fw_lp *lp, hla_instance instance, uint64_t ticket)
{
    const fom_class *class = registered_class(lp, instance);
    struct registration heading = {instance, ticket, class->handle, (uint32_t)names_chosen(lp, instance).size,
                                   .words = words_of(class)};
    heading.standing = instance_is_private(lp, instance) ? STANDING_PRIVATE
                       : home_vouches_for(lp, instance)  ? STANDING_VOUCHED
                                                         : STANDING_DOUBTFUL;
    EACH_ASSOCIATION(use, lp, instance)
        heading.association_count++;
    return heading;
}

/* Returns its end. */
static char *write_registration(const fw_lp *lp, void *bytes, const struct registration *heading)
{
    struct registration *to = bytes;
    *to = *heading;
    for (uint32_t word = 0; word < to->words; word++)
        to->owned[word] = books_read(lp, ROW_OWNED, to->instance, word, HELD);
    char *end = put_padded((char *)(to->owned + to->words), to->name_size ? names_chosen(lp, to->instance).data : NULL,
                           to->name_size);
    EACH_ASSOCIATION(use, lp, to->instance) {
        struct association *association = (struct association *)end;
        *association = (struct association){use->name.word, use->bits};
        memcpy(association->box, use->box, space_in(lp, to)->count * sizeof *use->box);
        end += association_size(space_in(lp, to));
    }
    return end;
}

/* `boxes` is NULL for all who listen. */
static void multicast(fw_lp *lp, enum purpose purpose, hla_instance instance, const struct layer_boxes *boxes)
{
    struct registration heading = heading_of(lp, instance, 0);
    size_t size = registration_size(lp, &heading);
    route to = route_for(purpose, heading.class);
    write_registration(lp, boxes ? layer_draft_with_boxes(lp, size, boxes) : routes_draft(lp, to, instance, size),
                       &heading);
    layer_multicast(lp, route_group(to), lp->now, EVENT_REGISTRATIONS);
}

static bool has_default_region(const fw_lp *lp, hla_instance instance, const fom_class *class)
{
    for (uint32_t word = 0; word < words_of(class); word++)
        if (associations_default_bits(lp, (struct share){instance, .word = word}))
            return true;
    return false;
}

void registrations_announce(fw_lp *lp, hla_instance instance)
{
    const fom_class *class = registered_class(lp, instance);
    uint32_t dimensions = space_of(lp, class)->count;
    if (!dimensions || has_default_region(lp, instance, class)) {
        if (dimensions)
            routes_join(lp, route_group(route_for(ROUTE_OWNERS, class->handle)));
        multicast(lp, ROUTE_OBJECTS, instance, NULL);
        return;
    }
    GArray *ranges = g_array_set_size(federation_of(lp)->facts.boxes, 0);
    EACH_ASSOCIATION(use, lp, instance)
        if (use->is_member)
            g_array_append_vals(ranges, use->box, dimensions);
    struct layer_boxes boxes = boxes_or_nowhere(ranges, dimensions);
    multicast(lp, ROUTE_OBJECTS, instance, &boxes);
}

void registrations_revise(fw_lp *lp, hla_instance instance)
{
    if (layer_is_finishing(lp))
        return;
    registrations_announce(lp, instance);
    if (is_regional(lp, registered_class(lp, instance)))
        multicast(lp, ROUTE_DELETIONS, instance, NULL);
}

void registrations_tell_of_move(fw_lp *lp, const struct use *use, const struct ddm_range *before)
{
    uint32_t dimensions = space_of(lp, use_class(lp, use))->count;
    struct ddm_range boxes[2][dimensions];
    memcpy(boxes[0], before, sizeof boxes[0]);
    memcpy(boxes[1], use->box, sizeof boxes[1]);
    if (!layer_is_finishing(lp))
        multicast(lp, ROUTE_OBJECTS, use->name.instance, &(struct layer_boxes){*boxes, dimensions, 2, .is_move = true});
}

void registrations_send(fw_lp *lp, hla_federate subscriber, struct instances instances, uint64_t ticket)
{
    size_t size = 0;
    for (size_t i = 0; i < instances.count; i++) {
        struct registration heading = heading_of(lp, instances.items[i], ticket);
        size += registration_size(lp, &heading);
    }
    if (size == 0)
        return;
    char *bytes = layer_draft(lp, size), *at = bytes;
    for (size_t i = 0; i < instances.count; i++) {
        struct registration heading = heading_of(lp, instances.items[i], ticket);
        at = write_registration(lp, at, &heading);
    }
    layer_send(lp, subscriber - 1, EVENT_REGISTRATIONS, bytes, size);
}
