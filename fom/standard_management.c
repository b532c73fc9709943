/* The management object model: the classes through which federates watch and steer a federation. */
#include "fom/standard.h"

typedef enum role {
    ABSTRACT,
    TO_RTI,
    FROM_RTI,
    ON_FEDERATE, /* from the RTI, with the dimension HLAfederate */
    ON_SERVICE,  /* with HLAserviceGroup too */
} role;

/* A class is below the last one before it that is less deep. */
typedef struct class_row {
    int depth;
    role role;
    const char *name, *members;
} class_row;

enum { MAX_DEPTH = 4 };

static const class_row object_classes[] = {
    {1, ABSTRACT, "HLAmanager"},
    {2, ON_FEDERATE, "HLAfederate",
     "HLAfederateHandle:HLAfederateHandle HLAfederateName:HLAunicodeString HLAfederateType:HLAunicodeString "
     "HLAfederateHost:HLAunicodeString HLARTIversion:HLAunicodeString "
     "HLAFOMmoduleDesignatorList:HLAmoduleDesignatorList HLAtimeConstrained:HLAboolean "
     "HLAtimeRegulating:HLAboolean HLAasynchronousDelivery:HLAboolean HLAfederateState:HLAfederateState "
     "HLAtimeManagerState:HLAtimeState HLAlogicalTime:HLAlogicalTime HLAlookahead:HLAtimeInterval "
     "HLAGALT:HLAlogicalTime HLALITS:HLAlogicalTime HLAROlength:HLAcount HLATSOlength:HLAcount "
     "HLAreflectionsReceived:HLAcount HLAupdatesSent:HLAcount HLAinteractionsReceived:HLAcount "
     "HLAinteractionsSent:HLAcount +HLAdirectedInteractionsReceived:HLAcount +HLAdirectedInteractionsSent:HLAcount "
     "HLAobjectInstancesThatCanBeDeleted:HLAcount HLAobjectInstancesUpdated:HLAcount "
     "HLAobjectInstancesReflected:HLAcount HLAobjectInstancesDeleted:HLAcount HLAobjectInstancesRemoved:HLAcount "
     "HLAobjectInstancesRegistered:HLAcount HLAobjectInstancesDiscovered:HLAcount HLAtimeGrantedTime:HLAmsec "
     "HLAtimeAdvancingTime:HLAmsec +HLAobjectClassRelevanceAdvisory:HLAswitch "
     "+HLAattributeRelevanceAdvisory:HLAswitch +HLAattributeScopeAdvisory:HLAswitch "
     "+HLAinteractionRelevanceAdvisory:HLAswitch HLAconveyRegionDesignatorSets:HLAswitch "
     "-HLAconveyProducingFederate:HLAswitch +HLAautomaticResignAction:HLAresignAction "
     "+HLAserviceReporting:HLAswitch +HLAexceptionReporting:HLAswitch +HLAsendServiceReportsToFile:HLAswitch "
     "+HLAreportServiceFile:HLAunicodeString"},
    {2, FROM_RTI, "HLAfederation",
     "HLAfederationName:HLAunicodeString HLAfederatesInFederation:HLAfederateReferenceList "
     "HLARTIversion:HLAunicodeString HLAMIMdesignator:HLAunicodeString "
     "HLAFOMmoduleDesignatorList:HLAmoduleDesignatorList HLAcurrentFDD:HLAunicodeString "
     "HLAtimeImplementationName:HLAunicodeString HLAlastSaveName:HLAunicodeString HLAlastSaveTime:HLAlogicalTime "
     "HLAnextSaveName:HLAunicodeString HLAnextSaveTime:HLAlogicalTime HLAautoProvide:HLAswitch "
     "+HLAadvisoriesUseKnownClass:HLAswitch +HLAdelaySubscriptionEvaluation:HLAswitch "
     "+HLAnonRegulatedGrant:HLAswitch +HLAallowRelaxedDDM:HLAswitch"},
};

static const class_row interaction_classes[] = {
    {1, ABSTRACT, "HLAmanager"},
    {2, ABSTRACT, "HLAfederate", "HLAfederate:HLAfederateReference"},
    {3, ABSTRACT, "HLAadjust"},
    {4, TO_RTI, "HLAsetTiming", "HLAreportPeriod:HLAseconds"},
    {4, TO_RTI, "HLAmodifyAttributeState",
     "HLAobjectInstance:HLAobjectInstanceHandle HLAattribute:HLAattributeHandle HLAattributeState:HLAownership"},
    {4, TO_RTI, "-HLAsetServiceReporting", "HLAreportingState:HLAboolean"},
    {4, TO_RTI, "-HLAsetExceptionReporting", "HLAreportingState:HLAboolean"},
    {4, TO_RTI, "HLAsetSwitches",
     "+HLAobjectClassRelevanceAdvisory:HLAswitch +HLAattributeRelevanceAdvisory:HLAswitch "
     "+HLAattributeScopeAdvisory:HLAswitch +HLAinteractionRelevanceAdvisory:HLAswitch "
     "HLAconveyRegionDesignatorSets:HLAswitch -HLAconveyProducingFederate:HLAswitch "
     "+HLAautomaticResignAction:HLAresignAction +HLAserviceReporting:HLAswitch +HLAexceptionReporting:HLAswitch "
     "+HLAsendServiceReportsToFile:HLAswitch"},
    {3, ABSTRACT, "HLArequest"},
    {4, TO_RTI, "HLArequestPublications"},
    {4, TO_RTI, "HLArequestSubscriptions"},
    {4, TO_RTI, "HLArequestObjectInstancesThatCanBeDeleted"},
    {4, TO_RTI, "HLArequestObjectInstancesUpdated"},
    {4, TO_RTI, "HLArequestObjectInstancesReflected"},
    {4, TO_RTI, "HLArequestUpdatesSent"},
    {4, TO_RTI, "HLArequestInteractionsSent"},
    {4, TO_RTI, "+HLArequestDirectedInteractionsSent"},
    {4, TO_RTI, "HLArequestReflectionsReceived"},
    {4, TO_RTI, "HLArequestInteractionsReceived"},
    {4, TO_RTI, "+HLArequestDirectedInteractionsReceived"},
    {4, TO_RTI, "HLArequestObjectInstanceInformation", "HLAobjectInstance:HLAobjectInstanceHandle"},
    {4, TO_RTI, "HLArequestFOMmoduleData", "HLAFOMmoduleIndicator:HLAindex"},
    {3, ABSTRACT, "HLAreport"},
    {4, ON_FEDERATE, "HLAreportObjectClassPublication",
     "HLAnumberOfClasses:HLAcount HLAobjectClass:HLAobjectClassHandle HLAattributeList:HLAattributeHandleList"},
    {4, ON_FEDERATE, "HLAreportInteractionPublication", "HLAinteractionClassList:HLAinteractionClassHandleList"},
    {4, ON_FEDERATE, "+HLAreportDirectedInteractionPublication",
     "HLAnumberOfClasses:HLAcount HLAobjectClass:HLAobjectClassHandle "
     "HLAinteractionClassList:HLAinteractionClassHandleList"},
    {4, ON_FEDERATE, "HLAreportObjectClassSubscription",
     "HLAnumberOfClasses:HLAcount HLAobjectClass:HLAobjectClassHandle HLAactive:HLAboolean "
     "HLAmaxUpdateRate:HLAupdateRateName HLAattributeList:HLAattributeHandleList"},
    {4, ON_FEDERATE, "HLAreportInteractionSubscription", "HLAinteractionClassList:HLAinteractionSubList"},
    {4, ON_FEDERATE, "+HLAreportDirectedInteractionSubscription",
     "HLAnumberOfClasses:HLAcount HLAobjectClass:HLAobjectClassHandle "
     "HLAinteractionClassList:HLAinteractionClassHandleList"},
    {4, ON_FEDERATE, "HLAreportObjectInstancesThatCanBeDeleted", "HLAobjectInstanceCounts:HLAobjectClassBasedCounts"},
    {4, ON_FEDERATE, "HLAreportObjectInstancesUpdated", "HLAobjectInstanceCounts:HLAobjectClassBasedCounts"},
    {4, ON_FEDERATE, "HLAreportObjectInstancesReflected", "HLAobjectInstanceCounts:HLAobjectClassBasedCounts"},
    {4, ON_FEDERATE, "HLAreportUpdatesSent",
     "HLAtransportation:HLAtransportationTypeHandle HLAupdateCounts:HLAobjectClassBasedCounts"},
    {4, ON_FEDERATE, "HLAreportReflectionsReceived",
     "HLAtransportation:HLAtransportationTypeHandle HLAreflectCounts:HLAobjectClassBasedCounts"},
    {4, ON_FEDERATE, "HLAreportInteractionsSent",
     "HLAtransportation:HLAtransportationTypeHandle HLAinteractionCounts:HLAinteractionCounts"},
    {4, ON_FEDERATE, "HLAreportInteractionsReceived",
     "HLAtransportation:HLAtransportationTypeHandle HLAinteractionCounts:HLAinteractionCounts"},
    {4, ON_FEDERATE, "+HLAreportDirectedInteractionsSent",
     "HLAtransportation:HLAtransportationTypeHandle HLAinteractionCounts:HLAinteractionCounts"},
    {4, ON_FEDERATE, "+HLAreportDirectedInteractionsReceived",
     "HLAtransportation:HLAtransportationTypeHandle HLAinteractionCounts:HLAinteractionCounts"},
    {4, ON_FEDERATE, "HLAreportObjectInstanceInformation",
     "HLAobjectInstance:HLAobjectInstanceReference HLAownedInstanceAttributeList:HLAattributeHandleList "
     "HLAregisteredClass:HLAobjectClassHandle HLAknownClass:HLAobjectClassHandle"},
    {4, ON_FEDERATE, "HLAreportException", "HLAservice:HLAunicodeString HLAexception:HLAunicodeString"},
    {4, ON_SERVICE, "HLAreportServiceInvocation",
     "HLAservice:HLAunicodeString +HLAserviceType:HLAserviceTypeEnum HLAsuccessIndicator:HLAboolean "
     "HLAsuppliedArguments:HLAargumentList -HLAreturnedArguments:HLAargumentList +HLAreturnedArgument:HLAargument "
     "HLAexception:HLAunicodeString HLAserialNumber:HLAcount"},
    {4, ON_FEDERATE, "HLAreportMOMexception",
     "HLAservice:HLAunicodeString HLAexception:HLAunicodeString HLAparameterError:HLAboolean"},
    {4, ON_FEDERATE, "HLAreportFederateLost",
     "HLAfederateName:HLAunicodeString HLAtimeStamp:HLAlogicalTime HLAfaultDescription:HLAunicodeString"},
    {4, ON_FEDERATE, "HLAreportFOMmoduleData", "HLAFOMmoduleIndicator:HLAindex HLAFOMmoduleData:HLAunicodeString"},
    {3, ABSTRACT, "HLAservice"},
    {4, TO_RTI, "HLAresignFederationExecution", "HLAresignAction:HLAresignAction"},
    {4, TO_RTI, "HLAsynchronizationPointAchieved", "HLAlabel:HLAunicodeString"},
    {4, TO_RTI, "HLAfederateSaveBegun"},
    {4, TO_RTI, "HLAfederateSaveComplete", "HLAsuccessIndicator:HLAboolean"},
    {4, TO_RTI, "HLAfederateRestoreComplete", "HLAsuccessIndicator:HLAboolean"},
    {4, TO_RTI, "HLApublishObjectClassAttributes",
     "HLAobjectClass:HLAobjectClassHandle HLAattributeList:HLAattributeHandleList"},
    {4, TO_RTI, "HLAunpublishObjectClassAttributes",
     "HLAobjectClass:HLAobjectClassHandle HLAattributeList:HLAattributeHandleList"},
    {4, TO_RTI, "HLApublishInteractionClass", "HLAinteractionClass:HLAinteractionClassHandle"},
    {4, TO_RTI, "HLAunpublishInteractionClass", "HLAinteractionClass:HLAinteractionClassHandle"},
    {4, TO_RTI, "+HLApublishObjectClassDirectedInteractions",
     "HLAobjectClass:HLAobjectClassHandle HLAinteractionClassList:HLAinteractionClassHandleList"},
    {4, TO_RTI, "+HLAunpublishObjectClassDirectedInteractions",
     "HLAobjectClass:HLAobjectClassHandle HLAinteractionClassList:HLAinteractionClassHandleList"},
    {4, TO_RTI, "HLAsubscribeObjectClassAttributes",
     "HLAobjectClass:HLAobjectClassHandle HLAattributeList:HLAattributeHandleList HLAactive:HLAboolean"},
    {4, TO_RTI, "HLAunsubscribeObjectClassAttributes",
     "HLAobjectClass:HLAobjectClassHandle HLAattributeList:HLAattributeHandleList"},
    {4, TO_RTI, "HLAsubscribeInteractionClass", "HLAinteractionClass:HLAinteractionClassHandle HLAactive:HLAboolean"},
    {4, TO_RTI, "HLAunsubscribeInteractionClass", "HLAinteractionClass:HLAinteractionClassHandle"},
    {4, TO_RTI, "+HLAsubscribeObjectClassDirectedInteractions",
     "HLAobjectClass:HLAobjectClassHandle HLAinteractionClassList:HLAinteractionClassHandleList"},
    {4, TO_RTI, "+HLAunsubscribeObjectClassDirectedInteractions",
     "HLAobjectClass:HLAobjectClassHandle HLAinteractionClassList:HLAinteractionClassHandleList"},
    {4, TO_RTI, "HLAdeleteObjectInstance",
     "HLAobjectInstance:HLAobjectInstanceHandle HLAtag:HLAopaqueData HLAtimeStamp:HLAlogicalTime"},
    {4, TO_RTI, "HLAlocalDeleteObjectInstance", "HLAobjectInstance:HLAobjectInstanceHandle"},
    {4, TO_RTI, "HLArequestAttributeTransportationTypeChange",
     "HLAobjectInstance:HLAobjectInstanceHandle HLAattributeList:HLAattributeHandleList "
     "HLAtransportation:HLAtransportationTypeHandle"},
    {4, TO_RTI, "HLArequestInteractionTransportationTypeChange",
     "HLAinteractionClass:HLAinteractionClassHandle HLAtransportation:HLAtransportationTypeHandle"},
    {4, TO_RTI, "HLAunconditionalAttributeOwnershipDivestiture",
     "HLAobjectInstance:HLAobjectInstanceHandle HLAattributeList:HLAattributeHandleList"},
    {4, TO_RTI, "HLAenableTimeRegulation", "HLAlookahead:HLAtimeInterval"},
    {4, TO_RTI, "HLAdisableTimeRegulation"},
    {4, TO_RTI, "HLAenableTimeConstrained"},
    {4, TO_RTI, "HLAdisableTimeConstrained"},
    {4, TO_RTI, "HLAtimeAdvanceRequest", "HLAtimeStamp:HLAlogicalTime"},
    {4, TO_RTI, "HLAtimeAdvanceRequestAvailable", "HLAtimeStamp:HLAlogicalTime"},
    {4, TO_RTI, "HLAnextMessageRequest", "HLAtimeStamp:HLAlogicalTime"},
    {4, TO_RTI, "HLAnextMessageRequestAvailable", "HLAtimeStamp:HLAlogicalTime"},
    {4, TO_RTI, "HLAflushQueueRequest", "HLAtimeStamp:HLAlogicalTime"},
    {4, TO_RTI, "HLAenableAsynchronousDelivery"},
    {4, TO_RTI, "HLAdisableAsynchronousDelivery"},
    {4, TO_RTI, "HLAmodifyLookahead", "HLAlookahead:HLAtimeInterval"},
    {4, TO_RTI, "HLAchangeAttributeOrderType",
     "HLAobjectInstance:HLAobjectInstanceHandle HLAattributeList:HLAattributeHandleList HLAsendOrder:HLAorderType"},
    {4, TO_RTI, "HLAchangeInteractionOrderType",
     "HLAinteractionClass:HLAinteractionClassHandle HLAsendOrder:HLAorderType"},
    {2, ABSTRACT, "HLAfederation"},
    {3, ABSTRACT, "HLAadjust"},
    {4, TO_RTI, "HLAsetSwitches", "HLAautoProvide:HLAswitch"},
    {3, ABSTRACT, "HLArequest"},
    {4, TO_RTI, "HLArequestSynchronizationPoints"},
    {4, TO_RTI, "HLArequestSynchronizationPointStatus", "+HLAsyncPointName:HLAunicodeString"},
    {4, TO_RTI, "HLArequestFOMmoduleData", "HLAFOMmoduleIndicator:HLAindex"},
    {4, TO_RTI, "HLArequestMIMdata"},
    {3, ABSTRACT, "HLAreport"},
    {4, FROM_RTI, "HLAreportSynchronizationPoints", "HLAsyncPoints:HLAsyncPointList"},
    {4, FROM_RTI, "HLAreportSynchronizationPointStatus",
     "HLAsyncPointName:HLAunicodeString HLAsyncPointFederates:HLAsyncPointFederateList"},
    {4, FROM_RTI, "HLAreportFOMmoduleData", "HLAFOMmoduleIndicator:HLAindex HLAFOMmoduleData:HLAunicodeString"},
    {4, FROM_RTI, "HLAreportMIMdata", "HLAMIMdata:HLAunicodeString"},
};

static const struct {
    const char *name, *datatype, *upper_bound;
} dimension_rows[] = {
    {"HLAfederate", "HLAnormalizedFederateHandle"},
    {"HLAserviceGroup", "HLAnormalizedServiceGroup", "7"},
    {"+HLAobjectClass", "HLAnormalizedObjectClassHandle"},
    {"+HLAinteractionClass", "HLAnormalizedInteractionClassHandle"},
    {"+HLAobjectInstance", "HLAnormalizedObjectInstanceHandle"},
};

static void add_dimensions(fom_entry *user, role of)
{
    if (of >= ON_FEDERATE)
        entry_put(entry_put(user, "dimensions", NULL), "dimension", "HLAfederate");
    if (of == ON_SERVICE)
        entry_put(entry_put(user, "dimensions", NULL), "dimension", "HLAserviceGroup");
}

static void add_classes(fom_entry *root, fom_kind kind, const class_row *rows, size_t count)
{
    bool dimensions_on_attributes = kind == FOM_OBJECT && root->module->about.edition == FOM_2010;
    fom_entry *open[MAX_DEPTH + 1] = {root};
    for (const class_row *row = rows; row < rows + count; row++) {
        fom_entry *made = open[row->depth] =
            standard_row(open[row->depth - 1], words_of_kind[kind].class_tag, row->name);
        if (!made)
            continue;
        entry_put(made, "sharing", row->role == ABSTRACT ? "Neither" : row->role == TO_RTI ? "Subscribe" : "Publish");
        standard_members(made, words_of_kind[kind].member_tag, row->members);
        if (!dimensions_on_attributes)
            add_dimensions(made, row->role);
        for (fom_entry *member = made->rows; member && kind == FOM_OBJECT; member = member->next) {
            entry_put(member, "ownership", "NoTransfer");
            entry_put(member, "sharing", "Publish");
            if (dimensions_on_attributes)
                add_dimensions(member, row->role);
        }
    }
}

/* All of it is reliable and in receive order, which are the defaults. */
void standard_management(fom_entry *object_root, fom_entry *interaction_root, fom_entry *dimensions)
{
    add_classes(object_root, FOM_OBJECT, object_classes, G_N_ELEMENTS(object_classes));
    add_classes(interaction_root, FOM_INTERACTION, interaction_classes, G_N_ELEMENTS(interaction_classes));
    for (size_t i = 0; i < G_N_ELEMENTS(dimension_rows); i++) {
        fom_entry *made = standard_row(dimensions, "dimension", dimension_rows[i].name);
        if (!made)
            continue;
        bool of_2025 = made->module->about.edition == FOM_2025;
        entry_put(of_2025 ? entry_put(made, "inputDataTypes", NULL) : made, "dataType", dimension_rows[i].datatype);
        entry_put(made, "upperBound", dimension_rows[i].upper_bound);
        entry_put(made, "value", "Excluded");
    }
}
