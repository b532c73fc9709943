#include "hla/discovery.h"

#include "hla/advisories/advisories.h"
#include "hla/names/names.h"
#include "hla/ownership/home.h"
#include "hla/ownership/ownership.h"
#include "hla/registrations.h"

/* ---- Inquiries ---- */

void discovery_inquire(fw_lp *lp, const fom_class *class)
{
    /* Before the first event every announcement is still to come, and after the last none is of use. */
    if (layer_is_starting(lp) || layer_is_finishing(lp))
        return;
    *(fom_handle *)routes_draft_for_registrars(lp, class, sizeof class->handle) = class->handle;
    layer_multicast(lp, route_group(ROUTE_OF_REGISTRARS), lp->now, EVENT_INQUIRY);
}

static void answer_for_private(fw_lp *lp, hla_federate subscriber, fom_handle asked)
{
    struct instances known = instances_of_own(lp, ROW_INSTANCE), found = {known.items};
    for (size_t i = 0; i < known.count; i++)
        if (instance_is_private(lp, known.items[i]) && descends_from(known_class(lp, known.items[i]), asked))
            found.items[found.count++] = known.items[i];
    registrations_send(lp, subscriber, found, 0);
    instances_free(lp, known);
}

void discovery_answer(fw_lp *lp, const fw_event *inquiry)
{
    fom_handle asked = *(const fom_handle *)inquiry->data;
    if (inquiry->sender != lp->id)
        answer_for_private(lp, federate_handle(inquiry->sender), asked);
    home_answer_inquiry(lp, federate_handle(inquiry->sender), asked);
}

static void show(fw_lp *lp, const struct letter *letter)
{
    hla_instance instance = letter->share.instance;
    if (letter->verb == ASK_OWNED && !instance_is_private(lp, instance))
        home_show(lp, instance, letter->party, 0);
    else if (!known_class(lp, instance) || letter->party == federate_handle(lp->id))
        return;
    else if (letter->party)
        registrations_send(lp, letter->party, (struct instances){&instance, 1}, letter->ticket);
    else
        registrations_revise(lp, instance);
}

/* ---- Knowing and seeking ---- */

void discovery_note(fw_lp *lp, hla_instance instance, hla_object_class known_as, uint64_t registered_as)
{
    struct row *row = books_edit(lp, ROW_INSTANCE, instance, 0);
    row->words[KNOWN_AS] = known_as;
    row->words[REGISTERED_AS] = registered_as & ~IS_WHOLLY_IN_SCOPE;
    if (registered_as & IS_PRIVATE)
        return;
    routes_follow_instance(lp, instance, class_at(lp, FOM_OBJECT, (fom_handle)registered_as));
    discovery_stop_seeking(lp, instance);
    if (!books_are_large(lp))
        return;
    row = books_edit(lp, ROW_NEIGHBOURS, instance / WORD_BITS, 0);
    if (!row->words[NEIGHBOURS])
        row->words[KNOWN_AS] = known_as;
    set_bits(&row->words[NEIGHBOURS], neighbour_bit(instance), row->words[KNOWN_AS] == known_as);
}

void discovery_unnote(fw_lp *lp, hla_instance instance)
{
    books_remove(lp, ROW_INSTANCE, instance, 0);
    uint64_t neighbours = books_read(lp, ROW_NEIGHBOURS, instance / WORD_BITS, 0, NEIGHBOURS);
    if (neighbours == neighbour_bit(instance))
        books_remove(lp, ROW_NEIGHBOURS, instance / WORD_BITS, 0);
    else if (neighbours)
        books_edit(lp, ROW_NEIGHBOURS, instance / WORD_BITS, 0)->words[NEIGHBOURS] &= ~neighbour_bit(instance);
}

void discovery_tell(fw_lp *lp, hla_instance instance)
{
    const char *chosen = names_chosen(lp, instance).data;
    struct instance_name given = instance_name(instance);
    CALL_BACK(lp, discover_object_instance, instance, known_class(lp, instance)->handle, chosen ? chosen : given.text,
              registrar_of(instance));
    scope_review(lp, instance);
}

void discovery_stop_seeking(fw_lp *lp, hla_instance instance)
{
    const fom_class *class =
        class_at(lp, FOM_OBJECT, (fom_handle)books_read(lp, ROW_SEEKING, instance, 0, REGISTERED_AS));
    if (!class)
        return;
    books_remove(lp, ROW_SEEKING, instance, 0);
    if (!known_class(lp, instance))
        routes_forget_instance(lp, instance, class);
}

static uint64_t seeking_ticket(const fw_lp *lp, hla_instance instance)
{
    return books_read(lp, ROW_SEEKING, instance, 0, 0);
}

/* Owners answer one by one, so their answers to one search must all stay good. */
static void seek(fw_lp *lp, hla_instance instance, const fom_class *registered)
{
    struct letter letter = letter_about(lp, SEEK, (struct share){instance});
    letter.class = registered->handle;
    letter.ticket = is_regional(lp, registered) ? seeking_ticket(lp, instance) : 0;
    letter.ticket = letter.ticket ? letter.ticket : letter_new_ticket(lp);
    struct row *row = books_edit(lp, ROW_SEEKING, instance, 0);
    row->words[0] = letter.ticket;
    row->words[REGISTERED_AS] = registered->handle;
    routes_follow_instance(lp, instance, registered);
    letter_send_home(lp, letter);
}

/* The federate discovers the instance again if something that is owned still reaches it. */
hla_status hla_local_delete_object_instance(fw_lp *lp, hla_instance instance)
{
    WATCH(hla_local_delete_object_instance, instance);
    const fom_class *class;
    TRY(find_instance(lp, instance, &class));
    TRY(ownership_check_uninvolved(lp, instance));
    home_adopt(lp, instance);
    const fom_class *registered = registered_class(lp, instance), *again = promoted(lp, FOM_OBJECT, registered);
    bool is_out_of_reach = again == class && scope_is_empty(lp, instance);
    objects_forget(lp, instance, class);
    if (again && !is_regional(lp, registered))
        seek(lp, instance, registered);
    else if (again && !is_out_of_reach)
        letter_send(lp, registrar_of(instance), letter_about(lp, ASK_OWNED, (struct share){instance}));
    return HLA_OK;
}

/* ---- The home's letters ---- */

/* The class that the federate would discover the instance as, given that those attributes are owned; or NULL. */
static const fom_class *wanted_as(const fw_lp *lp, struct share owned, const fom_class *registered)
{
    const fom_class *class = promoted(lp, FOM_OBJECT, registered);
    return class && owned.bits & declared_bits(lp, class, (uint32_t)owned.word, SUBSCRIBED) ? class : NULL;
}

static void take_existence(fw_lp *lp, const struct letter *letter)
{
    hla_instance instance = letter->share.instance;
    if (known_class(lp, instance)) {
        if (letter->verb == FOUND || letter->party != federate_handle(lp->id))
            scope_note(lp, letter->share, letter->share.bits);
        scope_review(lp, instance);
        return;
    }
    const fom_class *registered = class_at(lp, FOM_OBJECT, (fom_handle)letter->class);
    const fom_class *class = wanted_as(lp, letter->share, registered);
    if (letter->verb == FOUND) {
        if (seeking_ticket(lp, instance) != letter->ticket)
            return;
        if (!class && letter->share.word + 1 == words_of(registered))
            discovery_stop_seeking(lp, instance);
    } else if (class && (letter->flag || registrar_of(instance) == federate_handle(lp->id))) {
        seek(lp, instance, registered); /* the home itself could have deleted the instance since it wrote */
        return;
    }
    if (!class)
        return;
    discovery_note(lp, instance, class->handle, registered->handle);
    if (letter->tag.size)
        names_learn(lp, instance, letter->tag.data);
    ownership_ask_for_offers(lp, instance);
    scope_note(lp, letter->share, letter->share.bits);
    discovery_tell(lp, instance);
}

void discovery_take(fw_lp *lp, const struct letter *letter)
{
    (letter->verb >= ASK_OWNED ? show : take_existence)(lp, letter);
}

/* ---- The owners' registrations ---- */

static void note_scope(fw_lp *lp, const struct registration *registration, const fom_class *class)
{
    for (uint32_t word = 0; scope_is_followed(lp) && word < registration->words; word++)
        scope_note(lp, (struct share){registration->instance, registration->owned[word], word},
                   registration_reach(lp, registration, class, word));
}

static bool reaches(const fw_lp *lp, const struct registration *registration, const fom_class *class)
{
    for (uint32_t word = 0; class && word < registration->words; word++)
        if (registration_reach(lp, registration, class, word))
            return true;
    return false;
}

static void take_registration(fw_lp *lp, const struct registration *registration)
{
    hla_instance instance = registration->instance;
    static const enum row_type rows[] = {ROW_INSTANCE, ROW_SEEKING, ROW_NAME_OF};
    for (size_t i = 0; books_are_large(lp) && i < G_N_ELEMENTS(rows); i++)
        books_prefetch(lp, rows[i], instance + 1); /* which is mostly the next */
    const fom_class *class = known_class(lp, instance), *registered = class_at(lp, FOM_OBJECT, registration->class);
    if (class) {
        note_scope(lp, registration, class);
        scope_review(lp, instance);
        return;
    }
    class = promoted(lp, FOM_OBJECT, registered);
    if (!reaches(lp, registration, class))
        return;
    if (registration->standing == STANDING_DOUBTFUL &&
        (!registration->ticket || registration->ticket != seeking_ticket(lp, instance))) {
        seek(lp, instance, registered);
        return;
    }
    discovery_note(lp, instance, class->handle, registered->handle);
    if (registration->name_size)
        names_learn(lp, instance, registration_name(registration));
    if (registration->standing != STANDING_PRIVATE) {
        ownership_ask_for_offers(lp, instance);
        if (!registration->ticket) /* there may be other owners, whose news came while it did not know the instance */
            scope_ask(lp, instance);
    }
    note_scope(lp, registration, class);
    discovery_tell(lp, instance);
}

void discovery_accept(fw_lp *lp, const fw_event *registrations)
{
    for (size_t at = 0; at < registrations->size;) {
        const struct registration *registration = (const void *)((const char *)registrations->data + at);
        take_registration(lp, registration);
        at += registration_size(lp, registration);
    }
}
