#include "engine/collective.h"

struct offer {
    uint64_t key;
    char message[];
};

static uint64_t key_of(GBytes *offer)
{
    return ((const struct offer *)g_bytes_get_data(offer, NULL))->key;
}

static GBytes *lowest_offer(struct transport *transport, uint64_t key, const char *message)
{
    size_t size = sizeof(struct offer) + strlen(message) + 1;
    struct offer *offer = g_malloc(size);
    offer->key = key;
    memcpy(offer->message, message, size - sizeof *offer);
    g_autoptr(GBytes) own = g_bytes_new_take(offer, size);

    g_autoptr(GPtrArray) offers = transport->gather(transport, own);
    GBytes *lowest = own;
    for (guint i = 0; offers && i < offers->len; i++)
        if (key_of(offers->pdata[i]) < key_of(lowest))
            lowest = offers->pdata[i];
    return transport->broadcast(transport, 0, lowest);
}

char *collective_first_message(struct transport *transport, uint64_t key, const char *message)
{
    g_autoptr(GBytes) bytes = lowest_offer(transport, message ? key : UINT64_MAX, message ? message : "");
    const struct offer *offer = g_bytes_get_data(bytes, NULL);
    return offer->key == UINT64_MAX ? NULL : g_strdup(offer->message);
}

char *collective_first_error(struct transport *transport, char *error)
{
    g_autofree char *own = error;
    return collective_first_message(transport, (uint64_t)transport->rank, own);
}

uint64_t collective_max(struct transport *transport, uint64_t value)
{
    g_autoptr(GBytes) bytes = lowest_offer(transport, ~value, "");
    return ~key_of(bytes);
}

uint64_t collective_sum(struct transport *transport, uint64_t value)
{
    g_autoptr(GBytes) own = g_bytes_new(&value, sizeof value);
    g_autoptr(GPtrArray) parts = transport->gather(transport, own);
    for (guint i = 1; parts && i < parts->len; i++)
        value += key_of(parts->pdata[i]);
    g_autoptr(GBytes) sum = g_bytes_new(&value, sizeof value), shared = transport->broadcast(transport, 0, sum);
    return key_of(shared);
}

struct __attribute__((packed)) piece {
    uint64_t key;
    uint32_t size;
    guint8 bytes[];
};

void collective_add_piece(GByteArray *pieces, uint64_t key, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    g_byte_array_append(pieces, (const guint8 *)&(struct piece){key, (uint32_t)size}, sizeof(struct piece));
    g_byte_array_append(pieces, bytes, (guint)size);
}

static int compare_pieces(gconstpointer left, gconstpointer right)
{
    const struct piece *a = *(struct piece *const *)left, *b = *(struct piece *const *)right;
    return (a->key > b->key) - (a->key < b->key);
}

GBytes *collective_join(struct transport *transport, const GByteArray *pieces)
{
    g_autoptr(GBytes) own = g_bytes_new(pieces->data, pieces->len);
    g_autoptr(GPtrArray) parts = transport->gather(transport, own), sorted = g_ptr_array_new();
    for (guint i = 0; parts && i < parts->len; i++) {
        size_t size;
        const char *part = g_bytes_get_data(parts->pdata[i], &size);
        for (size_t at = 0; at < size; at += sizeof(struct piece) + ((const struct piece *)(part + at))->size)
            g_ptr_array_add(sorted, (void *)(part + at));
    }
    g_ptr_array_sort(sorted, compare_pieces);
    GByteArray *joined = g_byte_array_new();
    for (guint i = 0; i < sorted->len; i++) {
        const struct piece *piece = sorted->pdata[i];
        g_byte_array_append(joined, piece->bytes, piece->size);
    }
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(joined);
    return transport->broadcast(transport, 0, bytes);
}
