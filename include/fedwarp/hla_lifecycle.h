/* Connecting, creating, joining, resigning and destroying. Part of <fedwarp/hla.h>.
 *
 * A run holds one federation at a time, and starts with that of its set-up. A NULL `federation` is the run's latest.
 * Modules are copied. */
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

#endif
