/* Saving and restoring a federation. Part of <fedwarp/hla.h>.
 *
 * Both begin once the present holds nothing more, and take no time. The RTI answers for an event-driven federate that
 * lacks initiate_federate_save or initiate_federate_restore, and always keeps its state. A main-loop or pinned federate
 * needs both callbacks, and keeps its own.
 *
 * A label is any text. In the callbacks for a failure, hla_error_message gives the cause. */
#ifndef FEDWARP_HLA_SAVING_H
#define FEDWARP_HLA_SAVING_H

#include <fedwarp/hla_status.h>
#include <fedwarp/hla_types.h>

typedef enum hla_save_failure {
    HLA_RTI_UNABLE_TO_SAVE,
    HLA_FEDERATE_REPORTED_FAILURE_DURING_SAVE,
    HLA_FEDERATE_RESIGNED_DURING_SAVE,
    HLA_RTI_DETECTED_FAILURE_DURING_SAVE,
    HLA_SAVE_TIME_CANNOT_BE_HONORED,
    HLA_SAVE_ABORTED,
} hla_save_failure;

typedef enum hla_restore_failure {
    HLA_RTI_UNABLE_TO_RESTORE,
    HLA_FEDERATE_REPORTED_FAILURE_DURING_RESTORE,
    HLA_FEDERATE_RESIGNED_DURING_RESTORE,
    HLA_RTI_DETECTED_FAILURE_DURING_RESTORE,
    HLA_RESTORE_ABORTED,
} hla_restore_failure;

typedef enum hla_save_status {
    HLA_NO_SAVE_IN_PROGRESS,
    HLA_FEDERATE_INSTRUCTED_TO_SAVE,
    HLA_FEDERATE_SAVING,
    HLA_FEDERATE_WAITING_FOR_FEDERATION_TO_SAVE,
} hla_save_status;

typedef enum hla_restore_status {
    HLA_NO_RESTORE_IN_PROGRESS,
    HLA_FEDERATE_RESTORE_REQUEST_PENDING,
    HLA_FEDERATE_WAITING_FOR_RESTORE_TO_BEGIN,
    HLA_FEDERATE_PREPARED_TO_RESTORE,
    HLA_FEDERATE_RESTORING,
    HLA_FEDERATE_WAITING_FOR_FEDERATION_TO_RESTORE,
} hla_restore_status;

typedef struct hla_federate_save_status {
    hla_federate federate;
    hla_save_status status;
} hla_federate_save_status;

typedef struct hla_federate_restore_status {
    hla_federate pre_restore, post_restore;
    hla_restore_status status;
} hla_federate_restore_status;

/* `time` is NULL for as soon as can be. The request replaces one that is still waiting for its time. */
FW_API hla_status hla_request_federation_save(fw_lp *lp, const char *label, const fw_time *time);
FW_API hla_status hla_federate_save_begun(fw_lp *lp);
FW_API hla_status hla_federate_save_complete(fw_lp *lp);
FW_API hla_status hla_federate_save_not_complete(fw_lp *lp);
FW_API hla_status hla_abort_federation_save(fw_lp *lp);
FW_API hla_status hla_query_federation_save_status(fw_lp *lp);

/* The RTI changes nothing until all have completed, so a restore that fails leaves the federation as it was. */
FW_API hla_status hla_request_federation_restore(fw_lp *lp, const char *label);
FW_API hla_status hla_federate_restore_complete(fw_lp *lp);
FW_API hla_status hla_federate_restore_not_complete(fw_lp *lp);
FW_API hla_status hla_abort_federation_restore(fw_lp *lp);
FW_API hla_status hla_query_federation_restore_status(fw_lp *lp);

/* ---- Not in the standard ---- */

#define HLA_MAX_SAVED_STATE ((size_t)1 << 29) /* of all federates together */

/* From initiate_federate_save until the federate completes: copies the bytes into the save, in place of any before. */
FW_API hla_status hla_put_saved_state(fw_lp *lp, const void *data, size_t size);

/* From initiate_federate_restore until the callback that ends the restore has returned, which is how long the bytes
 * last. They are aligned to 16 bytes. */
FW_API hla_status hla_get_saved_state(fw_lp *lp, hla_bytes *state);

/* For the set-up. The RTI requests the save itself at the end of the time `at`, and then after each `every` unless that
 * is 0. It restores once, and fails the run if it cannot. `federation` may be NULL. */
struct hla_federation;
FW_API void hla_schedule_federation_save(struct hla_federation *federation, const char *label, fw_time at,
                                         fw_time every);
FW_API void hla_schedule_federation_restore(struct hla_federation *federation, const char *label, fw_time at);

#endif
