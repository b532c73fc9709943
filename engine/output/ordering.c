/* A parallel merge. Each writer gathers the runs of the ranks that follow it. The writers then pair off, again and
 * again, and swap what belongs to the other's half of the order. */
#include "engine/collective.h"
#include "engine/output/passage.h"

#include <stdlib.h>

enum { SAMPLES_FOR_WRITER = 16 };

struct run {
    const struct passage *next, *end;
};

static struct run run_of(GBytes *bytes)
{
    size_t size;
    const char *start = g_bytes_get_data(bytes, &size);
    return (struct run){(const struct passage *)start, (const struct passage *)((uintptr_t)start + size)};
}

static size_t bytes_between(const struct passage *from, const struct passage *to)
{
    return (uintptr_t)to - (uintptr_t)from;
}

static void skip_to(struct run *run, const struct passage *bound)
{
    while (run->next != run->end && passage_compare(run->next, bound) < 0)
        run->next = passage_after(run->next);
}

static GBytes *merge(GBytes *one, GBytes *other, void *context G_GNUC_UNUSED)
{
    if (g_bytes_get_size(one) == 0 || g_bytes_get_size(other) == 0)
        return g_bytes_ref(g_bytes_get_size(one) ? one : other);
    size_t size = g_bytes_get_size(one) + g_bytes_get_size(other);
    char *merged = g_malloc(size), *end = merged;
    struct run runs[] = {run_of(one), run_of(other)};
    while (end < merged + size) {
        bool second_leads = runs[0].next == runs[0].end ||
                            (runs[1].next != runs[1].end && passage_compare(runs[1].next, runs[0].next) < 0);
        const struct passage *first = runs[second_leads].next;
        runs[second_leads].next = passage_after(first);
        end = mempcpy(end, first, passage_bytes(first->size));
    }
    return g_bytes_new_take(merged, size);
}

static int compare_samples(const void *a, const void *b)
{
    return passage_compare(a, b);
}

/* A passage without text for each writer, from which on its stretch goes. */
static GBytes *choose_bounds(struct transport *transport, GBytes *run, uint64_t total, int writers)
{
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(struct passage));
    size_t gap = total / ((size_t)writers * SAMPLES_FOR_WRITER) + 1, passed = 0;
    for (struct run left = run ? run_of(run) : (struct run){0}; left.next != left.end;
         left.next = passage_after(left.next))
        for (passed += passage_bytes(left.next->size); samples->len * gap < passed;)
            g_array_append_vals(samples, left.next, 1);

    g_autoptr(GBytes) chosen = NULL;
    GBytes *listed = collective_list(transport, samples->data, samples->len * sizeof(struct passage));
    if (listed) {
        size_t size;
        struct passage *all = g_bytes_unref_to_data(listed, &size), *bounds = g_new(struct passage, writers);
        qsort(all, size / sizeof *all, sizeof *all, compare_samples);
        for (int i = 0; i < writers; i++)
            bounds[i] = all[size / sizeof *all * (size_t)i / (size_t)writers];
        g_free(all);
        chosen = g_bytes_new_take(bounds, (size_t)writers * sizeof *bounds);
    }
    return transport->broadcast(transport, 0, chosen);
}

/* The lower rank of the two keeps what is before the bound. */
static GBytes *swap_halves(struct transport *transport, int partner, GBytes *run, const struct passage *bound)
{
    g_autoptr(GBytes) whole = run;
    struct run later = run_of(whole);
    skip_to(&later, bound);
    size_t later_size = bytes_between(later.next, later.end), earlier_size = g_bytes_get_size(whole) - later_size;
    g_autoptr(GBytes) before = g_bytes_new_from_bytes(whole, 0, earlier_size);
    g_autoptr(GBytes) after = g_bytes_new_from_bytes(whole, earlier_size, later_size);
    bool is_lower = transport->rank < partner;
    if (is_lower)
        transport->hand(transport, partner, after);
    g_autoptr(GBytes) taken = transport->take(transport, partner);
    if (!is_lower)
        transport->hand(transport, partner, before);
    return merge(is_lower ? before : after, taken, NULL);
}

static GString *bare_text(GBytes *run)
{
    GString *text = g_string_sized_new(g_bytes_get_size(run));
    for (struct run left = run_of(run); left.next != left.end; left.next = passage_after(left.next))
        g_string_append_len(text, left.next->text, left.next->size);
    g_bytes_unref(run);
    return text;
}

static int rank_of_writer(const struct transport *transport, int writer, int writers)
{
    return (int)((int64_t)writer * transport->ranks / writers);
}

GString *ordering_deal(struct transport *transport, GBytes *run, uint64_t total, int writers)
{
    int writer = (int)(((transport->rank + INT64_C(1)) * writers - 1) / transport->ranks);
    int first = rank_of_writer(transport, writer, writers);
    run = collective_fold(transport, first, rank_of_writer(transport, writer + 1, writers) - first, run, merge, NULL);
    g_autoptr(GBytes) bounds = writers > 1 ? choose_bounds(transport, run, total, writers) : NULL;
    for (int half = writers / 2; run && half > 0; half /= 2)
        run = swap_halves(transport, rank_of_writer(transport, writer ^ half, writers), run,
                          (const struct passage *)g_bytes_get_data(bounds, NULL) + ((writer & -half) | half));
    return run ? bare_text(run) : NULL;
}
