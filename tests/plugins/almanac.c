/* A model with one of everything that a checkpoint holds. The sample checkpoints are of it, so it must not change. */
#include <fedwarp/engine.h>

enum { LETTER, BULLETIN, REMINDER };
enum { KEEPERS = 6, PAGES = 3 };

struct page {
    struct page *older;
    uint64_t words[];
};

struct keeper {
    uint64_t hash;
    struct page *newest;
    fw_timer reminder;
};

static uint64_t pick(fw_lp *lp, uint64_t count)
{
    struct keeper *self = lp->state;
    self->hash = (self->hash ^ fw_random_bits(lp)) * 0x9fb21c651e98df25;
    return (self->hash >> 32) % count;
}

static void write_on(fw_lp *lp)
{
    const struct keeper *self = lp->state;
    uint64_t letter[] = {self->hash, ~self->hash};
    fw_time at = fw_after(lp, (double)pick(lp, 4));
    fw_id to = (fw_id)pick(lp, KEEPERS);
    fw_send(lp, to, at, LETTER, letter, (1 + pick(lp, 2)) * sizeof *letter);
}

static void turn_page(fw_lp *lp, uint64_t word)
{
    struct keeper *self = lp->state;
    struct page *page = fw_malloc(lp, sizeof *page + (1 + pick(lp, 8)) * sizeof word);
    page->older = self->newest;
    page->words[0] = word;
    self->newest = page;
    for (int i = 1; i < PAGES && page->older; i++)
        self->hash += (page = page->older)->words[0];
    fw_free(lp, page->older);
    page->older = NULL;
}

static void report(fw_lp *lp)
{
    double value = (double)pick(lp, 1000) / 7;
    fw_result_count(lp, "letters", 1);
    fw_result_mean(lp, "mean", value);
    fw_result_histogram(lp, "histogram", value);
    fw_result_series(lp, "series", value);
    fw_result_level_add(lp, "level", value - 70);
    fw_result_table_add(lp, "table", "sum", value);
    fw_print(lp, "%lld: keeper %u notes %.2f\n", (long long)lp->now.integer, lp->id, value);
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    struct keeper *self = lp->state;
    turn_page(lp, arrival->size ? *(const uint64_t *)arrival->data : 0);
    if (arrival->kind != LETTER)
        return;
    report(lp);
    fw_timer_cancel(lp, &self->reminder);
    self->reminder = fw_timer_set(lp, fw_after(lp, 2), REMINDER, NULL, 0);
    (pick(lp, 3) ? fw_group_join : fw_group_leave)(lp, 0);
    if (pick(lp, 4) == 0)
        fw_multicast(lp, 0, fw_after(lp, 5), BULLETIN, &self->hash, sizeof self->hash);
    write_on(lp);
}

static void finish(fw_lp *lp)
{
    fw_print(lp, "keeper %u ends with %llx\n", lp->id, (unsigned long long)((struct keeper *)lp->state)->hash);
}

static void setup(fw_setup *run, const void *options)
{
    fw_add_lps(run, &(fw_lp_type){"keeper", sizeof(struct keeper), write_on, event, finish}, "keepers", KEEPERS,
               options);
}

FW_MODEL(.name = "almanac", .setup = setup, .end = "40", .time_type = FW_INT64);
