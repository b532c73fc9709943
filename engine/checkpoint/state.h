/* What a rank keeps for checkpoints and saves. */
#ifndef ENGINE_CHECKPOINT_STATE_H
#define ENGINE_CHECKPOINT_STATE_H

#include "gvt/position.h"

#include <glib.h>
#include <signal.h>

struct checkpoints {
    int64_t at;         /* the time to save at; INT64_MAX if there is none, or it has been done */
    double due_seconds; /* 0 unless it saves at intervals */
    sig_atomic_t requests_met;
    struct position last; /* where the last one was tried, or the run resumed */
    uint64_t setup_seed;
    bool depends_on_end; /* a layer has asked for the end time */

    char *message;  /* of the last call about a save */
    GVariant *note; /* of the save that it found */
};

#endif
