/* Lists of names in the books, newest first. There is one for each row type and id. */
#ifndef HLA_NAMES_ENTRIES_H
#define HLA_NAMES_ENTRIES_H

#include "hla/books.h"

struct name_entry {
    struct name_entry *next;
    uint64_t value; /* rows.h says what each list means by it */
    uint64_t ticket;
    char text[];
};

/* The id of the list that a name is kept in, where lists go by name. */
static inline uint64_t name_id(const char *text)
{
    return g_str_hash(text);
}

struct name_entry *entries_first(const fw_lp *lp, enum row_type list, uint64_t id);
struct name_entry *entries_add(fw_lp *lp, enum row_type list, uint64_t id, const char *text, uint64_t value);
void entries_remove(fw_lp *lp, enum row_type list, uint64_t id, struct name_entry *entry);

/* The first with that text from `entry` on, or NULL. */
struct name_entry *entry_named(struct name_entry *entry, const char *text);

static inline struct name_entry *entries_find(const fw_lp *lp, enum row_type list, const char *text)
{
    return entry_named(entries_first(lp, list, name_id(text)), text);
}

#endif
