// A federate ambassador that prints each callback as a puppet's line.
#pragma once

#include "words.h"

#include <RTI/NullFederateAmbassador.h>

#include <iostream>
#include <typeindex>

template <class Value> Text field(const Value &value)
{
    static const std::map<std::type_index, Text> keys = {{typeid(Text), L"text"},
                                                         {typeid(VariableLengthData), L"tag"},
                                                         {typeid(LogicalTime), L"time"},
                                                         {typeid(OrderType), L"order"},
                                                         {typeid(ObjectInstanceHandle), L"instance"},
                                                         {typeid(ObjectClassHandle), L"kind"},
                                                         {typeid(InteractionClassHandle), L"kind"},
                                                         {typeid(AttributeHandle), L"attributes"},
                                                         {typeid(AttributeHandleSet), L"attributes"},
                                                         {typeid(AttributeHandleValueMap), L"values"},
                                                         {typeid(ParameterHandleValueMap), L"values"},
                                                         {typeid(FederateHandle), L"federate"},
                                                         {typeid(FederateHandleSet), L"federates"},
                                                         {typeid(MessageRetractionHandle), L"retraction"}};
    return L"\t" + keys.at(typeid(Value)) + L"=" + show(value);
}

inline Text field(const MessageRetractionHandle *optional)
{
    return optional ? field(*optional) : L"";
}

template <class... Values> void report(const char *callback, const Values &...values)
{
    std::wcout << L"*\t" << callback;
    for (const Text &text : std::initializer_list<Text>{field(values)...})
        std::wcout << text;
    std::wcout << L"\n";
}

#define CALLBACK(name, parameters, ...)    \
    void name parameters noexcept override \
    {                                      \
        report(#name, ##__VA_ARGS__);      \
    }

// 2010 passes handles by value, and 2025 gives more callbacks a tag.
#if EDITION == 2010
template <class Handle> using In = Handle;
using Queried = AttributeHandle;
#define NEW_TAG
#else
template <class Handle> using In = const Handle &;
using Queried = const AttributeHandleSet &;
#define NEW_TAG , Tag
#endif

class Reporter : public NullFederateAmbassador
{
    using Label = const Text &;
    using Tag = const VariableLengthData &;
    using Time = const LogicalTime &;
    using Instance = In<ObjectInstanceHandle>;
    using Interaction = In<InteractionClassHandle>;
    using Federate = In<FederateHandle>;
    using Attributes = const AttributeHandleSet &;
    using Values = const AttributeHandleValueMap &;
    using Parameters = const ParameterHandleValueMap &;
    using Order = OrderType;

    CALLBACK(connectionLost, (Label why), why)
    CALLBACK(synchronizationPointRegistrationSucceeded, (Label label), label)
    CALLBACK(announceSynchronizationPoint, (Label label, Tag tag), label, tag)
    CALLBACK(federationSynchronized, (Label label, const FederateHandleSet &failed), label, failed)
    CALLBACK(initiateFederateSave, (Label label), label)
    CALLBACK(initiateFederateSave, (Label label, Time t), label, t)
    CALLBACK(federationSaved, ())
    CALLBACK(federationNotSaved, (SaveFailureReason))
    CALLBACK(requestFederationRestoreSucceeded, (Label label), label)
    CALLBACK(requestFederationRestoreFailed, (Label label), label)
    CALLBACK(federationRestoreBegun, ())
    CALLBACK(initiateFederateRestore, (Label label, Label name, Federate f), label, name, f)
    CALLBACK(federationRestored, ())
    CALLBACK(federationNotRestored, (RestoreFailureReason))
    CALLBACK(objectInstanceNameReservationSucceeded, (Label name), name)
    CALLBACK(objectInstanceNameReservationFailed, (Label name), name)
    CALLBACK(discoverObjectInstance, (Instance i, In<ObjectClassHandle> c, Label name, Federate f), i, c, name, f)
    CALLBACK(attributesInScope, (Instance i, Attributes a), i, a)
    CALLBACK(attributesOutOfScope, (Instance i, Attributes a), i, a)
    CALLBACK(provideAttributeValueUpdate, (Instance i, Attributes a, Tag tag), i, a, tag)
    CALLBACK(requestAttributeOwnershipAssumption, (Instance i, Attributes a, Tag tag), i, a, tag)
    CALLBACK(requestDivestitureConfirmation, (Instance i, Attributes a NEW_TAG), i, a)
    CALLBACK(attributeOwnershipAcquisitionNotification, (Instance i, Attributes a, Tag tag), i, a, tag)
    CALLBACK(attributeOwnershipUnavailable, (Instance i, Attributes a NEW_TAG), i, a)
    CALLBACK(requestAttributeOwnershipRelease, (Instance i, Attributes a, Tag tag), i, a, tag)
    CALLBACK(confirmAttributeOwnershipAcquisitionCancellation, (Instance i, Attributes a), i, a)
    CALLBACK(informAttributeOwnership, (Instance i, Queried a, Federate owner), i, a, owner)
    CALLBACK(attributeIsNotOwned, (Instance i, Queried a), i, a)
    CALLBACK(timeRegulationEnabled, (Time t), t)
    CALLBACK(timeConstrainedEnabled, (Time t), t)
    CALLBACK(timeAdvanceGrant, (Time t), t)
    CALLBACK(requestRetraction, (In<MessageRetractionHandle> r), r)

#if EDITION == 2010
    using Way = TransportationType;
    using Retraction = MessageRetractionHandle;
    using Reflected = SupplementalReflectInfo;
    using Received = SupplementalReceiveInfo;
    using Removed = SupplementalRemoveInfo;

    CALLBACK(discoverObjectInstance, (Instance i, ObjectClassHandle c, Label name), i, c, name)
    CALLBACK(reflectAttributeValues, (Instance i, Values v, Tag tag, Order, Way, Reflected), i, v, tag)
    CALLBACK(reflectAttributeValues, (Instance i, Values v, Tag tag, Order sent, Way, Time t, Order got, Reflected), i,
             v, tag, t, sent, got)
    CALLBACK(reflectAttributeValues,
             (Instance i, Values v, Tag tag, Order sent, Way, Time t, Order got, Retraction r, Reflected), i, v, tag, t,
             sent, got, r)
    CALLBACK(receiveInteraction, (Interaction c, Parameters v, Tag tag, Order, Way, Received), c, v, tag)
    CALLBACK(receiveInteraction, (Interaction c, Parameters v, Tag tag, Order sent, Way, Time t, Order got, Received),
             c, v, tag, t, sent, got)
    CALLBACK(receiveInteraction,
             (Interaction c, Parameters v, Tag tag, Order sent, Way, Time t, Order got, Retraction r, Received), c, v,
             tag, t, sent, got, r)
    CALLBACK(removeObjectInstance, (Instance i, Tag tag, Order, Removed), i, tag)
    CALLBACK(removeObjectInstance, (Instance i, Tag tag, Order sent, Time t, Order got, Removed), i, tag, t, sent, got)
    CALLBACK(removeObjectInstance, (Instance i, Tag tag, Order sent, Time t, Order got, Retraction r, Removed), i, tag,
             t, sent, got, r)
#else
    using Way = const TransportationTypeHandle &;
    using Retraction = const MessageRetractionHandle *;
    using Regions = const RegionHandleSet *;

    CALLBACK(flushQueueGrant, (Time t, Time optimistic), t, optimistic)
    CALLBACK(reflectAttributeValues, (Instance i, Values v, Tag tag, Way, Federate f, Regions), i, v, tag, f)
    CALLBACK(reflectAttributeValues,
             (Instance i, Values v, Tag tag, Way, Federate f, Regions, Time t, Order sent, Order got, Retraction r), i,
             v, tag, f, t, sent, got, r)
    CALLBACK(receiveInteraction, (Interaction c, Parameters v, Tag tag, Way, Federate f, Regions), c, v, tag, f)
    CALLBACK(receiveInteraction,
             (Interaction c, Parameters v, Tag tag, Way, Federate f, Regions, Time t, Order sent, Order got,
              Retraction r),
             c, v, tag, f, t, sent, got, r)
    CALLBACK(removeObjectInstance, (Instance i, Tag tag, Federate f), i, tag, f)
    CALLBACK(removeObjectInstance, (Instance i, Tag tag, Federate f, Time t, Order sent, Order got, Retraction r), i,
             tag, f, t, sent, got, r)
#endif
};
