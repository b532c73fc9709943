/* The baggage is the connection, the requests for lists, and then the main loop. */
#include "hla/lifecycle/lifecycle.h"
#include "hla/lifecycle/parcels.h"

#define NO_MORE_REQUESTS UINT64_MAX

static void put_word(GByteArray *baggage, uint64_t word)
{
    g_byte_array_append(baggage, (const guint8 *)&word, sizeof word);
}

static uint64_t take_word(const char **at)
{
    uint64_t word;
    memcpy(&word, *at, sizeof word);
    *at += sizeof word;
    return word;
}

void baggage_pack(fw_lp *lp, GByteArray *baggage)
{
    put_word(baggage, books_read(lp, ROW_CONNECTION, CONNECTION_STATE, 0, 0));
    for (struct parcel *request; (request = parcels_take(lp, ROW_CONNECTION, CONNECTION_REQUESTS));) {
        put_word(baggage, request->event.size);
        g_byte_array_append(baggage, (const guint8 *)request->data, (guint)request->event.size);
        layer_free(lp, request);
    }
    put_word(baggage, NO_MORE_REQUESTS);
    loop_pack(lp, baggage);
}

void baggage_unpack(fw_lp *lp, const void *baggage, size_t size)
{
    const char *at = baggage;
    uint64_t connection = take_word(&at);
    if (connection != books_read(lp, ROW_CONNECTION, CONNECTION_STATE, 0, 0))
        books_edit(lp, ROW_CONNECTION, CONNECTION_STATE, 0)->words[0] = connection;
    for (uint64_t length; (length = take_word(&at)) != NO_MORE_REQUESTS; at += length)
        parcels_add(lp, ROW_CONNECTION, CONNECTION_REQUESTS, &(fw_event){at, length});
    loop_unpack(lp, at, size - (size_t)(at - (const char *)baggage));
}

void baggage_renew_events(fw_lp *lp)
{
    const struct row *row = books_find(lp, ROW_CONNECTION, CONNECTION_REQUESTS, 0);
    const struct parcel *last = row ? row->pointer : NULL;
    for (const struct parcel *request = last; request; request = request->next == last ? NULL : request->next)
        lifecycle_send(lp, lp->id, LIFECYCLE_REPORT, "");
    loop_renew_events(lp);
}
