#include "tests/engine/chaos.h"

#include <glib.h>
#include <string.h>

enum { TOKEN, NEWS, ALARM }; /* only tokens cause further events, one each, so the population is steady */
enum { TIMERS = 3, GROUPS = 3, LARGEST_PAYLOAD = 6000 };

struct shape {
    uint32_t lps, tokens, words;
    /* Chances, in 64ths. */
    uint32_t zero_delay, late, whole_delay, heap, timer, group, print, large_payload;
    uint32_t failure_odds, lookahead;
};

struct node {
    struct node *next;
    size_t size;
    uint8_t bytes[];
};

struct chaos {
    uint64_t hash;
    struct node *list;
    fw_timer timers[TIMERS];
    uint64_t words[];
};

/* What the reverse handler needs. */
struct note {
    uint64_t head[sizeof(struct chaos) / sizeof(uint64_t)];
    uint32_t word;
};

static void absorb(struct chaos *self, uint64_t value)
{
    self->hash = (self->hash ^ value) * 0x9fb21c651e98df25 + 1;
    self->hash ^= self->hash >> 29;
}

static uint32_t pick(fw_lp *lp, uint32_t count)
{
    struct chaos *self = lp->state;
    absorb(self, fw_random_bits(lp));
    return (uint32_t)(self->hash % count);
}

static bool chance(fw_lp *lp, uint32_t in_64)
{
    return in_64 && pick(lp, 64) < in_64;
}

static fw_time some_time(fw_lp *lp, uint32_t least)
{
    const struct shape *shape = lp->parameters;
    if (chance(lp, shape->zero_delay))
        return fw_after(lp, least);
    bool whole = lp->time_type == FW_INT64 || chance(lp, shape->whole_delay);
    return fw_after(lp, least + (whole ? 1 + pick(lp, 2) : pick(lp, 1 << 20) * 0x1p-19));
}

static size_t fill(fw_lp *lp, uint8_t *payload)
{
    const struct shape *shape = lp->parameters;
    size_t size = pick(lp, chance(lp, shape->large_payload) ? LARGEST_PAYLOAD : 20);
    memset(payload, (int)pick(lp, 256), size);
    return size;
}

static void use_heap(fw_lp *lp)
{
    struct chaos *self = lp->state;
    struct node **link = &self->list;
    for (; *link && pick(lp, 4); link = &(*link)->next) {
        fw_will_write(lp, *link, sizeof **link + (*link)->size);
        absorb(self, (*link)->size + (*link)->bytes[(*link)->size - 1]++);
    }
    size_t size = 1 + pick(lp, 300);
    uint32_t action = *link ? pick(lp, 3) : 0;
    struct node *node = *link;
    if (action == 0) {
        *link = fw_malloc(lp, sizeof *node + size);
        (*link)->next = node;
    } else if (action == 1) {
        fw_will_write(lp, node, sizeof *node);
        *link = fw_realloc(lp, node, sizeof *node + size);
    } else {
        *link = node->next;
        fw_free(lp, node);
        return;
    }
    (*link)->size = size;
    absorb(self, (uintptr_t)*link);
}

static void use_timer(fw_lp *lp)
{
    struct chaos *self = lp->state;
    fw_timer *timer = &self->timers[pick(lp, TIMERS)];
    fw_timer_cancel(lp, timer);
    fw_time at = pick(lp, 4) ? some_time(lp, 0) : fw_after(lp, 1e6);
    *timer = fw_timer_set(lp, at, ALARM, self, pick(lp, 2) * sizeof self->hash);
}

static void use_group(fw_lp *lp, uint8_t *payload)
{
    fw_group group = pick(lp, GROUPS);
    uint32_t action = pick(lp, 4);
    if (action == 0) {
        fw_group_join(lp, group);
    } else if (action == 1) {
        fw_group_leave(lp, group);
    } else {
        size_t size = fill(lp, payload);
        fw_multicast(lp, group, some_time(lp, ((const struct shape *)lp->parameters)->lookahead), NEWS, payload, size);
    }
}

static void pass_token(fw_lp *lp, uint8_t *payload)
{
    const struct shape *shape = lp->parameters;
    size_t size = fill(lp, payload);
    fw_id to = pick(lp, shape->lps);
    fw_time at = some_time(lp, to == lp->id ? 0 : shape->lookahead);
    (chance(lp, shape->late) ? fw_send_late : fw_send)(lp, to, at, TOKEN, payload, size);
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    struct chaos *self = lp->state;
    const struct shape *shape = lp->parameters;
    struct note *note = arrival->note;
    memcpy(note->head, self, sizeof note->head);
    fw_will_write(lp, self, sizeof *self);
    absorb(self, arrival->sender + (arrival->number << 20) + (uint64_t)lp->now.integer + arrival->kind);
    for (size_t i = 0; i < arrival->size; i += 1 + i / 8)
        absorb(self, ((const uint8_t *)arrival->data)[i]);
    note->word = pick(lp, shape->words);
    fw_will_write(lp, &self->words[note->word], sizeof *self->words);
    absorb(self, self->words[note->word]++);
    if (chance(lp, shape->heap))
        use_heap(lp);
    if (chance(lp, shape->print)) {
        fw_print(lp, "%u saw %" G_GINT64_MODIFIER "x\n", lp->id, self->hash);
        fw_result_sum(lp, "sum", (double)self->hash);
        fw_result_table_add(lp, "table", "sum", 1 / (double)self->hash);
        fw_result_min(lp, "least", (double)self->hash);
    }
    if (arrival->kind != TOKEN)
        return;

    uint8_t payload[LARGEST_PAYLOAD];
    if (chance(lp, shape->timer))
        use_timer(lp);
    while (chance(lp, shape->group))
        use_group(lp, payload);
    pass_token(lp, payload);
    if (shape->failure_odds && pick(lp, shape->failure_odds) == 0)
        fw_fail(lp, "bad luck");
}

static void reverse(fw_lp *lp, const fw_event *arrival)
{
    const struct note *note = arrival->note;
    memcpy(lp->state, note->head, sizeof note->head);
    ((struct chaos *)lp->state)->words[note->word]--;
}

static void start(fw_lp *lp)
{
    const struct shape *shape = lp->parameters;
    uint8_t payload[LARGEST_PAYLOAD];
    if (chance(lp, shape->group))
        fw_group_join(lp, pick(lp, GROUPS));
    for (uint32_t token = lp->id; token < shape->tokens; token += shape->lps)
        pass_token(lp, payload);
}

static void finish(fw_lp *lp)
{
    fw_result_count(lp, "hashes", (int64_t)((const struct chaos *)lp->state)->hash);
}

static uint32_t often_or_never(GRand *random, int most)
{
    return g_rand_int_range(random, 0, 4) ? (uint32_t)g_rand_int_range(random, 1, most) : 0;
}

static double scatter(uint32_t index, const void *parameters)
{
    return index * 37 % 101 / (90.0 + ((const struct shape *)parameters)->tokens);
}

static void setup(fw_setup *run, const void *options)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((uint32_t)fw_setup_seed(run));
    struct shape *shape = fw_setup_allocate(run, sizeof *shape);
    shape->lps = (uint32_t)g_rand_int_range(random, 1, 1 << g_rand_int_range(random, 2, 8));
    shape->tokens = (uint32_t)g_rand_int_range(random, 1, 60);
    shape->words = g_rand_int_range(random, 0, 3) ? 1 : (uint32_t)g_rand_int_range(random, 1, 1200);
    shape->zero_delay = often_or_never(random, 40);
    shape->late = often_or_never(random, 20);
    shape->whole_delay = often_or_never(random, 80);
    shape->heap = often_or_never(random, 64);
    shape->timer = often_or_never(random, 40);
    shape->group = often_or_never(random, 30);
    shape->print = often_or_never(random, 10);
    shape->large_payload = often_or_never(random, 4);
    shape->lookahead = g_rand_int_range(random, 0, 3) == 0;
    shape->failure_odds = fw_setup_seed(run) % CHAOS_FAILS_EVERY ? 0 : 1500;
    fw_setup_set_lookahead(run, *(const fw_time_type *)options == FW_INT64 ? fw_integer(shape->lookahead)
                                                                           : fw_real(shape->lookahead));

    fw_lp_type type = {"chaos", sizeof(struct chaos) + shape->words * sizeof(uint64_t),
                       start,   event,
                       finish,  .note_size = sizeof(struct note)};
    uint32_t first_set = (uint32_t)g_rand_int_range(random, 0, (int)shape->lps);
    for (int set = 0; set < 2; set++) {
        int style = g_rand_int_range(random, 0, 8);
        /* With a lookahead a pinned LP can pass a failure, and what it has done then stays done. */
        type.pinned = style == 0 && !(shape->lookahead && shape->failure_odds);
        type.logs_writes = style == 1;
        type.reverse = style == 2 ? reverse : NULL;
        fw_add_lps(run, &type, set ? "others" : "some", set ? shape->lps - first_set : first_set, shape);
        if (fw_setup_seed(run) % 7 < 2 + (unsigned)set)
            fw_setup_hint(run, set ? "others" : "some", scatter);
    }
}

struct trial chaos_trial(uint32_t seed)
{
    static const fw_model models[] = {{.name = "chaos", .setup = setup, .end = "20", .time_type = FW_FLOAT64},
                                      {.name = "chaos", .setup = setup, .end = "25", .time_type = FW_INT64}};
    const fw_model *model = &models[seed % 4 == 0];
    return (struct trial){.model = model, .options = &model->time_type, .settings.seed = seed, .seed = seed};
}
