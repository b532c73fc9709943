/* One rank of a run: the object that all of the engine's state hangs off. */
#ifndef ENGINE_RANK_H
#define ENGINE_RANK_H

#include "engine/balance/state.h"
#include "engine/checkpoint/state.h"
#include "engine/entries.h"
#include "engine/mail.h"
#include "engine/meeting/state.h"
#include "engine/pace.h"
#include "engine/placement/placement.h"
#include "engine/profile.h"
#include "engine/queue.h"
#include "engine/throttle.h"
#include "engine/timesheet.h"

#include <setjmp.h>

enum phase { PHASE_START, PHASE_EVENTS, PHASE_FINISH };

/* What is not always to be done when an event is over. One test finds any. */
enum afterwards {
    AFTERWARDS_TRACE = 1 << 0,
    AFTERWARDS_ADJOURN = 1 << 1,
    AFTERWARDS_RECORD = 1 << 2,
    AFTERWARDS_COMPARE = 1 << 3
};

struct rollback {
    struct position to;
    uint32_t slot;
};

struct budget {
    size_t limit;
    size_t journal_bytes; /* beyond which the rank does not run ahead */
    size_t other_bytes;   /* resident when last measured, apart from what is counted as it changes */
    size_t first_bytes;   /* that were, before there was any LP */
    double measured;
    unsigned unmeasured_reviews;
    bool is_tight, is_exceeded;
};

/* For waiting until an event is safe, in place of saving a large LP. */
struct patience {
    double credit;     /* in seconds */
    int64_t safe_time; /* as of this batch, or earlier */
    double last_asked;
    uint64_t waits_after; /* one more than the events executed when it last waited */
};

struct rank {
    /* The running LP. Models are given the view, from which the engine finds the rank. */
    fw_lp view;
    struct lp *lp;
    struct lp_set *set;
    struct undo_log log; /* without a journal unless what it does may be undone */
    const struct event *event;
    void *note, *spare_note; /* for the model's reverse handler; the spare is for events that it will not get */
    enum phase phase;
    bool replaying;           /* so what it does has been done before */
    volatile bool is_overdue; /* it is to be abandoned at its next call */
    bool is_unsaved;          /* so only the end of the run can undo it, and its sends need no cancelling */
    uint8_t afterwards;
    struct check *check; /* NULL unless every event is run twice */

    bool has_waiting_lps;
    struct position abandoned_at; /* events from here on wait until they are safe */
    int64_t horizon;              /* events from this time on wait: it is the end, or a time not yet to be passed */
    int64_t watchful_from;        /* events from this time on need a second look before they run */
    int64_t end, latest_time;
    fw_time lookahead;
    uint64_t seed;
    struct placement placement;
    struct queue pending;
    struct payloads payloads;

    struct journal journal;
    uint32_t journal_events;
    struct stretches stretches;
    size_t sent_bytes; /* of large payloads, by the events in the journal */
    size_t history_bytes;
    struct snapshot *before_event; /* of the running LP, with AFTERWARDS_COMPARE */
    struct patience patience;
    uint32_t incarnation;
    VECTOR(struct rollback) rollbacks; /* that are still to be done */
    VECTOR(uint32_t) stale_slots;      /* of LPs to replay after those */
    struct table tombstones;
    size_t garbage; /* about how many pending events will never run */
    struct position last_committed;
    struct position waiting_at; /* the hold or failure that ended the last batch, if any */

    struct throttle throttle;
    struct budget budget;
    struct gvt gvt;
    unsigned idle_turns;
    bool voting;
    uint64_t voted_at;    /* in executed events */
    struct ballot ballot; /* the total of the last round */

    uint64_t executed;
    fw_figures figures;
    struct timesheet timesheet;
    struct groups groups;
    struct output output;
    struct results results;
    struct meetings meetings;
    struct pace pace;
    struct outside *outside; /* NULL unless the run takes input from there */
    struct checkpoints checkpoints;

    const fw_settings *settings;
    fw_setup *setup;
    struct transport *transport;
    double began, last_progress, last_round;
    char *failure; /* of the running callback */
    char *broken;  /* why this rank cannot go on */
    jmp_buf *escape;
    struct mail mail;
    struct balance balance;
    struct timeline timeline;
    struct table links; /* the events counted for a recorded graph, by receiver and sender */
};

static inline struct rank *rank_of(const fw_lp *lp)
{
    return (struct rank *)lp;
}

static inline double rank_seconds(const struct rank *rank)
{
    return rank->transport->seconds(rank->transport);
}

/* Makes `lp` the running LP, at the time of its last event. */
static inline void rank_enter(struct rank *rank, struct lp *lp)
{
    struct lp_set *set = set_of(&rank->placement, lp);
    rank->lp = lp;
    rank->set = set;
    rank->log.chain = &lp->core.newest;
    rank->view.state = lp->state + set->state_offset;
    rank->view.now.integer = lp->core.last.time;
    rank->view.id = lp->id;
    rank->view.index = lp->id - set->first;
    rank->view.parameters = set_parameters(set, rank->view.index);
}

/* A new entry for the running LP; NULL if what it does is final. */
static inline void *rank_log(struct rank *rank, uint32_t type, size_t size)
{
    rank->stretches.has_effects |= entry_has_effect(type);
    return rank->log.journal ? journal_append(&rank->journal, rank->log.chain, type, size) : NULL;
}

static inline struct heap rank_heap(struct rank *rank, enum heap_kind kind)
{
    return (struct heap){.space = &rank->set->spaces[kind],
                         .owner = rank->set->first_owner + rank->view.index,
                         .exists = &rank->lp->core.has_heap[kind],
                         .log = kind == HEAP_LOGGED ? rank->log : (struct undo_log){0}};
}

/* All the holds of one time bound GVT as one, since events may yet be put just before them. */
static inline struct position position_for_gvt(const struct position *at)
{
    return position_step(at) == STEP_LAST_DEPTH ? (struct position){at->time, tie_of(STEP_LAST_DEPTH, 0), 0} : *at;
}

/* All ranks call this with the same text. */
static inline void rank_warn(const struct rank *rank, const char *text)
{
    if (rank->settings->warn && rank->transport->rank == 0)
        rank->settings->warn(text, rank->settings->context);
}

/* Ends the run at the next GVT. Takes over `message`. */
static inline void rank_break(struct rank *rank, char *message)
{
    if (rank->broken)
        g_free(message);
    else
        rank->broken = message;
}

#endif
