#include "rollback/table.h"
#include "tests/rollback/fixture.h"
#include "tests/support/suite.h"

enum { KEYS = 600 };

/* The table beside a plain array that it must agree with. 0 is absent. */
struct pair {
    struct table table;
    uint64_t values[KEYS];
};

static struct key key_for(size_t i)
{
    return (struct key){.id = (i / 3) << (i % 2 * 32), .kind = 1 + i % 6};
}

static bool agree(const struct pair *pair)
{
    size_t present = 0, visited = 0;
    for (size_t i = 0; i < KEYS; i++) {
        const struct row *row = table_find(&pair->table, key_for(i));
        if ((row ? row->words[0] : 0) != pair->values[i])
            return false;
        present += row != NULL;
    }
    for (const struct row *row = NULL; (row = table_next(&pair->table, row));)
        visited++;
    return visited == present && pair->table.count == present;
}

static bool is_odd(const struct row *row, void *context G_GNUC_UNUSED)
{
    return row->words[0] % 2;
}

static void churn(struct pair *pair, const struct heap *heap, GRand *random)
{
    for (int step = g_rand_int_range(random, 0, 200); step > 0; step--) {
        size_t i = (size_t)g_rand_int_range(random, 0, KEYS);
        if (pair->values[i] && g_rand_boolean(random)) {
            table_remove(&pair->table, heap, table_find(&pair->table, key_for(i)));
            pair->values[i] = 0;
        } else {
            table_edit(&pair->table, heap, key_for(i))->words[0] = pair->values[i] = 1 + g_rand_int(random) / 2;
        }
    }
    if (g_rand_int_range(random, 0, 8) == 0) {
        table_prune(&pair->table, heap, is_odd, NULL);
        for (size_t i = 0; i < KEYS; i++)
            pair->values[i] *= pair->values[i] % 2 == 0;
    }
}

TEST(a_table_agrees_with_an_array_through_rollbacks)
{
    struct fixture fixture;
    fixture_open(&fixture, 1, 0);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    struct pair pair = {0};
    table_remove(&pair.table, &fixture.heap, table_edit(&pair.table, &fixture.heap, key_for(0)));
    for (int round = 0; round < 400; round++) {
        struct pair before = pair;
        const struct entry *mark = fixture.chain;
        churn(&pair, &fixture.heap, random);
        REQUIRE(agree(&pair));
        if (g_rand_boolean(random)) {
            fixture_undo_to(&fixture, mark);
            pair = before;
            REQUIRE(agree(&pair));
        }
    }
    fixture_close(&fixture);
}
