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

GBytes *collective_fold(struct transport *transport, int first, int count, GBytes *own, combiner *combine,
                        void *context)
{
    int place = transport->rank - first;
    for (int step = 1; step < count; step *= 2) {
        if (place & step) {
            transport->hand(transport, transport->rank - step, own);
            g_bytes_unref(own);
            return NULL;
        }
        if (place + step < count) {
            g_autoptr(GBytes) earlier = own, later = transport->take(transport, transport->rank + step);
            own = combine(earlier, later, context);
        }
    }
    return own;
}

GBytes *collective_concatenate(GBytes *earlier, GBytes *later, void *context G_GNUC_UNUSED)
{
    GString *both = g_string_sized_new(g_bytes_get_size(earlier) + g_bytes_get_size(later));
    g_string_append_len(both, g_bytes_get_data(earlier, NULL), (gssize)g_bytes_get_size(earlier));
    g_string_append_len(both, g_bytes_get_data(later, NULL), (gssize)g_bytes_get_size(later));
    return g_string_free_to_bytes(both);
}

GBytes *collective_list(struct transport *transport, const void *own, size_t size)
{
    return collective_fold(transport, 0, transport->ranks, g_bytes_new(own, size), collective_concatenate, NULL);
}

/* Its bytes are padded, so that the next is aligned as a GVariant needs. */
struct piece {
    uint64_t key, size;
    guint8 bytes[];
};

static size_t padded(size_t size)
{
    return (size + sizeof(uint64_t) - 1) & -sizeof(uint64_t);
}

void collective_add_piece(GByteArray *pieces, uint64_t key, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    g_byte_array_append(pieces, (const guint8 *)&(struct piece){key, size}, sizeof(struct piece));
    g_byte_array_append(pieces, bytes, (guint)size);
    g_byte_array_append(pieces, (const guint8 *)&(uint64_t){0}, (guint)(padded(size) - size));
}

static int compare_pieces(gconstpointer left, gconstpointer right)
{
    const struct piece *a = *(struct piece *const *)left, *b = *(struct piece *const *)right;
    return (a->key > b->key) - (a->key < b->key);
}

/* The GBytes of everyone's pieces in order, on rank 0. */
static GPtrArray *gather_pieces(struct transport *transport, const GByteArray *pieces)
{
    g_autoptr(GBytes) all = collective_list(transport, pieces->data, pieces->len);
    if (!all)
        return NULL;
    GPtrArray *sorted = g_ptr_array_new();
    size_t size;
    const guint8 *start = g_bytes_get_data(all, &size);
    for (size_t at = 0; at < size; at += sizeof(struct piece) + padded(((const struct piece *)(start + at))->size))
        g_ptr_array_add(sorted, (void *)(start + at));
    g_ptr_array_sort(sorted, compare_pieces);
    for (guint i = 0; i < sorted->len; i++) {
        const struct piece *piece = sorted->pdata[i];
        sorted->pdata[i] = g_bytes_new_from_bytes(all, (size_t)(piece->bytes - start), piece->size);
    }
    g_ptr_array_set_free_func(sorted, (GDestroyNotify)g_bytes_unref);
    return sorted;
}

GPtrArray *collective_gather(struct transport *transport, GBytes *part)
{
    g_autoptr(GByteArray) piece = g_byte_array_new();
    collective_add_piece(piece, (uint64_t)transport->rank, g_bytes_get_data(part, NULL), g_bytes_get_size(part));
    return gather_pieces(transport, piece);
}

GBytes *collective_join(struct transport *transport, const GByteArray *pieces)
{
    g_autoptr(GPtrArray) sorted = gather_pieces(transport, pieces);
    GByteArray *joined = g_byte_array_new();
    for (guint i = 0; sorted && i < sorted->len; i++)
        g_byte_array_append(joined, g_bytes_get_data(sorted->pdata[i], NULL),
                            (guint)g_bytes_get_size(sorted->pdata[i]));
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(joined);
    return transport->broadcast(transport, 0, bytes);
}
