/* The journal: one first-in, first-out log for a rank, of all that speculation may have to undo.
 *
 * Each LP's entries form a chain, newest first, which a rollback walks. Fossil collection drops entries from the old
 * end. Entries never move. A chain is not cut when its entries are dropped: its owner must know where to stop. */
#ifndef ROLLBACK_JOURNAL_H
#define ROLLBACK_JOURNAL_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { ENTRY_UNDONE, ENTRY_WRITE, ENTRY_FIRST_USER_TYPE };

struct entry {
    struct entry *previous;
    uint32_t size; /* with this header */
    uint32_t type;
};

struct journal_block {
    struct journal_block *next;
    char *end; /* of its entries, once a later block exists */
    size_t capacity;
    _Alignas(16) char bytes[];
};

/* All zero is an empty journal. */
struct journal {
    char *head, *limit; /* the free part of the newest block */
    char *tail;         /* the oldest entry */
    struct journal_block *oldest, *newest, *spare;
    size_t bytes; /* in blocks that hold entries */
};

/* Where one LP's writes are logged. With no journal they are not. */
struct undo_log {
    struct journal *journal;
    struct entry **chain;
};

void journal_destroy(struct journal *journal);
void journal_add_block(struct journal *journal, size_t size);
void journal_drop_block(struct journal *journal);

/* Returns an entry of `size` bytes, header included, at the front of `chain`. */
static inline void *journal_append(struct journal *journal, struct entry **chain, uint32_t type, size_t size)
{
    size = (size + 15) & ~(size_t)15;
    if (G_UNLIKELY(size > (size_t)(journal->limit - journal->head)))
        journal_add_block(journal, size);
    struct entry *entry = (struct entry *)journal->head;
    journal->head += size;
    entry->previous = *chain;
    entry->size = (uint32_t)size;
    entry->type = type;
    *chain = entry;
    return entry;
}

/* NULL if the journal is empty. */
static inline struct entry *journal_oldest(struct journal *journal)
{
    while (journal->oldest != journal->newest && journal->tail == journal->oldest->end)
        journal_drop_block(journal);
    return journal->tail == journal->head ? NULL : (struct entry *)journal->tail;
}

/* `oldest` is what journal_oldest returned. */
static inline void journal_drop(struct journal *journal, const struct entry *oldest)
{
    journal->tail += oldest->size;
}

struct journal_place {
    struct journal_block *block;
    char *at;
};

static inline struct journal_place journal_end(const struct journal *journal)
{
    return (struct journal_place){journal->newest, journal->head};
}

/* Drops all before what journal_end once returned. */
static inline void journal_drop_to(struct journal *journal, struct journal_place place)
{
    while (journal->oldest != place.block)
        journal_drop_block(journal);
    journal->tail = place.at;
}

/* Calls `visit` for each entry, oldest first. It must neither add nor drop any. */
void journal_visit(const struct journal *journal, void (*visit)(const struct entry *, void *), void *context);

/* The first is for bytes that have changed already. */
void journal_save_old_bytes(const struct undo_log *log, void *address, const void *old, size_t size);
void journal_save_bytes(const struct undo_log *log, void *address, size_t size);

/* Call before changing the bytes. */
static inline void journal_will_write(const struct undo_log *log, void *address, size_t size)
{
    if (log->journal)
        journal_save_bytes(log, address, size);
}

/* Puts back the bytes of an ENTRY_WRITE. */
void journal_undo_write(const struct entry *entry);

#endif
