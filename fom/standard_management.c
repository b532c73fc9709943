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
    const char *name;
    role role;
    const char *members;
} class_row;

enum { MAX_DEPTH = 4 };

static const class_row object_classes[] = {
    {1, "HLAmanager", ABSTRACT},
    {2, "HLAfederate", ON_FEDERATE,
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
    {2, "HLAfederation", FROM_RTI,
     "HLAfederationName:HLAunicodeString HLAfederatesInFederation:HLAfederateReferenceList "
     "HLARTIversion:HLAunicodeString HLAMIMdesignator:HLAunicodeString "
     "HLAFOMmoduleDesignatorList:HLAmoduleDesignatorList HLAcurrentFDD:HLAunicodeString "
     "HLAtimeImplementationName:HLAunicodeString HLAlastSaveName:HLAunicodeString HLAlastSaveTime:HLAlogicalTime "
     "HLAnextSaveName:HLAunicodeString HLAnextSaveTime:HLAlogicalTime HLAautoProvide:HLAswitch "
     "+HLAadvisoriesUseKnownClass:HLAswitch +HLAdelaySubscriptionEvaluation:HLAswitch "
     "+HLAnonRegulatedGrant:HLAswitch +HLAallowRelaxedDDM:HLAswitch"},
};

static const class_row interaction_classes[] = {
    {1, "HLAmanager", ABSTRACT},
    {2, "HLAfederate", ABSTRACT, "HLAfederate:HLAfederateReference"},
    {3, "HLAadjust", ABSTRACT},
    {4, "HLAsetTiming", TO_RTI, "HLAreportPeriod:HLAseconds"},
    {4, "HLAmodifyAttributeState", TO_RTI,
     "HLAobjectInstance:HLAobjectInstanceHandle HLAattribute:HLAattributeHandle HLAattributeState:HLAownership"},
    {4, "-HLAsetServiceReporting", TO_RTI, "HLAreportingState:HLAboolean"},
    {4, "-HLAsetExceptionReporting", TO_RTI, "HLAreportingState:HLAboolean"},
    {4, "HLAsetSwitches", TO_RTI,
     "+HLAobjectClassRelevanceAdvisory:HLAswitch +HLAattributeRelevanceAdvisory:HLAswitch "
     "+HLAattributeScopeAdvisory:HLAswitch +HLAinteractionRelevanceAdvisory:HLAswitch "
     "HLAconveyRegionDesignatorSets:HLAswitch -HLAconveyProducingFederate:HLAswitch "
     "+HLAautomaticResignAction:HLAresignAction +HLAserviceReporting:HLAswitch +HLAexceptionReporting:HLAswitch "
     "+HLAsendServiceReportsToFile:HLAswitch"},
    {3, "HLArequest", ABSTRACT},
    {4, "HLArequestPublications", TO_RTI},
    {4, "HLArequestSubscriptions", TO_RTI},
    {4, "HLArequestObjectInstancesThatCanBeDeleted", TO_RTI},
    {4, "HLArequestObjectInstancesUpdated", TO_RTI},
    {4, "HLArequestObjectInstancesReflected", TO_RTI},
    {4, "HLArequestUpdatesSent", TO_RTI},
    {4, "HLArequestInteractionsSent", TO_RTI},
    {4, "+HLArequestDirectedInteractionsSent", TO_RTI},
    {4, "HLArequestReflectionsReceived", TO_RTI},
    {4, "HLArequestInteractionsReceived", TO_RTI},
    {4, "+HLArequestDirectedInteractionsReceived", TO_RTI},
    {4, "HLArequestObjectInstanceInformation", TO_RTI, "HLAobjectInstance:HLAobjectInstanceHandle"},
    {4, "HLArequestFOMmoduleData", TO_RTI, "HLAFOMmoduleIndicator:HLAindex"},
    {3, "HLAreport", ABSTRACT},
    {4, "HLAreportObjectClassPublication", ON_FEDERATE,
     "HLAnumberOfClasses:HLAcount HLAobjectClass:HLAobjectClassHandle HLAattributeList:HLAattributeHandleList"},
    {4, "HLAreportInteractionPublication", ON_FEDERATE, "HLAinteractionClassList:HLAinteractionClassHandleList"},
    {4, "+HLAreportDirectedInteractionPublication", ON_FEDERATE,
     "HLAnumberOfClasses:HLAcount HLAobjectClass:HLAobjectClassHandle "
     "HLAinteractionClassList:HLAinteractionClassHandleList"},
    {4, "HLAreportObjectClassSubscription", ON_FEDERATE,
     "HLAnumberOfClasses:HLAcount HLAobjectClass:HLAobjectClassHandle HLAactive:HLAboolean "
     "HLAmaxUpdateRate:HLAupdateRateName HLAattributeList:HLAattributeHandleList"},
    {4, "HLAreportInteractionSubscription", ON_FEDERATE, "HLAinteractionClassList:HLAinteractionSubList"},
    {4, "+HLAreportDirectedInteractionSubscription", ON_FEDERATE,
     "HLAnumberOfClasses:HLAcount HLAobjectClass:HLAobjectClassHandle "
     "HLAinteractionClassList:HLAinteractionClassHandleList"},
    {4, "HLAreportObjectInstancesThatCanBeDeleted", ON_FEDERATE, "HLAobjectInstanceCounts:HLAobjectClassBasedCounts"},
    {4, "HLAreportObjectInstancesUpdated", ON_FEDERATE, "HLAobjectInstanceCounts:HLAobjectClassBasedCounts"},
    {4, "HLAreportObjectInstancesReflected", ON_FEDERATE, "HLAobjectInstanceCounts:HLAobjectClassBasedCounts"},
    {4, "HLAreportUpdatesSent", ON_FEDERATE,
     "HLAtransportation:HLAtransportationTypeHandle HLAupdateCounts:HLAobjectClassBasedCounts"},
    {4, "HLAreportReflectionsReceived", ON_FEDERATE,
     "HLAtransportation:HLAtransportationTypeHandle HLAreflectCounts:HLAobjectClassBasedCounts"},
    {4, "HLAreportInteractionsSent", ON_FEDERATE,
     "HLAtransportation:HLAtransportationTypeHandle HLAinteractionCounts:HLAinteractionCounts"},
    {4, "HLAreportInteractionsReceived", ON_FEDERATE,
     "HLAtransportation:HLAtransportationTypeHandle HLAinteractionCounts:HLAinteractionCounts"},
    {4, "+HLAreportDirectedInteractionsSent", ON_FEDERATE,
     "HLAtransportation:HLAtransportationTypeHandle HLAinteractionCounts:HLAinteractionCounts"},
    {4, "+HLAreportDirectedInteractionsReceived", ON_FEDERATE,
     "HLAtransportation:HLAtransportationTypeHandle HLAinteractionCounts:HLAinteractionCounts"},
    {4, "HLAreportObjectInstanceInformation", ON_FEDERATE,
     "HLAobjectInstance:HLAobjectInstanceReference HLAownedInstanceAttributeList:HLAattributeHandleList "
     "HLAregisteredClass:HLAobjectClassHandle HLAknownClass:HLAobjectClassHandle"},
    {4, "HLAreportException", ON_FEDERATE, "HLAservice:HLAunicodeString HLAexception:HLAunicodeString"},
    {4, "HLAreportServiceInvocation", ON_SERVICE,
     "HLAservice:HLAunicodeString +HLAserviceType:HLAserviceTypeEnum HLAsuccessIndicator:HLAboolean "
     "HLAsuppliedArguments:HLAargumentList -HLAreturnedArguments:HLAargumentList +HLAreturnedArgument:HLAargument "
     "HLAexception:HLAunicodeString HLAserialNumber:HLAcount"},
    {4, "HLAreportMOMexception", ON_FEDERATE,
     "HLAservice:HLAunicodeString HLAexception:HLAunicodeString HLAparameterError:HLAboolean"},
    {4, "HLAreportFederateLost", ON_FEDERATE,
     "HLAfederateName:HLAunicodeString HLAtimeStamp:HLAlogicalTime HLAfaultDescription:HLAunicodeString"},
    {4, "HLAreportFOMmoduleData", ON_FEDERATE, "HLAFOMmoduleIndicator:HLAindex HLAFOMmoduleData:HLAunicodeString"},
    {3, "HLAservice", ABSTRACT},
    {4, "HLAresignFederationExecution", TO_RTI, "HLAresignAction:HLAresignAction"},
    {4, "HLAsynchronizationPointAchieved", TO_RTI, "HLAlabel:HLAunicodeString"},
    {4, "HLAfederateSaveBegun", TO_RTI},
    {4, "HLAfederateSaveComplete", TO_RTI, "HLAsuccessIndicator:HLAboolean"},
    {4, "HLAfederateRestoreComplete", TO_RTI, "HLAsuccessIndicator:HLAboolean"},
    {4, "HLApublishObjectClassAttributes", TO_RTI,
     "HLAobjectClass:HLAobjectClassHandle HLAattributeList:HLAattributeHandleList"},
    {4, "HLAunpublishObjectClassAttributes", TO_RTI,
     "HLAobjectClass:HLAobjectClassHandle HLAattributeList:HLAattributeHandleList"},
    {4, "HLApublishInteractionClass", TO_RTI, "HLAinteractionClass:HLAinteractionClassHandle"},
    {4, "HLAunpublishInteractionClass", TO_RTI, "HLAinteractionClass:HLAinteractionClassHandle"},
    {4, "+HLApublishObjectClassDirectedInteractions", TO_RTI,
     "HLAobjectClass:HLAobjectClassHandle HLAinteractionClassList:HLAinteractionClassHandleList"},
    {4, "+HLAunpublishObjectClassDirectedInteractions", TO_RTI,
     "HLAobjectClass:HLAobjectClassHandle HLAinteractionClassList:HLAinteractionClassHandleList"},
    {4, "HLAsubscribeObjectClassAttributes", TO_RTI,
     "HLAobjectClass:HLAobjectClassHandle HLAattributeList:HLAattributeHandleList HLAactive:HLAboolean"},
    {4, "HLAunsubscribeObjectClassAttributes", TO_RTI,
     "HLAobjectClass:HLAobjectClassHandle HLAattributeList:HLAattributeHandleList"},
    {4, "HLAsubscribeInteractionClass", TO_RTI, "HLAinteractionClass:HLAinteractionClassHandle HLAactive:HLAboolean"},
    {4, "HLAunsubscribeInteractionClass", TO_RTI, "HLAinteractionClass:HLAinteractionClassHandle"},
    {4, "+HLAsubscribeObjectClassDirectedInteractions", TO_RTI,
     "HLAobjectClass:HLAobjectClassHandle HLAinteractionClassList:HLAinteractionClassHandleList"},
    {4, "+HLAunsubscribeObjectClassDirectedInteractions", TO_RTI,
     "HLAobjectClass:HLAobjectClassHandle HLAinteractionClassList:HLAinteractionClassHandleList"},
    {4, "HLAdeleteObjectInstance", TO_RTI,
     "HLAobjectInstance:HLAobjectInstanceHandle HLAtag:HLAopaqueData HLAtimeStamp:HLAlogicalTime"},
    {4, "HLAlocalDeleteObjectInstance", TO_RTI, "HLAobjectInstance:HLAobjectInstanceHandle"},
    {4, "HLArequestAttributeTransportationTypeChange", TO_RTI,
     "HLAobjectInstance:HLAobjectInstanceHandle HLAattributeList:HLAattributeHandleList "
     "HLAtransportation:HLAtransportationTypeHandle"},
    {4, "HLArequestInteractionTransportationTypeChange", TO_RTI,
     "HLAinteractionClass:HLAinteractionClassHandle HLAtransportation:HLAtransportationTypeHandle"},
    {4, "HLAunconditionalAttributeOwnershipDivestiture", TO_RTI,
     "HLAobjectInstance:HLAobjectInstanceHandle HLAattributeList:HLAattributeHandleList"},
    {4, "HLAenableTimeRegulation", TO_RTI, "HLAlookahead:HLAtimeInterval"},
    {4, "HLAdisableTimeRegulation", TO_RTI},
    {4, "HLAenableTimeConstrained", TO_RTI},
    {4, "HLAdisableTimeConstrained", TO_RTI},
    {4, "HLAtimeAdvanceRequest", TO_RTI, "HLAtimeStamp:HLAlogicalTime"},
    {4, "HLAtimeAdvanceRequestAvailable", TO_RTI, "HLAtimeStamp:HLAlogicalTime"},
    {4, "HLAnextMessageRequest", TO_RTI, "HLAtimeStamp:HLAlogicalTime"},
    {4, "HLAnextMessageRequestAvailable", TO_RTI, "HLAtimeStamp:HLAlogicalTime"},
    {4, "HLAflushQueueRequest", TO_RTI, "HLAtimeStamp:HLAlogicalTime"},
    {4, "HLAenableAsynchronousDelivery", TO_RTI},
    {4, "HLAdisableAsynchronousDelivery", TO_RTI},
    {4, "HLAmodifyLookahead", TO_RTI, "HLAlookahead:HLAtimeInterval"},
    {4, "HLAchangeAttributeOrderType", TO_RTI,
     "HLAobjectInstance:HLAobjectInstanceHandle HLAattributeList:HLAattributeHandleList HLAsendOrder:HLAorderType"},
    {4, "HLAchangeInteractionOrderType", TO_RTI,
     "HLAinteractionClass:HLAinteractionClassHandle HLAsendOrder:HLAorderType"},
    {2, "HLAfederation", ABSTRACT},
    {3, "HLAadjust", ABSTRACT},
    {4, "HLAsetSwitches", TO_RTI, "HLAautoProvide:HLAswitch"},
    {3, "HLArequest", ABSTRACT},
    {4, "HLArequestSynchronizationPoints", TO_RTI},
    {4, "HLArequestSynchronizationPointStatus", TO_RTI, "+HLAsyncPointName:HLAunicodeString"},
    {4, "HLArequestFOMmoduleData", TO_RTI, "HLAFOMmoduleIndicator:HLAindex"},
    {4, "HLArequestMIMdata", TO_RTI},
    {3, "HLAreport", ABSTRACT},
    {4, "HLAreportSynchronizationPoints", FROM_RTI, "HLAsyncPoints:HLAsyncPointList"},
    {4, "HLAreportSynchronizationPointStatus", FROM_RTI,
     "HLAsyncPointName:HLAunicodeString HLAsyncPointFederates:HLAsyncPointFederateList"},
    {4, "HLAreportFOMmoduleData", FROM_RTI, "HLAFOMmoduleIndicator:HLAindex HLAFOMmoduleData:HLAunicodeString"},
    {4, "HLAreportMIMdata", FROM_RTI, "HLAMIMdata:HLAunicodeString"},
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
