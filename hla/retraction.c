#include "hla/retraction.h"

#include "hla/advisories/advisories.h"
#include "hla/clock.h"
#include "hla/delivery.h"
#include "hla/directed.h"
#include "hla/discovery.h"
#include "hla/message.h"
#include "hla/objects.h"
#include "hla/ownership/ownership.h"
#include "hla/registrations.h"
#include "hla/time_modes.h"

enum { EXPIRY, CONTENT }; /* the columns of `recent` */
enum hearing { HEARD, DELIVERED };

static bool has_expired(const struct row *row, void *lp)
{
    return (int64_t)row->words[EXPIRY] < ((const fw_lp *)lp)->now.integer;
}

static void remember(fw_lp *lp, struct key key, fw_time until, uint64_t content)
{
    struct table *recent = &federate_of(lp)->recent;
    if (table_is_full(recent)) {
        struct heap heap = layer_heap(lp);
        if (!table_prune(recent, &heap, has_expired, lp))
            layer_out_of_memory(lp);
    }
    struct row *row = edit_row(lp, recent, key);
    row->words[EXPIRY] = (uint64_t)until.integer;
    row->words[CONTENT] = content;
}

static const struct row *recall(const fw_lp *lp, enum row_type type, uint64_t number, uint64_t detail)
{
    return table_find(&federate_of(lp)->recent, row_key(type, number, detail));
}

/* ---- Deletions, for their senders and for owners that get them early ---- */

void retraction_note_deletion(fw_lp *lp, hla_retraction retraction, hla_instance instance, const fom_class *class)
{
    remember(lp, row_key(ROW_DELETED, retraction.number, retraction.federate), retraction.time, instance);
    for (unsigned column = KNOWN_AS; column <= REGISTERED_AS; column++)
        remember(lp, row_key(ROW_DELETED_INSTANCE, instance, column), retraction.time,
                 books_read(lp, ROW_INSTANCE, instance, 0, column));
    for (uint32_t word = 0; word < words_of(class); word++)
        for (unsigned column = HELD; column <= IN_TIMESTAMP_ORDER; column++)
            remember(lp, row_key(ROW_DELETED_OWNERSHIP, instance, 2 * word + column), retraction.time,
                     books_read(lp, ROW_OWNED, instance, word, column));
    uint64_t count = 0;
    EACH_ASSOCIATION(use, lp, instance) {
        const uint64_t words[] = {region_handle(lp, use->name.region), use->name.available, use->name.word, use->bits};
        for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
            remember(lp, row_key(ROW_DELETED_ASSOCIATION, instance, count++), retraction.time, words[i]);
    }
}

bool retraction_could_restore(const fw_lp *lp, hla_instance instance)
{
    const struct row *row = recall(lp, ROW_DELETED_INSTANCE, instance, KNOWN_AS);
    return row && row->words[CONTENT] && (int64_t)row->words[EXPIRY] > lp->now.integer;
}

uint64_t retraction_dormant_bits(const fw_lp *lp, hla_instance instance, uint32_t word)
{
    const struct row *row = recall(lp, ROW_DELETED_OWNERSHIP, instance, 2 * word + HELD);
    return row ? row->words[CONTENT] : 0;
}

/* Returns a row's content, or 0, and leaves 0. It moves no row. */
static uint64_t take(fw_lp *lp, enum row_type type, uint64_t id, uint64_t detail)
{
    const struct row *row = recall(lp, type, id, detail);
    uint64_t content = row ? row->words[CONTENT] : 0;
    if (content)
        edit_row(lp, &federate_of(lp)->recent, row->key)->words[CONTENT] = 0;
    return content;
}

static void restore_associations(fw_lp *lp, hla_instance instance)
{
    for (uint64_t at = 0; recall(lp, ROW_DELETED_ASSOCIATION, instance, at);) {
        struct use_name name = {
            .instance = instance, .class = registered_class(lp, instance)->handle, .role = ASSOCIATES};
        name.region = region_at(lp, take(lp, ROW_DELETED_ASSOCIATION, instance, at++));
        name.available = take(lp, ROW_DELETED_ASSOCIATION, instance, at++);
        name.word = take(lp, ROW_DELETED_ASSOCIATION, instance, at++);
        uint64_t bits = take(lp, ROW_DELETED_ASSOCIATION, instance, at++);
        if (name.region && bits)
            use_add(lp, &name, bits, false);
    }
}

/* The federate gets back what it owned and still publishes. Returns the instance, or 0 if it remembers none. */
static hla_instance undelete(fw_lp *lp, hla_retraction retraction)
{
    hla_instance instance = take(lp, ROW_DELETED, retraction.number, retraction.federate);
    if (!instance)
        return 0;
    discovery_note(lp, instance, (fom_handle)take(lp, ROW_DELETED_INSTANCE, instance, KNOWN_AS),
                   take(lp, ROW_DELETED_INSTANCE, instance, REGISTERED_AS));
    for (uint32_t word = 0; word < words_of(known_class(lp, instance)); word++) {
        objects_own(lp, instance, known_class(lp, instance), word, retraction_dormant_bits(lp, instance, word));
        struct row *owned = books_edit(lp, ROW_OWNED, instance, word);
        for (unsigned column = HELD; column <= IN_TIMESTAMP_ORDER; column++)
            owned->words[column] = take(lp, ROW_DELETED_OWNERSHIP, instance, 2 * word + column);
    }
    restore_associations(lp, instance);
    directed_follow_instance(lp, instance, true);
    ownership_release_unpublished(lp, instance);
    ownership_ask_for_offers(lp, instance);
    return instance;
}

static void divest_dormant(fw_lp *lp, hla_instance instance)
{
    for (uint32_t word = 0; recall(lp, ROW_DELETED_OWNERSHIP, instance, 2 * word + HELD); word++) {
        struct share share = {instance, take(lp, ROW_DELETED_OWNERSHIP, instance, 2 * word + HELD), word};
        if (share.bits)
            letter_send_home(lp, letter_about(lp, RELEASE, share));
    }
}

/* ---- The receiver ---- */

bool retraction_note_heard(fw_lp *lp, const fw_event *event)
{
    const struct message *message = event->data;
    hla_federate sender = federate_handle(event->sender);
    if (recall(lp, ROW_HEARD, event->number, sender))
        return false;
    if (!federate_of(lp)->timed) {
        remember(lp, row_key(ROW_HEARD, event->number, sender), message->time, HEARD);
        routes_join(lp, route_retractions(message->route));
    }
    return true;
}

void retraction_note_delivered(fw_lp *lp, hla_retraction retraction)
{
    remember(lp, row_key(ROW_HEARD, retraction.number, retraction.federate), retraction.time, DELIVERED);
}

void retraction_note_resigning(fw_lp *lp)
{
    struct table *recent = &federate_of(lp)->recent;
    for (const struct row *row = NULL; (row = table_next(recent, row));) {
        uint64_t sender = row->key.kind >> ROW_TYPE_BITS;
        if (row_type_of(row) == ROW_HEARD)
            edit_row(lp, recent, row->key)->words[CONTENT] = HEARD;
        else if (row_type_of(row) == ROW_DELETED && sender != federate_handle(lp->id))
            divest_dormant(lp, take(lp, ROW_DELETED, row->key.id, sender));
    }
}

void retraction_accept_notice(fw_lp *lp, const fw_event *event)
{
    hla_retraction retraction = *(const hla_retraction *)event->data;
    const struct row *row = recall(lp, ROW_HEARD, retraction.number, retraction.federate);
    if (row && row->words[CONTENT] == HEARD)
        delivery_withdraw(lp, event->sender, retraction.number);
    else if (row)
        CALL_BACK(lp, request_retraction, retraction);
    hla_instance restored = undelete(lp, retraction);
    if (restored) {
        needs_ask(lp, restored);
        discovery_tell(lp, restored);
    }
}

/* ---- The sender ---- */

hla_status hla_retract(fw_lp *lp, hla_retraction retraction)
{
    WATCH(hla_retract, retraction);
    TRY(check_joined(lp));
    if (retraction.federate != federate_handle(lp->id))
        return REFUSE(lp, HLA_INVALID_MESSAGE_RETRACTION_HANDLE,
                      retraction.federate ? "another federate sent the message"
                                          : "the message was not sent in timestamp order");
    if (retraction.seal != message_seal(&retraction))
        return REFUSE(lp, HLA_INVALID_MESSAGE_RETRACTION_HANDLE, "the handle is not one that a send has returned");
    retraction.seal = 0; /* as the receivers have it */
    TRY(check_regulating(lp));
    const struct federate *federate = federate_of(lp);
    fw_time bound = time_max(time_add(lp, promised_time(federate), federate->lookahead), lp->now);
    if (retraction.time.integer <= bound.integer)
        return REFUSE(lp, HLA_MESSAGE_CAN_NO_LONGER_BE_RETRACTED,
                      "its timestamp is %s, and only those after %s can be retracted", TIME_TEXT(lp, retraction.time),
                      TIME_TEXT(lp, bound));
    if (recall(lp, ROW_RETRACTED, retraction.number, 0))
        return REFUSE(lp, HLA_MESSAGE_CAN_NO_LONGER_BE_RETRACTED, "it has been retracted already");

    remember(lp, row_key(ROW_RETRACTED, retraction.number, 0), retraction.time, 0);
    layer_retract(lp, route_group(retraction.route), retraction.number);
    *(hla_retraction *)layer_draft(lp, sizeof retraction) = retraction;
    layer_multicast(lp, route_retractions(retraction.route), lp->now, EVENT_RETRACTION);
    hla_instance restored = undelete(lp, retraction);
    if (!restored)
        return HLA_OK;
    if (instance_is_private(lp, restored)) {
        routes_listen_as_registrar(lp, known_class(lp, restored));
        registrations_revise(lp, restored);
    } else {
        letter_send_home(lp, (struct letter){{restored}, .verb = RESTORED});
    }
    needs_ask(lp, restored);
    return HLA_OK;
}
