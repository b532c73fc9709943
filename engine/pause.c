#include "engine/pause.h"

#include "engine/cancel.h"
#include "engine/collective.h"
#include "engine/commit.h"
#include "engine/round.h"
#include "engine/undo.h"

/* An LP gets one delivery for each of its boxes that a multicast reaches, and its items cannot say how many it has had.
 */
static bool is_between_deliveries(struct rank *rank)
{
    const struct event *event = queue_peek(&rank->pending);
    return event->flags & EVENT_MULTICAST &&
           position_equal(&event->at, &lp_at(&rank->placement, event->receiver)->core.last);
}

bool pause_at_gvt(struct rank *rank)
{
    undo_all(rank, false);
    round_settle(rank);
    commit_all(rank);
    cancel_purge(rank);
    return !collective_max(rank->transport, is_between_deliveries(rank));
}
