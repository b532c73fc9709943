/* With many federates on a rank, an event finds none of its federate's books in the caches. So each event asks for
 * those of the ones to come, a step further along the pointers as their turn nears. */
#include "hla/foresight.h"

#include "hla/message.h"
#include "hla/regions/uses.h"

enum { ROWS_AHEAD = 4, USES_AHEAD = 2, SMALL_BOOKS = 9, MIDDLING_BOOKS = 55, LINE_BYTES = 64 };

static void prefetch_bytes(const void *start, size_t size)
{
    for (uintptr_t at = (uintptr_t)start & -(uintptr_t)LINE_BYTES; at < (uintptr_t)start + size; at += LINE_BYTES)
        __builtin_prefetch((const void *)at);
}

static void prefetch_row(const struct table *books, enum row_type type, uint64_t id, uint32_t detail)
{
    prefetch_bytes(&books->rows[table_home(books, row_key(type, id, detail))], 2 * sizeof(struct row));
}

static void prefetch_rows(const struct federate *federate, const fw_event *event)
{
    const struct table *books = &federate->books;
    const struct message *message = event->data;
    if (books->capacity <= SMALL_BOOKS || (event->kind > EVENT_INTERACTION && books->capacity <= MIDDLING_BOOKS)) {
        prefetch_bytes(books->rows, books->capacity * sizeof *books->rows);
    } else if (event->kind == EVENT_UPDATE) {
        prefetch_row(books, ROW_INSTANCE, message->instance, 0);
        prefetch_row(books, ROW_OBJECT_CLASS, route_class(message->route), 0);
        prefetch_row(books, ROW_SUBSCRIPTION, route_class(message->route), 0);
        prefetch_row(books, ROW_USES, route_class(message->route), SUBSCRIBES_TO_OBJECTS);
    }
}

static void prefetch_use(const struct federate *federate, const fw_event *event)
{
    const struct message *message = event->data;
    if (event->kind > EVENT_INTERACTION || !message->part_count)
        return;
    enum use_role role = event->kind == EVENT_UPDATE ? SUBSCRIBES_TO_OBJECTS : SUBSCRIBES_TO_INTERACTIONS;
    const struct row *row = table_find(&federate->books, row_key(ROW_USES, route_class(message->route), role));
    if (row)
        prefetch_bytes(row->pointer, sizeof(struct use) + 2 * sizeof(struct ddm_range));
}

__attribute__((noinline)) void foresight_prefetch(const fw_lp *lp)
{
    layer_prefetch(lp, LAYER_FORESIGHT);
    fw_event event;
    const struct federate *state = layer_foresee(lp, ROWS_AHEAD, &event);
    if (state)
        prefetch_rows(state - 1, &event);
    state = layer_foresee(lp, USES_AHEAD, &event);
    if (state)
        prefetch_use(state - 1, &event);
}
