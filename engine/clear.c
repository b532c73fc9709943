#include "engine/clear.h"

#include "engine/history.h"

static bool release_event(const struct event *event, void *payloads)
{
    event_release(payloads, event);
    return true;
}

void clear_groups(struct rank *rank)
{
    groups_destroy(rank);
    rank->groups = (struct groups){.uncounted_interest = POSITION_NEVER};
}

void clear_traffic(struct rank *rank)
{
    history_free_all(rank);
    if (rank->payloads.bytes)
        queue_sweep(&rank->pending, release_event, &rank->payloads);
    queue_destroy(&rank->pending);
    queue_init(&rank->pending);
    clear_groups(rank);
    for (struct lp *lp = NULL; rank->tombstones.count && (lp = lp_after(&rank->placement, lp));)
        lp->tombstones = 0;
    table_clear(&rank->tombstones, NULL);
    rank->garbage = 0;
}

void clear_all(struct rank *rank)
{
    clear_traffic(rank);
    for (struct lp *lp = NULL; (lp = lp_after(&rank->placement, lp));) {
        const struct lp_set *set = set_of(&rank->placement, lp);
        lp->core = (struct lp_core){.set = lp->core.set};
        memset(lp->state, 0, set->saved_bytes - sizeof lp->core);
    }
    output_discard(rank);
    results_destroy(&rank->results);
    results_init(&rank->results);
}
