/* Moving LPs. States and heaps keep their addresses. Groups are built anew, as they are after a checkpoint. */
#include "engine/balance/balance.h"
#include "engine/budget.h"
#include "engine/checkpoint/anchors.h"
#include "engine/checkpoint/belongings.h"
#include "engine/clear.h"
#include "engine/collective.h"
#include "engine/commit.h"
#include "engine/history.h"
#include "engine/pause.h"
#include "engine/saving.h"

enum { LETTER_BYTES = 256 << 10, LARGEST_LETTER_BYTES = 3 << 29 };

struct parcel {
    int to;
    GByteArray *bytes;
};

struct move {
    struct rank *rank;
    struct placement after;
    GArray *parcels;
    size_t bytes, lps; /* that leave */
    bool has_giant;
};

static bool stays(fw_id id, void *context)
{
    const struct move *move = context;
    return set_has_here(set_with(&move->after, id), id);
}

static bool leaves(fw_id id, void *move)
{
    return !stays(id, move);
}

/* ---- Whether it can be done ---- */

static void weigh_lps(struct move *move)
{
    struct rank *rank = move->rank;
    size_t all_traffic = rank->pending.bytes + rank->payloads.bytes,
           traffic = all_traffic / MAX(rank->placement.local_count, 1);
    for (struct lp *lp = NULL; (lp = lp_after(&rank->placement, lp));) {
        if (stays(lp->id, move))
            continue;
        rank_enter(rank, lp);
        size_t bytes = rank->set->saved_bytes + traffic;
        for (enum heap_kind kind = 0; kind < HEAP_KINDS; kind++) {
            struct heap heap = rank_heap(rank, kind);
            struct span spans[HEAP_MAX_SPANS];
            bytes += spans_size(spans, heap_spans(&heap, spans));
        }
        move->has_giant |= bytes + all_traffic > LARGEST_LETTER_BYTES; /* if all the events were its own */
        move->bytes += bytes;
        move->lps++;
    }
}

/* For a moment an LP is in a letter as well as in its place. */
static bool fits(struct move *move)
{
    struct rank *rank = move->rank;
    weigh_lps(move);
    size_t each = collective_max(rank->transport, move->bytes / MAX(move->lps, 1));
    size_t arriving = each * (move->after.local_count + move->lps - rank->placement.local_count);
    bool has_room = budget_has_room(rank, move->bytes + 2 * arriving) && placement_map(&move->after);
    return !collective_max(rank->transport, !has_room || move->has_giant);
}

static bool can_be_followed(struct move *move)
{
    struct rank *rank = move->rank;
    g_autofree char *error = NULL;
    g_autoptr(GVariant) used = anchors_in_use(rank, leaves, move, &error);
    bool all_are_alike = collective_is_same(rank->transport, anchors_fingerprint(rank));
    return !collective_max(rank->transport, error || (!all_are_alike && g_variant_n_children(used) > 0));
}

/* ---- Leaving ---- */

/* They go to one rank, which may be this one. Their heaps make room for their parcels as those are packed. */
static void pack_party(struct move *move, const struct belongings *belongings, int to, const GArray *party)
{
    struct rank *rank = move->rank;
    const fw_id *ids = (const fw_id *)party->data;
    bool is_own = to == rank->transport->rank;
    for (guint next = 0; next < party->len && (!is_own || rank->groups.all.count);) {
        guint first = next;
        struct parcel parcel = {to, g_byte_array_new()};
        struct frames frames;
        frames_to_memory(&frames, parcel.bytes);
        if (next == 0 && !is_own)
            pack_table_cells(&frames, rank, ids, party->len);
        do
            (is_own ? pack_resident : pack_lp)(&frames, rank, belongings, lp_with(&rank->placement, ids[next]));
        while (++next < party->len && parcel.bytes->len < LETTER_BYTES);
        pack_end(&frames);
        frames_finish(&frames);
        g_array_append_val(move->parcels, parcel);
        if (!is_own)
            placement_vacate_heaps(&rank->placement, ids + first, next - first);
    }
}

/* The ids of this rank's LPs, by where they will be. */
static GHashTable *form_parties(const struct move *move)
{
    GHashTable *parties = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    const struct placement *placement = &move->rank->placement;
    for (uint32_t i = 0; i < placement->set_count; i++) {
        for (uint32_t number = 0; number < placement->sets[i].here.count; number++) {
            fw_id id = set_own_id(&placement->sets[i], number);
            void *to = GINT_TO_POINTER(set_rank(&move->after.sets[i], id));
            GArray *party = g_hash_table_lookup(parties, to);
            if (!party)
                g_hash_table_insert(parties, to, party = g_array_new(false, false, sizeof id));
            g_array_append_val(party, id);
        }
    }
    return parties;
}

static bool drop_if_packed(const struct event *event, void *context)
{
    struct move *move = context;
    bool is_packed = event->flags & EVENT_MULTICAST || leaves(lp_at(&move->after, event->receiver)->id, move);
    if (is_packed)
        event_release(&move->rank->payloads, event);
    return is_packed;
}

static void pack_all(struct move *move)
{
    struct rank *rank = move->rank;
    struct belongings *belongings = belongings_gather(rank);
    g_autoptr(GHashTable) parties = form_parties(move);
    GHashTableIter all;
    g_hash_table_iter_init(&all, parties);
    for (void *to, *party; g_hash_table_iter_next(&all, &to, &party);)
        pack_party(move, belongings, GPOINTER_TO_INT(to), party);
    belongings_free(belongings);
    queue_sweep(&rank->pending, drop_if_packed, move);
    clear_groups(rank);
}

/* ---- Arriving ---- */

void move_receive(struct rank *rank, const void *body, size_t size)
{
    struct frames frames;
    frames_from_memory(&frames, body, size);
    rank->log.journal = NULL;
    unpack_lps(&frames, rank, UNPACK_ALL);
    if (frames_close(&frames))
        rank_break(rank, frames.error);
}

static void deliver_parcels(struct move *move)
{
    struct rank *rank = move->rank;
    for (guint i = 0; i < move->parcels->len; i++) {
        const struct parcel *parcel = &g_array_index(move->parcels, struct parcel, i);
        if (parcel->to == rank->transport->rank)
            move_receive(rank, parcel->bytes->data, parcel->bytes->len);
        else
            memcpy(mail_post(&rank->mail, parcel->to, LETTER_LPS, parcel->bytes->len, &POSITION_NEVER),
                   parcel->bytes->data, parcel->bytes->len);
        g_byte_array_unref(parcel->bytes);
    }
}

/* Ranks in one process share the addresses, so every LP must have left before any place is made ready, and every place
 * must be ready before any LP arrives. */
static void carry_out(struct move *move)
{
    struct rank *rank = move->rank;
    struct position at = rank->gvt.value;
    bool was_gathered = rank->placement.is_gathered;
    history_free_all(rank);
    if (was_gathered)
        commit_cut_chains(rank);
    pack_all(move);
    placement_vacate(&rank->placement, &move->after);
    collective_wait(rank->transport);
    placement_adopt(&rank->placement, &move->after);
    saving_plan(rank);
    if (was_gathered != rank->placement.is_gathered)
        throttle_start_afresh(&rank->throttle, !was_gathered);
    collective_wait(rank->transport);

    deliver_parcels(move);
    unpack_finish(rank);
    gvt_reopen(&rank->gvt, &at);
    budget_trim(rank);
    rank->figures.moved_lps += move->lps;
    collective_wait(rank->transport);
}

enum move_outcome move_lps(struct rank *rank, const GArray *cuts)
{
    pause_at_gvt(rank);
    struct move move = {rank, placement_recut(&rank->placement, cuts),
                        g_array_new(false, false, sizeof(struct parcel))};
    enum move_outcome outcome = !fits(&move) ? MOVE_PUT_OFF : can_be_followed(&move) ? MOVE_MADE : MOVE_IMPOSSIBLE;
    if (outcome == MOVE_MADE)
        carry_out(&move);
    placement_drop(&move.after);
    g_array_unref(move.parcels);
    return outcome;
}
