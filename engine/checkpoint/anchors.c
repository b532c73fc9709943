#include "engine/checkpoint/anchors.h"

#include "engine/checkpoint/objects.h"
#include "engine/digest.h"
#include "engine/guard/allocation.h"
#include "engine/setup.h"

#include <unwind.h>

enum { ADDRESS_BITS = 48, WINDOW_BITS = 32 };

struct range {
    uintptr_t start, end; /* a pointer may be to the end */
    char *name;
    uint64_t fingerprint;
    bool is_anchor, is_code, is_used;
};

struct scan {
    struct rank *rank;
    bool (*is_wanted)(fw_id lp, void *context);
    void *context;
    GArray *ranges; /* by start */
    char *error;
    bool has_range[1 << (ADDRESS_BITS - WINDOW_BITS)]; /* by the upper bits, which rule out nearly every word */
};

/* ---- What there is to point to ---- */

static void clear_range(gpointer range)
{
    g_free(((struct range *)range)->name);
}

static void add_anchor(GArray *ranges, const char *name, struct span span, uint64_t fingerprint)
{
    struct range range = {(uintptr_t)span.start, (uintptr_t)span.start + span.size, g_strdup(name), fingerprint, true};
    g_array_append_val(ranges, range);
}

static GArray *list_anchors(const struct rank *rank)
{
    GArray *ranges = g_array_new(false, false, sizeof(struct range));
    g_array_set_clear_func(ranges, clear_range);
    const GArray *objects = objects_of(rank->setup);
    for (guint i = 0; i < objects->len; i++) {
        const struct loaded_object *object = &g_array_index(objects, struct loaded_object, i);
        if (zone_has(ZONE_PLUGINS, object->span.start))
            add_anchor(ranges, object->name, object->span, object->build);
    }
    const fw_setup *setup = rank->setup;
    for (uint32_t i = 0; i < setup->shared.count; i++)
        if (zone_has(ZONE_SHARED, setup->shared.items[i].start))
            add_anchor(ranges, "the model's shared data", setup->shared.items[i], setup->shared_layout);
    struct span spans[HEAP_MAX_SPANS];
    for (unsigned i = guard_prepared_spans(spans); i-- > 0;)
        add_anchor(ranges, "the memory that plug-ins allocated before the run", spans[i], spans[i].size);
    if (!rank->placement.own_arena_bytes)
        add_anchor(ranges, "the LPs' states", (struct span){rank->placement.arena, (size_t)UINT32_MAX * SLOT_BYTES},
                   sizeof(struct lp));
    if (zone_has(ZONE_RANK, rank))
        add_anchor(ranges, "the fw_lp", (struct span){(void *)&rank->view, sizeof rank->view}, 0);
    return ranges;
}

/* Numbers are often as large as the addresses below the zones, and nothing can be meant to point to a stack. */
static void add_mapping(GArray *ranges, const char *line)
{
    char *rest;
    struct range range = {.start = g_ascii_strtoull(line, &rest, 16)};
    range.end = *rest ? g_ascii_strtoull(rest + 1, &rest, 16) : 0;
    const void *start = (const void *)range.start;
    if (!g_str_has_prefix(rest, " r") || range.start < (uintptr_t)zone_start(ZONES) || address_is_planned(start) ||
        range.end >> ADDRESS_BITS || strstr(rest, "[stack]"))
        return;
    range.is_code = rest[3] == 'x';
    range.name = g_strdup(strrchr(rest, '/') ? strrchr(rest, '/') + 1
                                             : "memory that is not its own, such as the FOM's or another library's");
    g_array_append_val(ranges, range);
}

static int compare_ranges(gconstpointer left, gconstpointer right)
{
    const struct range *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

static void list_ranges(struct scan *scan)
{
    scan->ranges = list_anchors(scan->rank);
    g_autofree char *maps = NULL;
    if (!g_file_get_contents("/proc/self/maps", &maps, NULL, NULL))
        scan->error = g_strdup("cannot read /proc/self/maps, to see what the LPs point to");
    g_auto(GStrv) lines = g_strsplit(maps ? maps : "", "\n", -1);
    for (char **line = lines; *line; line++)
        add_mapping(scan->ranges, *line);
    g_array_sort(scan->ranges, compare_ranges);
    for (guint i = 0; i < scan->ranges->len; i++) {
        const struct range *range = &g_array_index(scan->ranges, struct range, i);
        for (uintptr_t window = range->start >> WINDOW_BITS; window <= range->end >> WINDOW_BITS; window++)
            scan->has_range[window] = true;
    }
}

/* ---- Scanning ---- */

typedef uint64_t __attribute__((may_alias)) any_word;

static const any_word *next_suspect(const struct scan *scan, const any_word *word, const any_word *end)
{
    while (word < end && (*word >> ADDRESS_BITS || !scan->has_range[*word >> WINDOW_BITS]))
        word++;
    return word;
}

static struct range *range_with(const struct scan *scan, uintptr_t address)
{
    struct range *range = (struct range *)scan->ranges->data;
    for (guint count = scan->ranges->len; count > 1; count -= count / 2)
        range += range[count / 2].start <= address ? count / 2 : 0;
    return range->start <= address && address <= range->end ? range : NULL;
}

/* Uninitialised bytes are often a return address, which no model has a use for. */
static bool is_harmless(const struct range *range, uintptr_t address)
{
    return range->is_code && (uintptr_t)_Unwind_FindEnclosingFunction((void *)(address + 1)) != address;
}

/* `what` is NULL if only anchors are of interest. */
static void scan_bytes(struct scan *scan, const struct lp *lp, const char *what, const void *bytes, size_t size)
{
    const any_word *end = (const any_word *)bytes + size / sizeof *end;
    for (const any_word *word = bytes; (word = next_suspect(scan, word, end)) < end; word++) {
        struct range *range = range_with(scan, *word);
        if (!range || scan->error)
            continue;
        range->is_used = true;
        const struct lp_set *set = set_of(&scan->rank->placement, lp);
        if (!range->is_anchor && what && !is_harmless(range, *word))
            scan->error = g_strdup_printf(
                "byte %td of %s of %s[%u] (LP %u) points into %s, which another process will not have there; keep a "
                "handle or an index in its place, or if it is padding, clear it",
                (const char *)word - (const char *)bytes, what, set->name, lp->id - set->first, lp->id, range->name);
    }
}

/* Going from block to block is slow, and only needed to pass over those that are free. */
static void scan_heap(struct scan *scan, const struct lp *lp, const struct heap *heap)
{
    struct span spans[HEAP_MAX_SPANS];
    bool has_suspects = false;
    for (unsigned i = heap_spans(heap, spans); i-- > 0 && !has_suspects;) {
        const any_word *end = (const any_word *)spans[i].start + spans[i].size / sizeof *end;
        has_suspects = next_suspect(scan, spans[i].start, end) < end;
    }
    for (const void *block = NULL; has_suspects && (block = heap_next_block(heap, block));)
        scan_bytes(scan, lp, "a block in the heap", block, heap_block_size(block));
}

static bool is_chosen(const struct scan *scan, const struct lp *lp)
{
    return !scan->is_wanted || scan->is_wanted(lp->id, scan->context);
}

/* A pointer in an event for another LP would have been wrong on another rank as well. */
static void scan_event(const struct event *event, void *context)
{
    struct scan *scan = context;
    const struct lp *lp = lp_at(&scan->rank->placement, event->receiver);
    if (event->flags & EVENT_MULTICAST || event->size < sizeof(any_word))
        return;
    const void *data = event->flags & EVENT_PAYLOAD ? (const void *)event->payload->bytes : &event->bytes;
    const any_word *end = (const any_word *)data + event->size / sizeof *end;
    if (next_suspect(scan, data, end) < end && !set_of(&scan->rank->placement, lp)->layer && is_chosen(scan, lp))
        scan_bytes(scan, lp, position_sender(&event->at) == lp->id ? "a pending event" : NULL, data, event->size);
}

GVariant *anchors_in_use(struct rank *rank, bool (*is_wanted)(fw_id lp, void *context), void *context, char **error)
{
    g_autofree struct scan *scan = g_new0(struct scan, 1);
    scan->rank = rank;
    scan->is_wanted = is_wanted;
    scan->context = context;
    list_ranges(scan);
    for (struct lp *lp = NULL; !scan->error && (lp = lp_after(&rank->placement, lp));) {
        rank_enter(rank, lp);
        if (set_saves_itself(rank->set) || !is_chosen(scan, lp))
            continue;
        scan_bytes(scan, lp, "the state", rank->view.state, rank->set->type.state_size);
        struct heap heap = rank_heap(rank, rank->set->type.logs_writes ? HEAP_LOGGED : HEAP_COPIED);
        if (*heap.exists)
            scan_heap(scan, lp, &heap);
    }
    queue_visit(&rank->pending, scan_event, scan);

    GVariantBuilder used;
    g_variant_builder_init(&used, G_VARIANT_TYPE(ANCHORS_FORMAT));
    for (guint i = 0; i < scan->ranges->len; i++) {
        const struct range *range = &g_array_index(scan->ranges, struct range, i);
        if (range->is_anchor && range->is_used)
            g_variant_builder_add(&used, "(^aytt)", range->name, range->start, range->fingerprint);
    }
    g_array_unref(scan->ranges);
    *error = scan->error;
    return g_variant_ref_sink(g_variant_builder_end(&used));
}

uint64_t anchors_fingerprint(const struct rank *rank)
{
    g_autoptr(GArray) ranges = list_anchors(rank);
    uint64_t sum = 0;
    for (guint i = 0; i < ranges->len; i++) {
        const struct range *range = &g_array_index(ranges, struct range, i);
        sum += digest_add(range->fingerprint, &range->start, sizeof range->start);
    }
    return sum;
}

char *anchors_compare(const struct rank *rank, GVariant *anchors)
{
    if (g_variant_n_children(anchors) == 0)
        return NULL;
    g_autoptr(GArray) ranges = list_anchors(rank);
    GVariantIter all;
    g_variant_iter_init(&all, anchors);
    const char *name;
    for (guint64 start, fingerprint; g_variant_iter_next(&all, "(^&aytt)", &name, &start, &fingerprint);) {
        const struct range *range = (const struct range *)ranges->data, *end = range + ranges->len;
        while (range < end && range->start != start)
            range++;
        if (range == end || range->fingerprint != fingerprint)
            return g_strdup_printf("its LPs hold pointers into %s, which %s", name,
                                   range == end ? "is not at the same address in this process" : "has changed");
    }
    return NULL;
}
