#include "engine/pause.h"

#include "engine/cancel.h"
#include "engine/commit.h"
#include "engine/round.h"
#include "engine/undo.h"

void pause_at_gvt(struct rank *rank)
{
    undo_all(rank, false);
    round_settle(rank);
    commit_all(rank);
    cancel_purge(rank);
}
