/* The datatypes that the standard predefines. */
#include "fom/standard.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *bits, *endian;
} basics[] = {
    {"HLAoctet", "8", "Big"},
    {"+HLAunsignedInteger8", "8", "Little"},
    {"HLAoctetPairBE", "16", "Big"},
    {"HLAoctetPairLE", "16", "Little"},
    {"HLAinteger16BE", "16", "Big"},
    {"HLAinteger16LE", "16", "Little"},
    {"HLAinteger32BE", "32", "Big"},
    {"HLAinteger32LE", "32", "Little"},
    {"HLAinteger64BE", "64", "Big"},
    {"HLAinteger64LE", "64", "Little"},
    {"+HLAunsignedInteger16BE", "16", "Big"},
    {"+HLAunsignedInteger16LE", "16", "Little"},
    {"+HLAunsignedInteger32BE", "32", "Big"},
    {"+HLAunsignedInteger32LE", "32", "Little"},
    {"+HLAunsignedInteger64BE", "64", "Big"},
    {"+HLAunsignedInteger64LE", "64", "Little"},
    {"HLAfloat32BE", "32", "Big"},
    {"HLAfloat32LE", "32", "Little"},
    {"HLAfloat64BE", "64", "Big"},
    {"HLAfloat64LE", "64", "Little"},
};

/* Datatypes that are all made from the same one. */
typedef struct family {
    const char *base, *names;
} family;

static const family simples[] = {
    {"HLAoctet", "HLAASCIIchar HLAbyte"},
    {"HLAoctetPairBE", "HLAunicodeChar"},
    {"HLAinteger32BE", "HLAcount HLAseconds HLAmsec HLAindex -HLAnormalizedFederateHandle"},
    {"HLAinteger64BE", "HLAinteger64Time +HLAnormalizedFederateHandle +HLAnormalizedObjectClassHandle "
                       "+HLAnormalizedInteractionClassHandle +HLAnormalizedObjectInstanceHandle"},
    {"HLAfloat64BE", "HLAfloat64Time"},
    {NULL},
};

static const family variable_arrays[] = {
    {"HLAASCIIchar", "HLAASCIIstring"},
    {"HLAunicodeChar", "HLAunicodeString HLAupdateRateName -HLAtransportationName"},
    {"HLAbyte", "HLAopaqueData HLAlogicalTime HLAtimeInterval -HLAhandle +HLAfederateHandle +HLAobjectClassHandle "
                "+HLAattributeHandle +HLAobjectInstanceHandle +HLAinteractionClassHandle +HLAparameterHandle "
                "+HLAdimensionHandle +HLAregionHandle +HLAmessageRetractionHandle +HLAtransportationTypeHandle"},
    {"HLAunicodeString", "HLAmoduleDesignatorList -HLAsynchPointList +HLAsyncPointList"},
    {"HLAfederateHandle", "-HLAhandleList +HLAfederateHandleList"},
    {"HLAfederateReference", "+HLAfederateReferenceList"},
    {"HLAattributeHandle", "+HLAattributeHandleList"},
    {"HLAinteractionClassHandle", "+HLAinteractionClassHandleList"},
    {"HLAinteractionSubscription", "HLAinteractionSubList"},
    {"HLAargument", "HLAargumentList"},
    {"HLAobjectClassBasedCount", "HLAobjectClassBasedCounts"},
    {"HLAinteractionCount", "HLAinteractionCounts"},
    {"HLAsyncPointFederate", "-HLAsynchPointFederateList +HLAsyncPointFederateList"},
    {NULL},
};

/* Each refers to an instance by the attribute that has the name of its representation. */
static const struct {
    const char *name, *representation, *target;
} references[] = {
    {"+HLAfederateReference", "HLAfederateHandle", "HLAobjectRoot.HLAmanager.HLAfederate"},
    {"+HLAobjectInstanceReference", "HLAobjectInstanceHandle", "HLAobjectRoot"},
};

static const char resign_actions[] = "DivestOwnership DeleteObjectInstances CancelPendingAcquisitions "
                                     "DeleteObjectInstancesThenDivestOwnership "
                                     "CancelPendingAcquisitionsThenDeleteObjectInstancesThenDivestOwnership NoAction";
static const char service_groups[] = "FederationManagement DeclarationManagement ObjectManagement OwnershipManagement "
                                     "TimeManagement DataDistributionManagement SupportServices";
static const char argument_types[] =
    "AttributeHandle AttributeHandleSet AttributeHandleValueMap AttributeSetRegionSetPair "
    "AttributeSetRegionSetPairList BinaryData Boolean CallbackModel ConfigurationResult Credentials "
    "DimensionHandle DimensionHandleSet FactoryClass FederateAmbassador FederateAttributes FederateHandle "
    "FederateHandleSaveStatusPair FederateHandleSaveStatusPairSet FederateHandleSet FederateRestoreStatus "
    "FederateRestoreStatusSet FederationExecutionInformation FederationExecutionInformationSet "
    "FederationExecutionMember FederationExecutionMemberSet FomDesignator FomDesignatorSet InteractionClassHandle "
    "InteractionClassHandleSet HLAargument HLAreturnedArgument LogicalTime LogicalTimeInterval "
    "MessageRetractionHandle Null Number ObjectClassHandle ObjectInstanceHandle OrderType ParameterHandle "
    "ParameterHandleValueMap RangeBounds RegionHandle RegionHandleSet ResignAction RestoreFailureReason "
    "RestoreStatus RtiConfiguration SaveFailureReason SaveStatus ServiceGroup ServiceReportInitialRecord "
    "ServiceReportRecord String StringSet SuppliedArgumentList SynchronizationPointFailureReason "
    "TimeIntervalQueryReturn TimeQueryReturn TransportationTypeHandle UserSuppliedTag VariableLengthData "
    "MessageRetractionReturn";

/* The enumerators' values are evenly spaced. */
static const struct {
    const char *name, *representation;
    int first, step;
    const char *enumerators;
} enumerations[] = {
    {"HLAboolean", "HLAinteger32BE", 0, 1, "HLAfalse HLAtrue"},
    {"HLAswitch", "HLAinteger32BE", 1, -1, "Enabled Disabled"},
    {"HLAfederateState", "HLAinteger32BE", 1, 2, "ActiveFederate FederateSaveInProgress FederateRestoreInProgress"},
    {"HLAtimeState", "HLAinteger32BE", 0, 1, "TimeGranted TimeAdvancing"},
    {"HLAownership", "HLAinteger32BE", 0, 1, "Unowned Owned"},
    {"-HLAresignAction", "HLAinteger32BE", 1, 1, resign_actions},
    {"+HLAresignAction", "HLAinteger32BE", 0, 1, resign_actions},
    {"-HLAorderType", "HLAinteger32BE", 0, 1, "Receive TimeStamp"},
    {"+HLAorderType", "HLAinteger32BE", 1, 1, "Receive TimeStamp"},
    {"-HLAsynchPointStatus", "HLAinteger32BE", 0, 1,
     "NoActivity AttemptingToRegisterSynchPoint MovingToSynchPoint WaitingForRestOfFederation"},
    {"+HLAsyncPointStatus", "HLAinteger32BE", 0, 1,
     "NoActivity AttemptingToRegisterSyncPoint MovingToSyncPoint WaitingForRestOfFederation"},
    {"HLAnormalizedServiceGroup", "HLAinteger32BE", 0, 1, service_groups},
    {"+HLAserviceTypeEnum", "HLAinteger16BE", 0, 1, service_groups},
    {"+HLAargumentType", "HLAinteger32BE", 0, 1, argument_types},
};

static const struct {
    const char *name, *fields;
} records[] = {
    {"HLAinteractionSubscription", "HLAinteractionClass:HLAinteractionClassHandle HLAactive:HLAboolean"},
    {"HLAobjectClassBasedCount", "HLAobjectClass:HLAobjectClassHandle HLAcount:HLAcount"},
    {"HLAinteractionCount", "HLAinteractionClass:HLAinteractionClassHandle HLAinteractionCount:HLAcount"},
    {"-HLAsynchPointFederate", "HLAfederate:HLAfederateReference HLAfederateSynchStatus:HLAsyncPointStatus"},
    {"+HLAsyncPointFederate", "HLAfederate:HLAfederateReference HLAfederateSyncStatus:HLAsyncPointStatus"},
    {"+HLAargument",
     "HLAargumentType:HLAargumentType HLAargumentName:HLAunicodeString HLAargumentValue:HLAunicodeString"},
};

static void describe_simple(fom_entry *row, const char *base)
{
    entry_put(row, "representation", base);
}

static void describe_array(fom_entry *row, const char *element, const char *cardinality, const char *encoding)
{
    standard_refer(row, "dataType", element);
    entry_put(row, "cardinality", cardinality);
    entry_put(row, "encoding", encoding);
}

static void describe_variable_array(fom_entry *row, const char *base)
{
    describe_array(row, base, "Dynamic", "HLAvariableArray");
}

static void add_families(fom_entry *table, const char *tag, const family *each,
                         void (*describe)(fom_entry *, const char *))
{
    for (; each->base; each++) {
        g_auto(GStrv) names = g_strsplit(each->names, " ", -1);
        for (char **name = names; *name; name++) {
            fom_entry *row = standard_row(table, tag, *name);
            if (row)
                describe(row, each->base);
        }
    }
}

static void add_enumerators(fom_entry *row, const char *list, int value, int step)
{
    g_auto(GStrv) names = g_strsplit(list, " ", -1);
    for (char **name = names; *name; name++, value += step) {
        char digits[sizeof "-2147483648"];
        snprintf(digits, sizeof digits, "%d", value);
        entry_put(entry_put(row, "enumerator", *name), "value", digits);
    }
}

void standard_datatypes(fom_entry *table)
{
    for (size_t i = 0; i < G_N_ELEMENTS(basics); i++) {
        fom_entry *row = standard_row(table, "basicData", basics[i].name);
        if (!row)
            continue;
        entry_put(row, "size", basics[i].bits);
        entry_put(row, "endian", basics[i].endian);
    }
    add_families(table, "simpleData", simples, describe_simple);
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++) {
        fom_entry *row = standard_row(table, "referenceDataType", references[i].name);
        if (!row)
            continue;
        entry_put(row, "representation", references[i].representation);
        entry_put(row, "referenceClass", references[i].target);
        entry_put(row, "referencedAttribute", references[i].representation);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(enumerations); i++) {
        fom_entry *row = standard_row(table, "enumeratedData", enumerations[i].name);
        if (!row)
            continue;
        entry_put(row, "representation", enumerations[i].representation);
        add_enumerators(row, enumerations[i].enumerators, enumerations[i].first, enumerations[i].step);
    }
    add_families(table, "arrayData", variable_arrays, describe_variable_array);
    describe_array(entry_put(table, "arrayData", "HLAtoken"), "HLAbyte", "0", "HLAfixedArray");
    for (size_t i = 0; i < G_N_ELEMENTS(records); i++) {
        fom_entry *row = standard_row(table, "fixedRecordData", records[i].name);
        if (!row)
            continue;
        entry_put(row, "encoding", "HLAfixedRecord");
        standard_members(row, "field", records[i].fields);
    }
}
