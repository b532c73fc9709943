#include "engine/balance/balance.h"
#include "tests/support/network.h"

static struct letter *next_letter(const struct letter *letter)
{
    return (struct letter *)((char *)letter + letter_bytes(letter->size));
}

/* A rank that is being caught up is also sent multicasts from before it listened. */
static bool has_audience(const struct rank *rank, const struct multicast *multicast)
{
    const struct row *row = table_find(&rank->groups.by_id, (struct key){multicast->group, 1});
    const struct group *group = row && !multicast->level ? row->pointer : NULL;
    for (uint32_t i = 0; group && i < group->members.count; i++)
        if (position_before(&rank->groups.members.items[group->members.items[i]].joined, &multicast->due))
            return true;
    return false;
}

/* Events, anti-messages and multicasts all start with their positions. */
static void lower_by_letters(struct position *least, const struct network *network, const char *start, const char *end)
{
    for (const struct letter *letter = (const struct letter *)start; (const char *)letter < end;
         letter = next_letter(letter)) {
        const struct rank *receiver = network->nodes[letter->to].rank;
        if (receiver &&
            (letter->type == LETTER_EVENT || letter->type == LETTER_ANTI ||
             (letter->type == LETTER_MULTICAST && has_audience(receiver, (const struct multicast *)letter->body))))
            position_lower(least, (const struct position *)letter->body);
    }
}

bool gvt_is_early(struct network *network, const struct position *gvt)
{
    struct position least = POSITION_NEVER;
    for (struct node *node = network->nodes; node < network->nodes + network->trial.ranks; node++) {
        if (!node->rank)
            continue;
        position_lower(&least, &queue_peek(&node->rank->pending)->at);
        for (const struct outbox *outbox = node->rank->mail.oldest; outbox; outbox = outbox->next)
            lower_by_letters(&least, network, outbox->batch, outbox->end);
        for (GSequenceIter *at = g_sequence_get_begin_iter(node->parcels); !g_sequence_iter_is_end(at);
             at = g_sequence_iter_next(at)) {
            const struct parcel *parcel = g_sequence_get(at);
            lower_by_letters(&least, network, parcel->bytes, parcel->bytes + parcel->size);
        }
    }
    return position_before(&least, gvt);
}

/* An anti-message for an incarnation that never was cancels nothing. */
void plant_in_parcel(struct network *network, struct parcel *parcel)
{
    for (struct letter *letter = (struct letter *)parcel->bytes;
         network->trial.fault == FAULT_LOST_ANTI_MESSAGE && (char *)letter < parcel->bytes + parcel->size;
         letter = next_letter(letter)) {
        if (letter->type == LETTER_ANTI) {
            ((struct sent_event *)letter->body)->incarnation = UINT32_MAX;
            network->trial.fault = FAULT_NONE;
        }
    }
}

void plant_in_total(struct network *network, struct ballot *total)
{
    for (uint32_t age = 0; network->trial.fault == FAULT_EARLY_GVT && age < GVT_AGES; age++)
        total->gvt.by_age[age].earliest = POSITION_NEVER;
}

/* A rank has at most one block of a line. */
static GArray *choose_at_random(struct rank *rank, struct period *period)
{
    balance_fetch_probes(rank, period);
    const struct placement *placement = &rank->placement;
    GRand *random = ((struct node *)rank->transport)->network->random;
    uint32_t active = (uint32_t)g_rand_int_range(random, 1, (int)placement->ranks + 1);
    GArray *cuts = g_array_new(false, false, sizeof(struct cut));
    for (const struct line *line = placement->lines; line < placement->lines + placement->line_count; line++) {
        uint32_t first_rank = g_rand_int(random) % active;
        for (uint64_t seat = line->first, i = 0; seat < line_end(line) && (i < active || line->is_fixed); i++) {
            uint64_t to = line->is_fixed ? (uint64_t)line_rank(line, seat) : (first_rank + i) % active;
            g_array_append_vals(cuts, &(struct cut){seat, to}, 1);
            seat = line->is_fixed ? line_block_end(line, seat)
                                  : seat + 1 + g_rand_int(random) % (2 * line->count / active + 1);
        }
    }
    return cuts;
}

void plant_review(struct network *network, struct ballot *total, int voter)
{
    struct rank *first = network->nodes[0].rank;
    if (!network->trial.shuffles || voter != 0 || !first)
        return;
    first->balance.choose = choose_at_random;
    if (g_rand_int_range(network->random, 0, 8 << MIN(first->figures.moves / 4, 20)) == 0)
        total->alarms |= ALARM_REVIEW;
}

/* Makes the first word that an LP would be restored to equal to its present one. */
void plant_in_rank(struct node *node)
{
    struct rank *rank = node->rank;
    if (node->network->trial.fault != FAULT_MISSED_RESTORE)
        return;
    for (struct lp *lp = NULL; (lp = lp_after(&rank->placement, lp));) {
        if (position_before(&lp->core.last, &rank->gvt.value) || !lp->core.newest)
            continue;
        struct event_entry *last = event_entry_of(lp->core.newest);
        if (!(last->event.flags & EVENT_JOURNAL_FLAGS))
            memcpy(last->saved + sizeof lp->core, lp->state, sizeof(uint64_t));
    }
}
