/* The seats of outside federates: see <fedwarp/hla_outside.h>. */
#ifndef HLA_OUTSIDE_OUTSIDE_H
#define HLA_OUTSIDE_OUTSIDE_H

#include "hla/lifecycle/everywhere.h"

#include <fedwarp/hla_outside.h>

/* ---- For the rest of the RTI ---- */

bool outside_is_seat(const hla_federation *federation, hla_federate federate);

/* The name that the seat's federate joined with, and the reverse. NULL or 0 if there is none. */
const char *outside_name(const hla_federation *federation, fw_id id);
hla_federate outside_handle(const hla_federation *federation, const char *name);

actor outside_act_name;

/* ---- Within this folder ---- */

struct seat {
    char *name; /* on every rank; the rest is as of its last event, and only on rank 0 */
    bool is_joined;
    int64_t time;        /* that it has asked for or is at; INT64_MAX if it takes no part in time management */
    int64_t called_when; /* by the monotonic clock, if it is awaited; otherwise 0 */
};

struct outside_federates {
    hla_federation *federation;
    const struct federate_set *set; /* NULL until the seats are added */
    hla_server server;
    void (*event)(fw_lp *lp, const fw_event *event); /* of a plain federate */
    bool is_vacancy;

    struct seat *seats;
    uint32_t joined_count;
    GHashTable *handles; /* by name */
    GHashTable *awaited; /* names */
};

/* Call after a seat has been told of a save or a restore. The first notes who sits there, and the second fails unless
 * the same federate does. */
void outside_match_save(fw_lp *lp);

/* Makes them if need be. */
struct outside_federates *outside_of(hla_federation *federation);

#endif
