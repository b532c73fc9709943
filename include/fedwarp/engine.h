/* All that a model needs: logical processes (LPs), events, random numbers, output and results.
 *
 * A model keeps what changes in `lp->state` and in memory from fw_malloc. The engine saves both, and puts them back
 * when an event turns out to have run too early. Output, results and failures take effect when their event commits. */
#ifndef FEDWARP_ENGINE_H
#define FEDWARP_ENGINE_H

#include <fedwarp/input.h>
#include <fedwarp/lp.h>
#include <fedwarp/options.h>
#include <fedwarp/random.h>
#include <fedwarp/results.h>

/* ---- Types of LP ---- */

typedef struct fw_event {
    const void *data; /* aligned to 8 bytes; lasts until the callback returns */
    size_t size;
    void *note;      /* see fw_lp_type.reverse */
    uint64_t number; /* how many events the sender had sent before */
    fw_id sender;
    uint16_t kind;
} fw_event;

/* Any callback may be NULL. */
typedef struct fw_lp_type {
    const char *name;
    size_t state_size;
    void (*start)(fw_lp *lp); /* at time 0, before any event */
    void (*event)(fw_lp *lp, const fw_event *event);
    void (*finish)(fw_lp *lp); /* at the end; may print and report, but not send */

    /* A pinned LP is never rolled back: its events wait until they are safe. It may use files, sockets and globals. */
    bool pinned;

    /* Two ways to spare the engine the copying of a large state. Neither is needed, and a type uses at most one.
     *
     * With `logs_writes`, events call fw_will_write before changing the state or memory from an earlier event.
     * `reverse` undoes an event's changes to both, with the `note_size` bytes that the event left in its `note`. The
     * engine undoes everything else: sends, random numbers, and any event that allocates or frees. */
    bool logs_writes;
    void (*reverse)(fw_lp *lp, const fw_event *event);
    size_t note_size;
} fw_lp_type;

/* ---- Events ----
 *
 * Events run in the order (time, stage, depth, sender, number). An event for the present is one deeper than its cause.
 * `data` is copied. A time in the past or an LP that does not exist fails the run. */

#define FW_MAX_PAYLOAD ((size_t)1 << 30)

FW_API void fw_send(fw_lp *lp, fw_id to, fw_time at, uint16_t kind, const void *data, size_t size);

/* Sends in the late stage: after all ordinary events of that time, however deep. */
FW_API void fw_send_late(fw_lp *lp, fw_id to, fw_time at, uint16_t kind, const void *data, size_t size);

/* An event to oneself that can be cancelled. All zero is no timer. */
typedef struct fw_timer {
    fw_time at;
    uint64_t place[2];
} fw_timer;

FW_API fw_timer fw_timer_set(fw_lp *lp, fw_time at, uint16_t kind, const void *data, size_t size);

/* Clears `*timer`. Does nothing else if the timer has fired or was cancelled. */
FW_API void fw_timer_cancel(fw_lp *lp, fw_timer *timer);

/* A group is any number below 2^63. A multicast reaches the LPs that are members when it is due, the sender too. */
typedef uint64_t fw_group;

FW_API void fw_group_join(fw_lp *lp, fw_group group);
FW_API void fw_group_leave(fw_lp *lp, fw_group group);
FW_API void fw_multicast(fw_lp *lp, fw_group group, fw_time at, uint16_t kind, const void *data, size_t size);

/* ---- Memory that rolls back ----
 *
 * It belongs to one LP, starts as zeros, and is released when the run ends. These calls do not return NULL. In a
 * plug-in's callbacks, malloc, free and C++'s new and delete come here too, unless the LP is pinned. */

FW_API void *fw_malloc(fw_lp *lp, size_t size);
FW_API void *fw_realloc(fw_lp *lp, void *block, size_t size);
FW_API void fw_free(fw_lp *lp, void *block);

/* See fw_lp_type.logs_writes. For any other type it does nothing. */
FW_API void fw_will_write(fw_lp *lp, void *address, size_t size);

/* ---- Output and failure ---- */

/* Adds to the run's output, in the order of events. */
FW_API void fw_print(fw_lp *lp, const char *format, ...) FW_PRINTF(2, 3);

/* Adds bytes to a file from fw_setup_output, likewise. FW_OUTPUT is the run's output. */
typedef uint32_t fw_output;
enum { FW_OUTPUT };
FW_API void fw_write(fw_lp *lp, fw_output to, const void *bytes, size_t size);

/* Abandons the callback. If its event commits, the run ends there with this message, the LP and the time. */
FW_API void fw_fail(fw_lp *lp, const char *format, ...) FW_PRINTF(2, 3) __attribute__((noreturn, cold));

/* ---- Setting a model up ----
 *
 * `setup` runs on every rank, and must make the same calls on each. After a failure the other calls do nothing. */

typedef struct fw_setup fw_setup;

/* Adds `count` LPs with consecutive ids, and returns the first. `*type` and `name` are copied; `parameters` must last
 * for the run. */
FW_API fw_id fw_add_lps(fw_setup *setup, const fw_lp_type *type, const char *name, int64_t count,
                        const void *parameters);

/* The same, with parameters for each LP: `rows` is an array of `count` structs of `row_size` bytes. */
FW_API fw_id fw_add_lps_from_rows(fw_setup *setup, const fw_lp_type *type, const char *name, int64_t count,
                                  const void *rows, size_t row_size);

/* The LPs that were added under one name. The one with index i has the id `first + i`. */
typedef struct fw_set {
    fw_id first;
    uint32_t count;
} fw_set;

/* In a callback. Fails the run if no LPs have that name. */
FW_API fw_set fw_find_set(fw_lp *lp, const char *name);

/* The same in the set-up, which it fails. */
FW_API fw_set fw_setup_find_set(fw_setup *setup, const char *name);

/* A hint gives each LP of a set a place from 0 to 1, by its index and its parameters alone. The ranks get equal
 * stretches of those places, so LPs that send to one another, of whichever set, should be near. It is called for each
 * LP on every rank, and for sends. A place outside that range counts as the nearest inside. */
typedef double fw_hint(uint32_t index, const void *parameters);
FW_API void fw_setup_hint(fw_setup *setup, const char *name, fw_hint *hint);

/* Declares, for placing by a graph, that one LP sends so many events to another or to itself, in any unit. Where
 * fw_setup_wants_links is false nothing is kept, so the calls may be left out. */
FW_API void fw_setup_link(fw_setup *setup, fw_id from, fw_id to, double weight);
FW_API bool fw_setup_wants_links(const fw_setup *setup);

/* Promises that an event for another LP is always at least this far in the future. The conservative mode and pinned LPs
 * run faster for it, and a send that breaks the promise fails the run in every mode. */
FW_API void fw_setup_set_lookahead(fw_setup *setup, fw_time lookahead);

/* Zeroed memory that lasts for the run, for parameters and other data that a rank's LPs share. It is read-only once
 * the set-up is over. */
FW_API void *fw_setup_allocate(fw_setup *setup, size_t size);

/* Calls `release(object)` when the run is over. */
FW_API void fw_setup_keep(fw_setup *setup, void *object, void (*release)(void *));

/* The contents of a file, followed by a zero byte, which last for the run. One rank reads it for all. On failure
 * returns NULL, and the set-up has failed with a message that calls the file `what`. */
FW_API const char *fw_setup_read_file(fw_setup *setup, const char *what, const char *path, size_t *size);

/* A further output, for fw_write. The file is created or emptied when the run starts. One path is one output. */
FW_API fw_output fw_setup_output(fw_setup *setup, const char *path);

FW_API uint64_t fw_setup_seed(const fw_setup *setup);
FW_API void fw_setup_fail(fw_setup *setup, const char *format, ...) FW_PRINTF(2, 3);
FW_API bool fw_setup_has_failed(const fw_setup *setup);

/* ---- Models ---- */

#define FW_ABI_VERSION 1

typedef struct fw_model {
    uint32_t abi_version;
    const char *name;
    const char *help; /* its first line is the summary */
    const fw_option *options;
    size_t options_size; /* of the struct that `options` describes */
    void (*setup)(fw_setup *setup, const void *options);
    const char *end; /* the default end time; NULL runs until no event is left */
    fw_time_type time_type;
    const char *warm_up; /* the default time before which results are left out; NULL is 0 */
} fw_model;

/* Makes a shared object a plug-in: FW_MODEL(.name = "ring", .setup = setup); */
#define FW_MODEL(...)                    \
    FW_API const fw_model fw_this_model; \
    const fw_model fw_this_model = {.abi_version = FW_ABI_VERSION, __VA_ARGS__}

#endif
