/* A logged heap, and undoing its log. */
#ifndef TESTS_ROLLBACK_FIXTURE_H
#define TESTS_ROLLBACK_FIXTURE_H

#include "rollback/heap.h"

struct fixture {
    struct address_space space;
    struct journal journal;
    struct entry *chain;
    bool exists;
    struct heap heap;
};

static inline void fixture_open(struct fixture *fixture, uint64_t owners, uint64_t owner)
{
    address_plan_open();
    *fixture = (struct fixture){.space = address_space_plan(1, owners)};
    fixture->heap = (struct heap){&fixture->space, owner, &fixture->exists, {&fixture->journal, &fixture->chain}};
}

static inline void fixture_undo_to(struct fixture *fixture, const struct entry *mark)
{
    for (; fixture->chain != mark; fixture->chain = fixture->chain->previous)
        journal_undo_write(fixture->chain);
}

static inline void fixture_close(struct fixture *fixture)
{
    journal_destroy(&fixture->journal);
    address_plan_close();
}

#endif
