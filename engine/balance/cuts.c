/* Cutting the lines by their measured load. Blocks keep their order, so neighbours mostly stay together, and a small
 * change in the load moves few LPs. */
#include "engine/balance/balance.h"

/* This share of the load is taken to lie evenly on all LPs, so that those which no probe has met spread out too. */
static const double unmeasured_share = 0.02;

struct scale {
    const GArray *probes;
    double *before; /* each probe, and the end */
    double each;
    uint64_t seats;
};

static struct scale scale_of(const struct placement *placement, const GArray *probes)
{
    struct scale scale = {probes, g_new0(double, probes->len + 1),
                          .seats = line_end(&placement->lines[placement->line_count - 1])};
    for (guint i = 0; i < probes->len; i++)
        scale.before[i + 1] = scale.before[i] + g_array_index(probes, struct probe, i).seconds;
    scale.each = MAX(unmeasured_share * scale.before[probes->len], 1e-12) / (double)scale.seats;
    return scale;
}

/* Of all seats before that one. */
static double load_before(const struct scale *scale, uint64_t seat)
{
    guint low = 0;
    for (guint high = scale->probes->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(scale->probes, struct probe, middle).seat < seat)
            low = middle + 1;
        else
            high = middle;
    }
    return scale->before[low] + scale->each * (double)seat;
}

static double load_between(const struct scale *scale, uint64_t first, uint64_t end)
{
    return load_before(scale, end) - load_before(scale, first);
}

double cuts_heaviest_load(const struct placement *placement, const GArray *probes, const GArray *cuts, uint32_t *rank)
{
    struct scale scale = scale_of(placement, probes);
    double *loads = g_new0(double, placement->ranks);
    *rank = 0;
    for (guint i = 0; i < cuts->len; i++) {
        const struct cut *cut = &g_array_index(cuts, struct cut, i);
        loads[cut->rank] += load_between(&scale, cut->first, i + 1 < cuts->len ? cut[1].first : scale.seats);
        *rank = loads[cut->rank] > loads[*rank] ? (uint32_t)cut->rank : *rank;
    }
    double heaviest = loads[*rank];
    g_free(loads);
    g_free(scale.before);
    return heaviest;
}

struct cutting {
    const struct placement *placement;
    struct scale scale;
    uint32_t active;
    double *loads;
    const struct line **last_line; /* that each rank has been given a block of */
    GArray *cuts;
};

static void give(struct cutting *cutting, const struct line *line, uint64_t first, uint64_t end, uint32_t rank)
{
    if (first == end)
        return;
    g_array_append_vals(cutting->cuts, &(struct cut){first, rank}, 1);
    cutting->loads[rank] += load_between(&cutting->scale, first, end);
    cutting->last_line[rank] = line;
}

static void leave_in_place(struct cutting *cutting, const struct line *line)
{
    for (uint64_t seat = line->first; seat < line_end(line); seat = line_block_end(line, seat))
        give(cutting, line, seat, line_block_end(line, seat), (uint32_t)line_rank(line, seat));
}

/* A seat stays where it is while there is room, and otherwise goes where there is most. */
static void deal_singly(struct cutting *cutting, const struct line *line)
{
    double room = load_before(&cutting->scale, cutting->scale.seats) / cutting->active;
    for (uint64_t seat = line->first; seat < line_end(line); seat++) {
        uint32_t best = (uint32_t)line_rank(line, seat);
        bool is_free = best < cutting->active && cutting->last_line[best] != line;
        bool stays = is_free && cutting->loads[best] + load_between(&cutting->scale, seat, seat + 1) / 2 <= room;
        for (uint32_t rank = 0; !stays && rank < cutting->active; rank++) {
            if (cutting->last_line[rank] != line && (!is_free || cutting->loads[rank] < cutting->loads[best])) {
                best = rank;
                is_free = true;
            }
        }
        give(cutting, line, seat, seat + 1, best);
    }
}

/* The level that the ranks below it reach when that load is poured over them. */
static double water_level(const struct cutting *cutting, double load)
{
    double level = load + load_before(&cutting->scale, cutting->scale.seats);
    for (uint32_t below = 0, last = UINT32_MAX; below != last;) {
        double sum = load;
        last = below;
        below = 0;
        for (uint32_t rank = 0; rank < cutting->active; rank++) {
            below += cutting->loads[rank] <= level;
            sum += cutting->loads[rank] <= level ? cutting->loads[rank] : 0;
        }
        level = below ? MIN(level, sum / below) : level;
    }
    return level;
}

/* From `first` to `end`, the seat before which the load is nearest to `wanted`. */
static uint64_t seat_at_load(const struct scale *scale, uint64_t first, uint64_t end, double wanted)
{
    while (first < end) {
        uint64_t middle = first + (end - first) / 2;
        if (load_before(scale, middle) + load_before(scale, middle + 1) < 2 * wanted)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

static void deal_in_blocks(struct cutting *cutting, const struct line *line)
{
    uint64_t seat = line->first, end = line_end(line);
    double level = water_level(cutting, load_between(&cutting->scale, seat, end)),
           wanted = load_before(&cutting->scale, seat);
    for (uint32_t i = 0; i < cutting->active; i++) {
        uint32_t rank = (line->first_rank + i) % cutting->active;
        wanted += MAX(level - cutting->loads[rank], 0);
        uint64_t next = i + 1 < cutting->active ? seat_at_load(&cutting->scale, seat, end, wanted) : end;
        give(cutting, line, seat, next, rank);
        seat = next;
    }
}

static int compare_cuts(gconstpointer left, gconstpointer right)
{
    const struct cut *a = left, *b = right;
    return (a->first > b->first) - (a->first < b->first);
}

/* The lines that can be cut most finely come last, to make up for the others. */
GArray *cuts_make_even(const struct placement *placement, const GArray *probes, uint32_t active)
{
    static void (*const dealers[])(struct cutting *, const struct line *) = {leave_in_place, deal_singly,
                                                                             deal_in_blocks};
    struct cutting cutting = {placement,
                              scale_of(placement, probes),
                              active,
                              g_new0(double, placement->ranks),
                              g_new0(const struct line *, placement->ranks),
                              g_array_new(false, false, sizeof(struct cut))};
    for (size_t pass = 0; pass < G_N_ELEMENTS(dealers); pass++)
        for (const struct line *line = placement->lines; line < placement->lines + placement->line_count; line++)
            if (pass == (line->is_fixed ? 0 : line->count <= active ? 1 : 2))
                dealers[pass](&cutting, line);
    g_array_sort(cutting.cuts, compare_cuts);
    g_free(cutting.scale.before);
    g_free(cutting.loads);
    g_free((void *)cutting.last_line);
    return cutting.cuts;
}
