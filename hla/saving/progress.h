/* What every rank knows of saves and restores. */
#ifndef HLA_SAVING_PROGRESS_H
#define HLA_SAVING_PROGRESS_H

#include <fedwarp/hla.h>
#include <glib.h>

enum operation { OPERATION_NONE, OPERATION_SAVE, OPERATION_RESTORE };

/* A place in the schedule: appointments go by time, and then by index. */
struct cursor {
    fw_time time;
    uint64_t index;
};

/* The labels come last, since the rest is packed as it is. Each is NULL for none, and lasts for the run. */
struct progress {
    uint64_t number; /* changes with each attempt, so that notices of an earlier one can be told apart */
    uint8_t operation;
    bool has_begun; /* or else it has only been requested */
    bool is_timed;
    bool next_is_timed, last_is_timed;
    bool is_postponed; /* saves without a time wait for constrained federates to advance */
    bool has_restored_as_scheduled;
    hla_federate awaited;   /* the first federate that a save was postponed for */
    hla_federate requester; /* 0 for the RTI itself */
    fw_time time, next_time, last_time;
    struct cursor scheduled; /* the appointments before this have been kept */

    const char *label;      /* of the operation */
    const char *next_label; /* of the save that waits for its time, or has been postponed */
    const char *last_label; /* of the last save that succeeded */
};

/* On every rank. */
void progress_set(fw_lp *lp, const struct progress *progress);

/* As a floating "ay", and back. */
GVariant *progress_pack(const struct progress *progress);
struct progress progress_unpack(hla_federation *federation, GVariant *packed);

#endif
