/* Saving and restoring a federation. Part of <fedwarp/hla.h>. */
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

#endif
