#include "rollback/journal.h"

enum {
    BLOCK_BYTES = 32 << 10,  /* small, so that the block freed last is still in the cache when it is used again */
    LARGEST_WRITE = 1 << 30, /* keeps an entry's size within 32 bits */
};

struct write_entry {
    struct entry entry;
    void *address;
    size_t size;
    char bytes[];
};

static void free_blocks(struct journal_block *block)
{
    while (block) {
        struct journal_block *next = block->next;
        g_free(block);
        block = next;
    }
}

void journal_destroy(struct journal *journal)
{
    free_blocks(journal->oldest);
    free_blocks(journal->spare);
    *journal = (struct journal){0};
}

void journal_add_block(struct journal *journal, size_t size)
{
    struct journal_block *block = journal->spare;
    if (block && size <= BLOCK_BYTES) {
        journal->spare = block->next;
    } else {
        size_t capacity = MAX(size, BLOCK_BYTES);
        block = g_malloc(sizeof *block + capacity);
        block->capacity = capacity;
    }
    block->next = NULL;
    if (journal->newest) {
        journal->newest->end = journal->head;
        journal->newest->next = block;
    } else {
        journal->oldest = block;
        journal->tail = block->bytes;
    }
    journal->newest = block;
    journal->head = block->bytes;
    journal->limit = block->bytes + block->capacity;
    journal->bytes += block->capacity;
}

void journal_drop_block(struct journal *journal)
{
    struct journal_block *block = journal->oldest;
    journal->oldest = block->next;
    journal->tail = journal->oldest->bytes;
    journal->bytes -= block->capacity;
    if (block->capacity == BLOCK_BYTES) {
        block->next = journal->spare;
        journal->spare = block;
    } else {
        g_free(block);
    }
}

void journal_visit(const struct journal *journal, void (*visit)(const struct entry *, void *), void *context)
{
    for (const struct journal_block *block = journal->oldest; block; block = block->next) {
        const char *at = block == journal->oldest ? journal->tail : block->bytes;
        for (; at != (block == journal->newest ? journal->head : block->end); at += ((const struct entry *)at)->size)
            visit((const struct entry *)at, context);
    }
}

void journal_save_old_bytes(const struct undo_log *log, void *address, const void *old, size_t size)
{
    for (size_t done = 0; done < size; done += LARGEST_WRITE) {
        size_t part = MIN(size - done, LARGEST_WRITE);
        struct write_entry *write = journal_append(log->journal, log->chain, ENTRY_WRITE, sizeof *write + part);
        write->address = (char *)address + done;
        write->size = part;
        memcpy(write->bytes, (const char *)old + done, part);
    }
}

void journal_save_bytes(const struct undo_log *log, void *address, size_t size)
{
    journal_save_old_bytes(log, address, address, size);
}

void journal_undo_write(const struct entry *entry)
{
    const struct write_entry *write = (const struct write_entry *)entry;
    memcpy(write->address, write->bytes, write->size);
}
