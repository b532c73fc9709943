#include "hla/flush.h"

#include "hla/books.h"
#include "hla/clock.h"
#include "hla/delivery.h"
#include "hla/message.h"
#include "hla/reception.h"
#include "hla/retraction.h"
#include "hla/routes.h"

#include <stdlib.h>

enum { GRANT = 1 }; /* the column of ROW_GATHERED beside its list */

struct gathered {
    struct gathered *earlier;
    size_t place; /* in the order of arrival */
    bool withdrawn;
    fw_event event;
    _Alignas(8) char data[];
};

static bool is_gathering(const fw_lp *lp)
{
    return books_find(lp, ROW_GATHERED, 0, 0);
}

static struct gathered *last_gathered(const fw_lp *lp)
{
    return is_gathering(lp) ? books_find(lp, ROW_GATHERED, 0, 0)->pointer : NULL;
}

/* The final time keeps the grant away, and lets all that is already queued be delivered. */
void flush_begin(fw_lp *lp)
{
    struct federate *federate = federate_of(lp);
    books_edit(lp, ROW_GATHERED, 0, 0)->words[GRANT] = (uint64_t)federate->grant.integer;
    federate->grant = final_time(lp);
    routes_set_timed(lp, false);
    fw_timer_cancel(lp, &federate->deadline);
    federate->deadline = layer_timer(lp, lp->now, MOMENT_ORDINARY, EVENT_GATHERING);
}

static void give(fw_lp *lp, const fw_event *event)
{
    reception_give(lp, event, federate_of(lp)->constraint == MODE_ON ? HLA_TIMESTAMP : HLA_RECEIVE);
}

void flush_accept(fw_lp *lp, const fw_event *event)
{
    if (!is_gathering(lp)) {
        give(lp, event);
        return;
    }
    struct gathered *last = last_gathered(lp), *added = layer_allocate(lp, sizeof *added + event->size);
    *added = (struct gathered){last, last ? last->place + 1 : 0, .event = *event};
    added->event.data = memcpy(added->data, event->data, event->size);
    books_edit(lp, ROW_GATHERED, 0, 0)->pointer = added;
}

void flush_note_delivery(fw_lp *lp, const hla_message *view)
{
    struct federate *federate = federate_of(lp);
    if (is_gathering(lp)) {
        uint64_t *grant = &books_edit(lp, ROW_GATHERED, 0, 0)->words[GRANT];
        *grant = MIN(*grant, (uint64_t)view->time.integer);
    } else {
        federate->grant.integer = MIN(federate->grant.integer, view->time.integer);
    }
    retraction_note_delivered(lp, view->retraction);
}

static int compare_gathered(const void *a, const void *b)
{
    const struct gathered *one = *(struct gathered *const *)a, *other = *(struct gathered *const *)b;
    int64_t time = ((const struct message *)one->data)->time.integer;
    int64_t other_time = ((const struct message *)other->data)->time.integer;
    return time != other_time ? (time > other_time) - (time < other_time)
                              : (one->place > other->place) - (one->place < other->place);
}

/* The list is taken out of the books first, since a callback may resign. */
static void give_gathered(fw_lp *lp)
{
    struct gathered *last = last_gathered(lp);
    if (!last)
        return;
    size_t count = last->place + 1;
    struct gathered **sorted = layer_allocate(lp, count * sizeof *sorted);
    for (; last; last = last->earlier)
        sorted[last->place] = last;
    books_edit(lp, ROW_GATHERED, 0, 0)->pointer = NULL;
    qsort(sorted, count, sizeof *sorted, compare_gathered);
    for (size_t i = 0; i < count; i++) {
        if (is_gathering(lp) && !sorted[i]->withdrawn)
            give(lp, &sorted[i]->event);
        layer_free(lp, sorted[i]);
    }
    layer_free(lp, sorted);
}

/* The first wake-up is among the messages, since ties go by sender. The second is after them. */
void flush_wake(fw_lp *lp, const fw_event *event)
{
    struct federate *federate = federate_of(lp);
    if (event->kind == EVENT_GATHERING) {
        federate->deadline = layer_timer(lp, lp->now, MOMENT_ORDINARY, EVENT_GATHERED);
        return;
    }
    delivery_drain(lp);
    give_gathered(lp);
    if (is_gathering(lp))
        federate->grant.integer = (int64_t)books_read(lp, ROW_GATHERED, 0, 0, GRANT);
    flush_discard(lp);
}

void flush_withdraw(fw_lp *lp, fw_id sender, uint64_t number)
{
    for (struct gathered *at = last_gathered(lp); at; at = at->earlier) {
        if (at->event.sender == sender && at->event.number == number) {
            layer_will_write(lp, &at->withdrawn, sizeof at->withdrawn);
            at->withdrawn = true;
        }
    }
}

void flush_discard(fw_lp *lp)
{
    for (struct gathered *at = last_gathered(lp), *earlier; at; at = earlier) {
        earlier = at->earlier;
        layer_free(lp, at);
    }
    books_remove(lp, ROW_GATHERED, 0, 0);
}
