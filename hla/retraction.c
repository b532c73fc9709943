#include "hla/retraction.h"

#include "hla/books.h"
#include "hla/clock.h"
#include "hla/delivery.h"
#include "hla/discovery.h"
#include "hla/message.h"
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
    for (const struct row *row = NULL; (row = table_next(recent, row));)
        if (row_type_of(row) == ROW_HEARD)
            edit_row(lp, recent, row->key)->words[CONTENT] = HEARD;
}

void retraction_accept_notice(fw_lp *lp, const fw_event *event)
{
    hla_retraction retraction = *(const hla_retraction *)event->data;
    const struct row *row = recall(lp, ROW_HEARD, retraction.number, retraction.federate);
    if (row && row->words[CONTENT] == HEARD)
        delivery_withdraw(lp, event->sender, retraction.number);
    else if (row)
        CALL_BACK(lp, request_retraction, retraction);
}

/* ---- The sender ---- */

void retraction_note_deletion(fw_lp *lp, hla_retraction retraction, hla_instance instance, const fom_class *class)
{
    remember(lp, row_key(ROW_DELETED, retraction.number, 0), retraction.time, instance);
    for (uint32_t word = 0; word < words_of(class); word++)
        for (unsigned column = HELD; column <= IN_TIMESTAMP_ORDER; column++)
            remember(lp, row_key(ROW_DELETED_OWNERSHIP, retraction.number, 2 * word + column), retraction.time,
                     books_read(lp, ROW_OWNED, instance, word, column));
}

/* The federate gets back what it owned and still publishes. */
static void undelete(fw_lp *lp, hla_retraction retraction, hla_instance instance)
{
    const fom_class *class = class_at(lp, FOM_OBJECT, route_class(retraction.route));
    books_edit(lp, ROW_INSTANCE, instance, 0)->words[0] = class->handle;
    for (uint32_t word = 0; word < words_of(class); word++) {
        uint64_t published = books_read(lp, ROW_OBJECT_CLASS, class->handle, word, PUBLISHED);
        struct row *owned = books_edit(lp, ROW_OWNED, instance, word);
        for (unsigned column = HELD; column <= IN_TIMESTAMP_ORDER; column++)
            owned->words[column] =
                published & recall(lp, ROW_DELETED_OWNERSHIP, retraction.number, 2 * word + column)->words[CONTENT];
    }
    discovery_announce(lp, instance, class);
}

hla_status hla_retract(fw_lp *lp, hla_retraction retraction)
{
    TRY(check_joined(lp));
    if (retraction.federate != federate_handle(lp->id))
        return REFUSE(lp, HLA_INVALID_MESSAGE_RETRACTION_HANDLE,
                      retraction.federate ? "another federate sent the message"
                                          : "the message was not sent in timestamp order");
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
    const struct row *deleted = recall(lp, ROW_DELETED, retraction.number, 0);
    if (deleted)
        undelete(lp, retraction, deleted->words[CONTENT]);
    return HLA_OK;
}
