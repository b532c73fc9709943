#include "hla/discovery.h"

#include "hla/books.h"
#include "hla/objects.h"
#include "hla/routes.h"

/* An event holds one or more of these. */
struct registration {
    hla_instance instance;
    uint64_t class;
    uint64_t owned[]; /* by the sender */
};

static size_t registration_size(const fom_class *class)
{
    return sizeof(struct registration) + words_of(class) * sizeof(uint64_t);
}

static void write_registration(const fw_lp *lp, struct registration *to, hla_instance instance, const fom_class *class)
{
    to->instance = instance;
    to->class = class->handle;
    for (uint32_t word = 0; word < words_of(class); word++)
        to->owned[word] = books_read(lp, ROW_OWNED, instance, word, HELD);
}

void discovery_announce(fw_lp *lp, hla_instance instance, const fom_class *class)
{
    write_registration(lp, layer_draft(lp, registration_size(class)), instance, class);
    layer_multicast(lp, route_group(route_for(ROUTE_OBJECTS, class->handle)), lp->now, EVENT_REGISTRATIONS);
    for (const fom_class *asked = class; asked; asked = asked->parent)
        routes_join(lp, route_group(route_for(ROUTE_REGISTRARS, asked->handle)));
}

void discovery_inquire(fw_lp *lp, const fom_class *class)
{
    /* Before the first event every announcement is still to come, and after the last none is of use. */
    if (layer_is_starting(lp) || layer_is_finishing(lp))
        return;
    *(fom_handle *)layer_draft(lp, sizeof class->handle) = class->handle;
    layer_multicast(lp, route_group(route_for(ROUTE_REGISTRARS, class->handle)), lp->now, EVENT_INQUIRY);
}

static bool descends_from(const fom_class *class, fom_handle ancestor)
{
    while (class && class->handle != ancestor)
        class = class->parent;
    return class;
}

void discovery_answer(fw_lp *lp, const fw_event *inquiry)
{
    g_autoptr(GArray) instances = objects_with_owned_attributes(lp);
    g_autoptr(GByteArray) answer = g_byte_array_new();
    for (guint i = 0; i < instances->len; i++) {
        hla_instance instance = g_array_index(instances, hla_instance, i);
        const fom_class *class = known_class(lp, instance);
        if (!descends_from(class, *(const fom_handle *)inquiry->data))
            continue;
        guint at = answer->len;
        g_byte_array_set_size(answer, at + (guint)registration_size(class));
        write_registration(lp, (struct registration *)(answer->data + at), instance, class);
    }
    if (answer->len)
        layer_send(lp, inquiry->sender, EVENT_REGISTRATIONS, answer->data, answer->len);
}

static bool wants_any(const fw_lp *lp, const fom_class *class, const uint64_t *attributes)
{
    for (uint32_t word = 0; word < words_of(class); word++)
        if (attributes[word] & books_read(lp, ROW_OBJECT_CLASS, class->handle, word, SUBSCRIBED))
            return true;
    return false;
}

static void discover(fw_lp *lp, const struct registration *registration, const fom_class *registered, fw_id sender)
{
    const fom_class *class = promoted(lp, FOM_OBJECT, registered);
    if (!class || known_class(lp, registration->instance) || !wants_any(lp, class, registration->owned))
        return;
    books_edit(lp, ROW_INSTANCE, registration->instance, 0)->words[0] = class->handle;
    routes_join(lp, route_group(route_for(ROUTE_DELETIONS, registered->handle)));
    CALL_BACK(lp, discover_object_instance, registration->instance, class->handle,
              instance_name(registration->instance).text, federate_handle(sender));
}

void discovery_accept(fw_lp *lp, const fw_event *registrations)
{
    for (size_t at = 0; at < registrations->size;) {
        const struct registration *registration = (const void *)((const char *)registrations->data + at);
        const fom_class *registered = class_at(lp, FOM_OBJECT, (fom_handle)registration->class);
        discover(lp, registration, registered, registrations->sender);
        at += registration_size(registered);
    }
}
