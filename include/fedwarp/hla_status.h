/* The standard's exceptions, as statuses. */
#ifndef FEDWARP_HLA_STATUS_H
#define FEDWARP_HLA_STATUS_H

#include <fedwarp/engine.h>

/* New ones go at the end, so that the numbers last. */
#define HLA_EXCEPTIONS(X)                                                                                            \
    X(HLA_ASYNCHRONOUS_DELIVERY_ALREADY_DISABLED, AsynchronousDeliveryAlreadyDisabled)                               \
    X(HLA_ASYNCHRONOUS_DELIVERY_ALREADY_ENABLED, AsynchronousDeliveryAlreadyEnabled)                                 \
    X(HLA_ATTRIBUTE_NOT_DEFINED, AttributeNotDefined)                                                                \
    X(HLA_ATTRIBUTE_NOT_OWNED, AttributeNotOwned)                                                                    \
    X(HLA_DELETE_PRIVILEGE_NOT_HELD, DeletePrivilegeNotHeld)                                                         \
    X(HLA_FEDERATE_ALREADY_EXECUTION_MEMBER, FederateAlreadyExecutionMember)                                         \
    X(HLA_FEDERATE_NOT_EXECUTION_MEMBER, FederateNotExecutionMember)                                                 \
    X(HLA_FEDERATE_OWNS_ATTRIBUTES, FederateOwnsAttributes)                                                          \
    X(HLA_FEDERATION_EXECUTION_DOES_NOT_EXIST, FederationExecutionDoesNotExist)                                      \
    X(HLA_IN_TIME_ADVANCING_STATE, InTimeAdvancingState)                                                             \
    X(HLA_INTERACTION_CLASS_NOT_DEFINED, InteractionClassNotDefined)                                                 \
    X(HLA_INTERACTION_CLASS_NOT_PUBLISHED, InteractionClassNotPublished)                                             \
    X(HLA_INTERACTION_PARAMETER_NOT_DEFINED, InteractionParameterNotDefined)                                         \
    X(HLA_INVALID_ATTRIBUTE_HANDLE, InvalidAttributeHandle)                                                          \
    X(HLA_INVALID_FEDERATE_HANDLE, InvalidFederateHandle)                                                            \
    X(HLA_INVALID_INTERACTION_CLASS_HANDLE, InvalidInteractionClassHandle)                                           \
    X(HLA_INVALID_LOGICAL_TIME, InvalidLogicalTime)                                                                  \
    X(HLA_INVALID_LOOKAHEAD, InvalidLookahead)                                                                       \
    X(HLA_INVALID_MESSAGE_RETRACTION_HANDLE, InvalidMessageRetractionHandle)                                         \
    X(HLA_INVALID_OBJECT_CLASS_HANDLE, InvalidObjectClassHandle)                                                     \
    X(HLA_INVALID_ORDER_TYPE, InvalidOrderType)                                                                      \
    X(HLA_INVALID_PARAMETER_HANDLE, InvalidParameterHandle)                                                          \
    X(HLA_INVALID_RESIGN_ACTION, InvalidResignAction)                                                                \
    X(HLA_LOGICAL_TIME_ALREADY_PASSED, LogicalTimeAlreadyPassed)                                                     \
    X(HLA_MESSAGE_CAN_NO_LONGER_BE_RETRACTED, MessageCanNoLongerBeRetracted)                                         \
    X(HLA_NAME_NOT_FOUND, NameNotFound)                                                                              \
    X(HLA_OBJECT_CLASS_NOT_DEFINED, ObjectClassNotDefined)                                                           \
    X(HLA_OBJECT_CLASS_NOT_PUBLISHED, ObjectClassNotPublished)                                                       \
    X(HLA_OBJECT_INSTANCE_NOT_KNOWN, ObjectInstanceNotKnown)                                                         \
    X(HLA_REQUEST_FOR_TIME_CONSTRAINED_PENDING, RequestForTimeConstrainedPending)                                    \
    X(HLA_REQUEST_FOR_TIME_REGULATION_PENDING, RequestForTimeRegulationPending)                                      \
    X(HLA_RTI_INTERNAL_ERROR, RTIinternalError)                                                                      \
    X(HLA_TIME_CONSTRAINED_ALREADY_ENABLED, TimeConstrainedAlreadyEnabled)                                           \
    X(HLA_TIME_CONSTRAINED_IS_NOT_ENABLED, TimeConstrainedIsNotEnabled)                                              \
    X(HLA_TIME_REGULATION_ALREADY_ENABLED, TimeRegulationAlreadyEnabled)                                             \
    X(HLA_TIME_REGULATION_IS_NOT_ENABLED, TimeRegulationIsNotEnabled)                                                \
    X(HLA_NOT_ALLOWED_BY_SOM, NotAllowedBySOM) /* fedwarp's own */                                                   \
    X(HLA_ATTRIBUTE_ACQUISITION_WAS_NOT_REQUESTED, AttributeAcquisitionWasNotRequested)                              \
    X(HLA_ATTRIBUTE_ALREADY_BEING_ACQUIRED, AttributeAlreadyBeingAcquired)                                           \
    X(HLA_ATTRIBUTE_ALREADY_BEING_DIVESTED, AttributeAlreadyBeingDivested)                                           \
    X(HLA_ATTRIBUTE_ALREADY_OWNED, AttributeAlreadyOwned)                                                            \
    X(HLA_ATTRIBUTE_DIVESTITURE_WAS_NOT_REQUESTED, AttributeDivestitureWasNotRequested)                              \
    X(HLA_ATTRIBUTE_NOT_PUBLISHED, AttributeNotPublished)                                                            \
    X(HLA_NO_ACQUISITION_PENDING, NoAcquisitionPending)                                                              \
    X(HLA_OWNERSHIP_ACQUISITION_PENDING, OwnershipAcquisitionPending)                                                \
    X(HLA_CALL_NOT_ALLOWED_FROM_WITHIN_CALLBACK, CallNotAllowedFromWithinCallback)                                   \
    X(HLA_END_OF_RUN, EndOfRun) /* fedwarp's own */                                                                  \
    X(HLA_SYNCHRONIZATION_POINT_LABEL_NOT_ANNOUNCED, SynchronizationPointLabelNotAnnounced)                          \
    X(HLA_ILLEGAL_NAME, IllegalName)                                                                                 \
    X(HLA_NAME_SET_WAS_EMPTY, NameSetWasEmpty)                                                                       \
    X(HLA_OBJECT_INSTANCE_NAME_IN_USE, ObjectInstanceNameInUse)                                                      \
    X(HLA_OBJECT_INSTANCE_NAME_NOT_RESERVED, ObjectInstanceNameNotReserved)                                          \
    X(HLA_ALREADY_CONNECTED, AlreadyConnected)                                                                       \
    X(HLA_ATTRIBUTE_ALREADY_BEING_CHANGED, AttributeAlreadyBeingChanged)                                             \
    X(HLA_ATTRIBUTE_RELEVANCE_ADVISORY_SWITCH_IS_OFF, AttributeRelevanceAdvisorySwitchIsOff)                         \
    X(HLA_ATTRIBUTE_RELEVANCE_ADVISORY_SWITCH_IS_ON, AttributeRelevanceAdvisorySwitchIsOn)                           \
    X(HLA_ATTRIBUTE_SCOPE_ADVISORY_SWITCH_IS_OFF, AttributeScopeAdvisorySwitchIsOff)                                 \
    X(HLA_ATTRIBUTE_SCOPE_ADVISORY_SWITCH_IS_ON, AttributeScopeAdvisorySwitchIsOn)                                   \
    X(HLA_CONNECTION_FAILED, ConnectionFailed)                                                                       \
    X(HLA_COULD_NOT_CREATE_LOGICAL_TIME_FACTORY, CouldNotCreateLogicalTimeFactory)                                   \
    X(HLA_COULD_NOT_OPEN_FDD, CouldNotOpenFDD)                                                                       \
    X(HLA_COULD_NOT_OPEN_MIM, CouldNotOpenMIM)                                                                       \
    X(HLA_DESIGNATOR_IS_HLA_STANDARD_MIM, DesignatorIsHLAstandardMIM)                                                \
    X(HLA_ERROR_READING_FDD, ErrorReadingFDD)                                                                        \
    X(HLA_ERROR_READING_MIM, ErrorReadingMIM)                                                                        \
    X(HLA_FEDERATE_HANDLE_NOT_KNOWN, FederateHandleNotKnown)                                                         \
    X(HLA_FEDERATE_HAS_NOT_BEGUN_SAVE, FederateHasNotBegunSave)                                                      \
    X(HLA_FEDERATE_IS_EXECUTION_MEMBER, FederateIsExecutionMember)                                                   \
    X(HLA_FEDERATE_NAME_ALREADY_IN_USE, FederateNameAlreadyInUse)                                                    \
    X(HLA_FEDERATE_SERVICE_INVOCATIONS_ARE_BEING_REPORTED_VIA_MOM, FederateServiceInvocationsAreBeingReportedViaMOM) \
    X(HLA_FEDERATE_UNABLE_TO_USE_TIME, FederateUnableToUseTime)                                                      \
    X(HLA_FEDERATES_CURRENTLY_JOINED, FederatesCurrentlyJoined)                                                      \
    X(HLA_FEDERATION_EXECUTION_ALREADY_EXISTS, FederationExecutionAlreadyExists)                                     \
    X(HLA_INCONSISTENT_FDD, InconsistentFDD)                                                                         \
    X(HLA_INTERACTION_CLASS_ALREADY_BEING_CHANGED, InteractionClassAlreadyBeingChanged)                              \
    X(HLA_INTERACTION_RELEVANCE_ADVISORY_SWITCH_IS_OFF, InteractionRelevanceAdvisorySwitchIsOff)                     \
    X(HLA_INTERACTION_RELEVANCE_ADVISORY_SWITCH_IS_ON, InteractionRelevanceAdvisorySwitchIsOn)                       \
    X(HLA_INVALID_DIMENSION_HANDLE, InvalidDimensionHandle)                                                          \
    X(HLA_INVALID_OBJECT_INSTANCE_HANDLE, InvalidObjectInstanceHandle)                                               \
    X(HLA_INVALID_ORDER_NAME, InvalidOrderName)                                                                      \
    X(HLA_INVALID_RANGE_BOUND, InvalidRangeBound)                                                                    \
    X(HLA_INVALID_REGION, InvalidRegion)                                                                             \
    X(HLA_INVALID_REGION_CONTEXT, InvalidRegionContext)                                                              \
    X(HLA_INVALID_SERVICE_GROUP, InvalidServiceGroup)                                                                \
    X(HLA_INVALID_TRANSPORTATION_NAME, InvalidTransportationName)                                                    \
    X(HLA_INVALID_TRANSPORTATION_TYPE, InvalidTransportationType)                                                    \
    X(HLA_INVALID_UPDATE_RATE_DESIGNATOR, InvalidUpdateRateDesignator)                                               \
    X(HLA_NOT_CONNECTED, NotConnected)                                                                               \
    X(HLA_OBJECT_CLASS_RELEVANCE_ADVISORY_SWITCH_IS_OFF, ObjectClassRelevanceAdvisorySwitchIsOff)                    \
    X(HLA_OBJECT_CLASS_RELEVANCE_ADVISORY_SWITCH_IS_ON, ObjectClassRelevanceAdvisorySwitchIsOn)                      \
    X(HLA_REGION_DOES_NOT_CONTAIN_SPECIFIED_DIMENSION, RegionDoesNotContainSpecifiedDimension)                       \
    X(HLA_REGION_IN_USE_FOR_UPDATE_OR_SUBSCRIPTION, RegionInUseForUpdateOrSubscription)                              \
    X(HLA_REGION_NOT_CREATED_BY_THIS_FEDERATE, RegionNotCreatedByThisFederate)                                       \
    X(HLA_REPORT_SERVICE_INVOCATIONS_ARE_SUBSCRIBED, ReportServiceInvocationsAreSubscribed)                          \
    X(HLA_RESTORE_IN_PROGRESS, RestoreInProgress)                                                                    \
    X(HLA_RESTORE_NOT_IN_PROGRESS, RestoreNotInProgress)                                                             \
    X(HLA_RESTORE_NOT_REQUESTED, RestoreNotRequested)                                                                \
    X(HLA_SAVE_IN_PROGRESS, SaveInProgress)                                                                          \
    X(HLA_SAVE_NOT_IN_PROGRESS, SaveNotInProgress)                                                                   \
    X(HLA_SAVE_NOT_INITIATED, SaveNotInitiated)

#define HLA_STATUS_CONSTANT(constant, name) constant,
typedef enum hla_status { HLA_OK, HLA_EXCEPTIONS(HLA_STATUS_CONSTANT) } hla_status;
#undef HLA_STATUS_CONSTANT

/* "OK", or the exception's name as the standard spells it. */
FW_API const char *hla_status_name(hla_status status);

/* Why the last service was refused. Read it in the same callback. */
FW_API const char *hla_error_message(fw_lp *lp);

/* Calls a service, and fails the run, with the place and the cause, if it is refused. */
#define HLA_CHECK(lp, call) hla_check(lp, call, #call, __FILE__, __LINE__)

FW_API void hla_fail(fw_lp *lp, hla_status status, const char *call, const char *file, int line)
    __attribute__((noreturn));

static inline void hla_check(fw_lp *lp, hla_status status, const char *call, const char *file, int line)
{
    if (status != HLA_OK)
        hla_fail(lp, status, call, file, line);
}

#endif
