#include "engine/check.h"

#include "engine/execute.h"
#include "engine/undo.h"

/* The two runs find the stack filled with different bytes. What merely copies those, as the padding of a struct does,
 * is no difference; anything computed from them is. */
static const uint8_t stack_fills[] = {0x55, 0xaa};
enum { FILLED_STACK_BYTES = 16 << 10 };

enum part { PART_STATE, PART_HEAP, PART_SENDS, PART_RESULTS, PART_CORE, PARTS };

/* What an LP is, or what an event has made of it. */
struct picture {
    GByteArray *parts[PARTS];
};

struct first_run {
    struct picture before, after;
};

struct check {
    GHashTable *first_runs; /* by LP */
    GByteArray *sends;
    struct picture now;
    uint8_t stack_fill;
};

static void picture_clear(struct picture *picture)
{
    for (enum part part = 0; part < PARTS; part++)
        g_clear_pointer(&picture->parts[part], g_byte_array_unref);
}

static void free_first_run(gpointer pointer)
{
    struct first_run *run = pointer;
    picture_clear(&run->before);
    picture_clear(&run->after);
    g_free(run);
}

struct check *check_new(void)
{
    struct check *check = g_new0(struct check, 1);
    check->first_runs = g_hash_table_new_full(NULL, NULL, NULL, free_first_run);
    check->sends = g_byte_array_new();
    return check;
}

void check_free(struct check *check)
{
    if (!check)
        return;
    g_hash_table_destroy(check->first_runs);
    g_byte_array_unref(check->sends);
    picture_clear(&check->now);
    g_free(check);
}

static void append(GByteArray *bytes, const void *data, size_t size)
{
    g_byte_array_append(bytes, data, (guint)size);
}

void check_note_send(struct rank *rank, const uint64_t heading[CHECK_SEND_WORDS], const void *data, size_t size)
{
    if (!rank->log.journal)
        return;
    append(rank->check->sends, heading, CHECK_SEND_WORDS * sizeof *heading);
    append(rank->check->sends, data, size);
}

static void take_picture(struct rank *rank, struct picture *picture)
{
    picture_clear(picture);
    for (enum part part = 0; part < PARTS; part++)
        picture->parts[part] = g_byte_array_new();
    const struct lp_core *core = &rank->lp->core;
    append(picture->parts[PART_STATE], rank->view.state, rank->set->type.state_size);
    append(picture->parts[PART_SENDS], rank->check->sends->data, rank->check->sends->len);
    append(picture->parts[PART_CORE], (uint64_t[]){core->serial, core->draws, core->digest}, 3 * sizeof(uint64_t));

    struct heap heap = rank_heap(rank, rank->set->type.logs_writes ? HEAP_LOGGED : HEAP_COPIED);
    for (const void *block = NULL; (block = heap_next_block(&heap, block));)
        append(picture->parts[PART_HEAP], block, heap_block_size(block));
    for (const struct entry *entry = core->newest; entry->type != ENTRY_EVENT; entry = entry->previous)
        if (entry->type == ENTRY_RESULT)
            append(picture->parts[PART_RESULTS], &((const struct result_entry *)entry)->sample.integer,
                   sizeof(int64_t));
}

/* Fails the event at the first difference. */
static void compare(struct rank *rank, const struct picture *first, const char *problem, const char *advice)
{
    static const char *const names[PARTS] = {"its state", "its heap", "what it sent", "its results",
                                             "its output or its use of random numbers"};
    take_picture(rank, &rank->check->now);
    for (enum part part = 0; part < PARTS; part++) {
        const GByteArray *a = first->parts[part], *b = rank->check->now.parts[part];
        guint at = 0;
        while (at < a->len && at < b->len &&
               (a->data[at] == b->data[at] || (a->data[at] == stack_fills[0] && b->data[at] == stack_fills[1])))
            at++;
        if (at == a->len && at == b->len)
            continue;
        char place[32] = "";
        if (part == PART_STATE)
            g_snprintf(place, sizeof place, " at byte %u", at);
        fw_fail(&rank->view, "the event %s: %s differs%s. %s", problem, names[part], place, advice);
    }
}

__attribute__((noinline, no_sanitize_address)) static void fill_stack(uint8_t fill)
{
    uint8_t stack[FILLED_STACK_BYTES];
    memset(stack, fill, sizeof stack);
    __asm__ volatile("" : : "r"(stack) : "memory");
}

void layer_check_stack(const fw_lp *lp, const struct stack *stack)
{
    const struct rank *rank = rank_of(lp);
    if (G_UNLIKELY(rank->check) && rank->log.journal)
        stack_fill_unused(stack, rank->check->stack_fill, FILLED_STACK_BYTES);
}

static const char *undo_advice(const fw_lp_type *type)
{
    return type->reverse       ? "The reverse handler is wrong"
           : type->logs_writes ? "A write was not logged with fw_will_write"
                               : "Another LP has written to this one";
}

void check_event(struct rank *rank)
{
    struct check *check = rank->check;
    if (!rank->log.journal) {
        execute(rank, rank->lp, rank->event);
        return;
    }
    rank->lp->core.last = rank->event->at; /* for a failure before it runs */
    rank->view.now.integer = rank->event->at.time;
    g_byte_array_set_size(check->sends, 0);
    struct first_run *first = g_hash_table_lookup(check->first_runs, rank->lp);
    bool is_second = first;
    if (is_second) {
        compare(rank, &first->before, "was not undone", undo_advice(&rank->set->type));
    } else {
        g_hash_table_insert(check->first_runs, rank->lp, first = g_new0(struct first_run, 1));
        take_picture(rank, &first->before);
    }

    check->stack_fill = stack_fills[is_second];
    fill_stack(check->stack_fill);
    execute(rank, rank->lp, rank->event);

    if (!rank->log.journal) { /* it has become exclusive */
        g_hash_table_remove(check->first_runs, rank->lp);
    } else if (is_second) {
        compare(
            rank, &first->after, "had another outcome when it was run again",
            "It reads something that is uninitialised, or state that is kept outside the LP, as in another library");
        g_hash_table_remove(check->first_runs, rank->lp);
    } else {
        take_picture(rank, &first->after);
        undo_request(rank, rank->lp, &rank->event->at);
    }
}
