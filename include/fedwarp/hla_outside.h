/* Federates outside the run, for a server such as that of <fedwarp/gateway.h>.
 *
 * An outside federate is a pinned federate in a spare seat, whose calls come from elsewhere. All seats are on rank 0,
 * and `lp->index` tells them apart. */
#ifndef FEDWARP_HLA_OUTSIDE_H
#define FEDWARP_HLA_OUTSIDE_H

#include <fedwarp/hla.h>

/* Rank 0 calls these. */
typedef struct hla_server {
    void *context;

    /* Between callbacks: does the input and output, and sleeps for at most that long if there is none. Returns how many
     * seats have calls to make, and which. The array must last until the next call. */
    size_t (*wait)(void *context, double seconds, const uint32_t **seats);
    /* A callback at the present, for each of those seats. It may come once more than it is needed. */
    void (*make_calls)(fw_lp *lp);
    /* Whether the cause for hla_keep_present remains. */
    bool (*keeps_present)(void *context);

    /* An awaited federate that has joined, and then makes no call for this long, is not waited for any more. */
    double settling_seconds;
} hla_server;

/* ---- Setting up ---- */

/* The run stays at time 0 until an outside federate has joined with this name and has settled: it has asked for an
 * advance, has resigned, or has fallen silent. The set-up fails if the run has no server. `federation` may be NULL. */
FW_API void hla_await_outside_federate(hla_federation *federation, const char *name);

/* The federation that the model has set up. If it has none, the set-up fails and this is NULL. */
FW_API hla_federation *hla_find_federation(fw_setup *setup);

/* For a run of one rank, with no end and no other federates: it starts without a federation, and lasts until it is
 * interrupted. */
FW_API hla_federation *hla_create_vacancy(fw_setup *setup);

/* Call once, after all other federates have been added. `type` needs the callbacks that begin a save and a restore; its
 * `pinned` and `time_type` are ignored. */
FW_API void hla_add_seats(hla_federation *federation, const hla_federate_type *type, int64_t count,
                          const void *parameters, const hla_server *server);

/* ---- In a seat's callbacks ---- */

/* Like hla_join_federation_execution_with_modules. With a NULL `name` the federate is named after its seat. */
FW_API hla_status hla_join_federation_execution_with_name(fw_lp *lp, const char *name, const char *type,
                                                          const char *federation, const fom_source *modules,
                                                          size_t count, hla_federate *handle);

/* Like hla_create_federation_execution_with_mim, but `mim` may be NULL. Only a vacancy can take either type of time. */
FW_API hla_status hla_create_federation_execution_with_time(fw_lp *lp, const char *federation,
                                                            const fom_source *modules, size_t count,
                                                            const fom_source *mim, fw_time_type time_type);

FW_API bool hla_is_joined(const fw_lp *lp);

/* Returns false if the federate is not in a seat. */
FW_API bool hla_find_seat(const fw_lp *lp, hla_federate federate, uint32_t *seat);

/* Nothing of a later time commits until the server's `keeps_present` returns false. */
FW_API void hla_keep_present(fw_lp *lp);

#endif
