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
    return transport->broadcast(transport, lowest);
}

char *collective_first_message(struct transport *transport, uint64_t key, const char *message)
{
    g_autoptr(GBytes) bytes = lowest_offer(transport, message ? key : UINT64_MAX, message ? message : "");
    const struct offer *offer = g_bytes_get_data(bytes, NULL);
    return offer->key == UINT64_MAX ? NULL : g_strdup(offer->message);
}

uint64_t collective_max(struct transport *transport, uint64_t value)
{
    g_autoptr(GBytes) bytes = lowest_offer(transport, ~value, "");
    return ~key_of(bytes);
}
