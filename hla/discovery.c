#include "hla/discovery.h"

#include "hla/books.h"
#include "hla/message.h"
#include "hla/names/names.h"
#include "hla/objects.h"
#include "hla/ownership/home.h"
#include "hla/ownership/ownership.h"
#include "hla/provision.h"
#include "hla/routes.h"

/* An event holds one or more of these. */
struct registration {
    hla_instance instance;
    fom_handle class;
    uint32_t name_size;
    uint64_t owned[]; /* by the sender; the chosen name follows */
};

static size_t registration_size(const fom_class *class, size_t name_size)
{
    return sizeof(struct registration) + words_of(class) * sizeof(uint64_t) + padded(name_size);
}

static size_t size_for(const fw_lp *lp, hla_instance instance)
{
    return registration_size(known_class(lp, instance), names_chosen(lp, instance).size);
}

/* Returns its end. */
static void *write_registration(const fw_lp *lp, struct registration *to, hla_instance instance)
{
    const fom_class *class = known_class(lp, instance);
    hla_bytes name = names_chosen(lp, instance);
    *to = (struct registration){instance, class->handle, (uint32_t)name.size};
    for (uint32_t word = 0; word < words_of(class); word++)
        to->owned[word] = books_read(lp, ROW_OWNED, instance, word, HELD);
    return put_padded((char *)(to->owned + words_of(class)), name.data, name.size);
}

void discovery_announce(fw_lp *lp, hla_instance instance, const fom_class *class)
{
    write_registration(lp, layer_draft(lp, size_for(lp, instance)), instance);
    layer_multicast(lp, route_group(route_for(ROUTE_OBJECTS, class->handle)), lp->now, EVENT_REGISTRATIONS);
    discovery_listen(lp, class);
}

void discovery_listen(fw_lp *lp, const fom_class *class)
{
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

static bool is_discoverable(const fw_lp *lp, hla_instance instance, fom_handle asked)
{
    return instance_is_private(lp, instance) && descends_from(known_class(lp, instance), asked) &&
           objects_owns_any(lp, instance);
}

static void answer_for_private(fw_lp *lp, fw_id subscriber, fom_handle asked)
{
    struct instances known = instances_in(lp, ROW_INSTANCE);
    size_t count = 0, size = 0;
    for (size_t i = 0; i < known.count; i++) {
        if (is_discoverable(lp, known.items[i], asked)) {
            size += size_for(lp, known.items[i]);
            known.items[count++] = known.items[i];
        }
    }
    char *answer = layer_draft(lp, size), *at = answer;
    for (size_t i = 0; i < count; i++)
        at = write_registration(lp, (struct registration *)at, known.items[i]);
    if (size)
        layer_send(lp, subscriber, EVENT_REGISTRATIONS, answer, size);
    instances_free(lp, known);
}

void discovery_answer(fw_lp *lp, const fw_event *inquiry)
{
    fom_handle asked = *(const fom_handle *)inquiry->data;
    if (inquiry->sender != lp->id)
        answer_for_private(lp, inquiry->sender, asked);
    home_answer_inquiry(lp, federate_handle(inquiry->sender), asked);
}

static void listen_for_deletions(fw_lp *lp, fom_handle registered)
{
    routes_join(lp, route_group(route_for(ROUTE_DELETIONS, registered)));
}

void discovery_note(fw_lp *lp, hla_instance instance, hla_object_class known_as, uint64_t registered_as)
{
    struct row *row = books_edit(lp, ROW_INSTANCE, instance, 0);
    row->words[KNOWN_AS] = known_as;
    row->words[REGISTERED_AS] = registered_as;
    if (!(registered_as & IS_PRIVATE))
        listen_for_deletions(lp, (fom_handle)registered_as);
}

void discovery_tell(fw_lp *lp, hla_instance instance)
{
    const fom_class *class = known_class(lp, instance);
    for (uint32_t word = 0; word < words_of(class); word++)
        provision_follow_scope(lp, (struct share){instance, UINT64_MAX, word});
    const char *chosen = names_chosen(lp, instance).data;
    struct instance_name given = instance_name(instance);
    CALL_BACK(lp, discover_object_instance, instance, class->handle, chosen ? chosen : given.text,
              registrar_of(instance));
}

/* The class that the federate would discover the instance as, given that those attributes are owned; or NULL. */
static const fom_class *wanted_as(const fw_lp *lp, struct share owned, const fom_class *registered)
{
    const fom_class *class = promoted(lp, FOM_OBJECT, registered);
    return class && !known_class(lp, owned.instance) &&
                   owned.bits & books_read(lp, ROW_OBJECT_CLASS, class->handle, (uint32_t)owned.word, SUBSCRIBED)
               ? class
               : NULL;
}

static void discover(fw_lp *lp, const struct registration *registration, const fom_class *registered)
{
    const fom_class *class = NULL;
    for (uint32_t word = 0; !class && word < words_of(registered); word++)
        class = wanted_as(lp, (struct share){registration->instance, registration->owned[word], word}, registered);
    if (!class)
        return;
    discovery_note(lp, registration->instance, class->handle, registered->handle);
    if (registration->name_size)
        names_learn(lp, registration->instance, (const char *)(registration->owned + words_of(registered)));
    discovery_tell(lp, registration->instance);
}

void discovery_stop_seeking(fw_lp *lp, hla_instance instance)
{
    books_remove(lp, ROW_SEEKING, instance, 0);
}

static void seek(fw_lp *lp, const struct letter *existence)
{
    struct letter letter = letter_about(lp, SEEK, existence->share);
    letter.class = existence->class;
    letter.ticket = letter_new_ticket(lp);
    books_edit(lp, ROW_SEEKING, letter.share.instance, 0)->words[0] = letter.ticket;
    listen_for_deletions(lp, (fom_handle)letter.class);
    letter_send_home(lp, letter);
}

/* The federate discovers the instance again if it still subscribes to something that is owned. */
hla_status hla_local_delete_object_instance(fw_lp *lp, hla_instance instance)
{
    const fom_class *class;
    TRY(find_instance(lp, instance, &class));
    TRY(ownership_check_uninvolved(lp, instance));
    home_adopt(lp, instance);
    fom_handle registered = (fom_handle)books_read(lp, ROW_INSTANCE, instance, 0, REGISTERED_AS);
    objects_forget(lp, instance, class);
    if (promoted(lp, FOM_OBJECT, class_at(lp, FOM_OBJECT, registered)))
        seek(lp, &(struct letter){{instance}, .class = registered});
    return HLA_OK;
}

void discovery_take(fw_lp *lp, const struct letter *letter)
{
    hla_instance instance = letter->share.instance;
    const fom_class *registered = class_at(lp, FOM_OBJECT, (fom_handle)letter->class);
    const fom_class *class = wanted_as(lp, letter->share, registered);
    if (letter->verb == EXISTS && letter->ticket)
        provision_follow_scope(lp, letter->share);
    if (letter->verb == FOUND) {
        if (books_read(lp, ROW_SEEKING, instance, 0, 0) != letter->ticket)
            return;
        if (class || letter->share.word + 1 == words_of(registered))
            discovery_stop_seeking(lp, instance);
    } else if (class && (letter->flag || registrar_of(instance) == federate_handle(lp->id))) {
        seek(lp, letter); /* the home itself could have deleted the instance since it wrote */
        return;
    }
    if (!class)
        return;
    discovery_note(lp, instance, class->handle, registered->handle);
    if (letter->tag.size)
        names_learn(lp, instance, letter->tag.data);
    ownership_ask_for_offers(lp, instance);
    discovery_tell(lp, instance);
}

void discovery_accept(fw_lp *lp, const fw_event *registrations)
{
    for (size_t at = 0; at < registrations->size;) {
        const struct registration *registration = (const void *)((const char *)registrations->data + at);
        const fom_class *registered = class_at(lp, FOM_OBJECT, registration->class);
        discover(lp, registration, registered);
        at += registration_size(registered, registration->name_size);
    }
}
