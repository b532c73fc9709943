/* Connecting, creating, joining, resigning and destroying. Part of <fedwarp/hla.h>.
 *
 * A run holds one federation at a time, and starts with that of its set-up. A NULL `federation` is the name of the
 * run's latest. Texts and modules are copied. */
#ifndef FEDWARP_HLA_LIFECYCLE_H
#define FEDWARP_HLA_LIFECYCLE_H

#include <fedwarp/hla_status.h>
#include <fedwarp/hla_types.h>

/* What the reports list. The texts last until the callback returns. */
typedef struct hla_federation_execution {
    const char *name;
    const char *logical_time_implementation; /* HLAfloat64Time or HLAinteger64Time */
} hla_federation_execution;

typedef struct hla_federation_execution_member {
    const char *name, *type;
} hla_federation_execution_member;

/* A federate is connected from the start, and may still connect once. */
FW_API hla_status hla_connect(fw_lp *lp);
FW_API hla_status hla_disconnect(fw_lp *lp);

/* Time begins again at 0, in this very callback. No modules, or those of the set-up, give the set-up's FOM, and so the
 * handles that `prepare` got. */
FW_API hla_status hla_create_federation_execution(fw_lp *lp, const char *federation, const fom_source *modules,
                                                  size_t count);
FW_API hla_status hla_create_federation_execution_with_mim(fw_lp *lp, const char *federation, const fom_source *modules,
                                                           size_t count, fom_source mim);
FW_API hla_status hla_destroy_federation_execution(fw_lp *lp, const char *federation);

/* These need no membership. The answers come as callbacks. */
FW_API hla_status hla_list_federation_executions(fw_lp *lp);
FW_API hla_status hla_list_federation_execution_members(fw_lp *lp, const char *federation);

/* The federate's name and handle were fixed at set-up. `handle` may be NULL. A NULL `type` is the name of its
 * hla_federate_type. The modules are added to the FOM, in which no handle changes. */
FW_API hla_status hla_join_federation_execution(fw_lp *lp, const char *federation, hla_federate *handle);
FW_API hla_status hla_join_federation_execution_with_modules(fw_lp *lp, const char *type, const char *federation,
                                                             const fom_source *modules, size_t count,
                                                             hla_federate *handle);
FW_API hla_status hla_resign_federation_execution(fw_lp *lp, hla_resign_action action);

/* For when the RTI resigns the federate. It then cancels and divests whatever the directive leaves. */
FW_API hla_status hla_get_automatic_resign_directive(fw_lp *lp, hla_resign_action *action);
FW_API hla_status hla_set_automatic_resign_directive(fw_lp *lp, hla_resign_action action);

/* ---- Not in the standard ---- */

/* For a federate that is not joined, and so has no clock: its `start` callback runs again when the present reaches
 * `time`, which must be still to come. Joining, or calling this again, cancels that. */
FW_API hla_status hla_start_later(fw_lp *lp, fw_time time);

/* After this callback the RTI resigns `federate`, which may be the caller, by its automatic directive. With the first
 * it gets federate_resigned, if it was joined. With the second it gets connection_lost, if it was connected. */
FW_API hla_status hla_force_resignation(fw_lp *lp, hla_federate federate, const char *reason);
FW_API hla_status hla_force_disconnection(fw_lp *lp, hla_federate federate, const char *fault);

#endif
