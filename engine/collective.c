#include "engine/collective.h"

char *collective_first_message(struct transport *transport, uint64_t key, const char *message)
{
    uint64_t lowest = ~collective_max(transport, message ? ~key : 0);
    if (lowest == UINT64_MAX)
        return NULL;
    bool has_it = message && key == lowest;
    int from = (int)collective_max(transport, has_it ? (uint64_t)transport->rank : 0);
    g_autoptr(GBytes) own = has_it ? g_bytes_new(message, strlen(message) + 1) : NULL;
    g_autoptr(GBytes) shared = transport->broadcast(transport, from, own);
    return g_strdup(g_bytes_get_data(shared, NULL));
}

char *collective_first_error(struct transport *transport, char *error)
{
    g_autofree char *own = error;
    return collective_first_message(transport, (uint64_t)transport->rank, own);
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
