#include "hla/names/entries.h"

struct name_entry *entries_first(const fw_lp *lp, enum row_type list, uint64_t id)
{
    const struct row *row = books_find(lp, list, id, 0);
    return row ? row->pointer : NULL;
}

struct name_entry *entries_add(fw_lp *lp, enum row_type list, uint64_t id, const char *text, uint64_t value)
{
    size_t size = strlen(text) + 1;
    struct name_entry *entry = layer_allocate(lp, sizeof *entry + size);
    *entry = (struct name_entry){entries_first(lp, list, id), value};
    memcpy(entry->text, text, size);
    books_link(lp, list, id, 0, NULL, entry);
    return entry;
}

void entries_remove(fw_lp *lp, enum row_type list, uint64_t id, struct name_entry *entry)
{
    struct name_entry **link = NULL, *next = entry->next;
    for (struct name_entry *at = entries_first(lp, list, id); at != entry; at = at->next)
        link = &at->next;
    books_link(lp, list, id, 0, link, next);
    layer_free(lp, entry);
}

struct name_entry *entry_named(struct name_entry *entry, const char *text)
{
    while (entry && strcmp(entry->text, text) != 0)
        entry = entry->next;
    return entry;
}
