#include "engine/results/sparse.h"

enum { PAGE_CELLS = 128 };

union cell *sparse_at(struct sparse *sparse, uint32_t key)
{
    if (!sparse->pages)
        sparse->pages = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    gpointer number = GUINT_TO_POINTER(key / PAGE_CELLS);
    union cell *page = g_hash_table_lookup(sparse->pages, number);
    if (!page) {
        page = g_new0(union cell, PAGE_CELLS);
        g_hash_table_insert(sparse->pages, number, page);
    }
    return &page[key % PAGE_CELLS];
}

void sparse_clear(struct sparse *sparse)
{
    g_clear_pointer(&sparse->pages, g_hash_table_destroy);
}

struct sparse sparse_take(struct sparse *sparse, const uint32_t *keys, size_t count)
{
    struct sparse taken = {0};
    for (size_t i = 0; sparse->pages && i < count; i++) {
        uint32_t key = keys[i];
        union cell *page = g_hash_table_lookup(sparse->pages, GUINT_TO_POINTER(key / PAGE_CELLS));
        if (page && page[key % PAGE_CELLS].count) {
            *sparse_at(&taken, key) = page[key % PAGE_CELLS];
            page[key % PAGE_CELLS].count = 0;
        }
    }
    return taken;
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

GArray *sparse_list(const struct sparse *sparse)
{
    GArray *list = g_array_new(false, false, sizeof(struct keyed_cell));
    g_autoptr(GList) numbers =
        g_list_sort(sparse->pages ? g_hash_table_get_keys(sparse->pages) : NULL, compare_numbers);
    for (const GList *number = numbers; number; number = number->next) {
        const union cell *page = g_hash_table_lookup(sparse->pages, number->data);
        for (size_t i = 0; i < PAGE_CELLS; i++)
            if (page[i].count)
                g_array_append_vals(list,
                                    &(struct keyed_cell){GPOINTER_TO_SIZE(number->data) * PAGE_CELLS + i, page[i]}, 1);
    }
    return list;
}

GVariant *sparse_pack(const struct sparse *sparse)
{
    g_autoptr(GArray) list = sparse_list(sparse);
    return g_variant_new_fixed_array(G_VARIANT_TYPE("(tt)"), list->data, list->len, sizeof(struct keyed_cell));
}

void sparse_merge_packed(struct sparse *sparse, GVariant *packed, bool (*is_wanted)(uint32_t key, void *context),
                         void *context)
{
    gsize count;
    const struct keyed_cell *list = g_variant_get_fixed_array(packed, &count, sizeof *list);
    for (gsize i = 0; i < count; i++)
        if (!is_wanted || is_wanted((uint32_t)list[i].key, context))
            sparse_at(sparse, (uint32_t)list[i].key)->count += list[i].cell.count;
}
