// What the benchmark's federates share. It uses the standard 2010 C++ API alone, so it runs on any RTI.
#pragma once

#include <RTI/NullFederateAmbassador.h>
#include <RTI/RTI1516.h>
#include <RTI/time/HLAfloat64Interval.h>
#include <RTI/time/HLAfloat64Time.h>

#include <cstdint>

using namespace rti1516e;

struct Plan {
    std::wstring settings, federation, fom;
    int federates;
    int64_t size; // updates, steps, or the end time
};

// Federate N has the object class ThingN and the interaction class HopN, each with one Value.
class Federate : public NullFederateAmbassador
{
  public:
    int64_t received = 0;

    Federate(const Plan &plan, int index) : plan(plan), index(index)
    {
        rti->connect(*this, HLA_EVOKED, plan.settings);
        try {
            rti->createFederationExecution(plan.federation, plan.fom, L"HLAfloat64Time");
        } catch (const FederationExecutionAlreadyExists &) {
        }
        rti->joinFederationExecution(L"federate" + std::to_wstring(index), L"bench", plan.federation);
    }

    // Only once all have joined.
    void synchronize(const std::wstring &label)
    {
        if (index == 0)
            rti->registerFederationSynchronizationPoint(label, {});
        await(is_announced);
        rti->synchronizationPointAchieved(label);
        await(is_synchronized);
    }

    void leave()
    {
        rti->resignFederationExecution(CANCEL_THEN_DELETE_THEN_DIVEST);
        try {
            rti->destroyFederationExecution(plan.federation);
        } catch (const FederatesCurrentlyJoined &) {
        } catch (const FederationExecutionDoesNotExist &) {
        }
        rti->disconnect();
    }

  protected:
    const Plan &plan;
    const int index;
    const std::unique_ptr<RTIambassador> rti{RTIambassadorFactory().createRTIambassador().release()};
    const VariableLengthData value{std::string(64, 'x').data(), 64}, no_tag;
    bool is_granted = false;
    double now = 0;

    void await(bool &flag)
    {
        while (!flag)
            rti->evokeCallback(1);
        flag = false;
    }

    void join_time(double lookahead)
    {
        rti->enableTimeRegulation(HLAfloat64Interval(lookahead));
        await(is_granted);
        rti->enableTimeConstrained();
        await(is_granted);
    }

  private:
    bool is_announced = false, is_synchronized = false;

    void announceSynchronizationPoint(const std::wstring &, const VariableLengthData &) noexcept override
    {
        is_announced = true;
    }

    void federationSynchronized(const std::wstring &, const FederateHandleSet &) noexcept override
    {
        is_synchronized = true;
    }

    void timeAdvanceGrant(const LogicalTime &time) noexcept override
    {
        now = dynamic_cast<const HLAfloat64Time &>(time).getTime();
        is_granted = true;
    }

    void timeRegulationEnabled(const LogicalTime &time) noexcept override
    {
        timeAdvanceGrant(time);
    }

    void timeConstrainedEnabled(const LogicalTime &time) noexcept override
    {
        timeAdvanceGrant(time);
    }

    void reflectAttributeValues(ObjectInstanceHandle, const AttributeHandleValueMap &, const VariableLengthData &,
                                OrderType, TransportationType, SupplementalReflectInfo) noexcept override
    {
        received++;
    }

    void reflectAttributeValues(ObjectInstanceHandle, const AttributeHandleValueMap &, const VariableLengthData &,
                                OrderType, TransportationType, const LogicalTime &, OrderType, MessageRetractionHandle,
                                SupplementalReflectInfo) noexcept override
    {
        received++;
    }

    void reflectAttributeValues(ObjectInstanceHandle, const AttributeHandleValueMap &, const VariableLengthData &,
                                OrderType, TransportationType, const LogicalTime &, OrderType,
                                SupplementalReflectInfo) noexcept override
    {
        received++;
    }

    void receiveInteraction(InteractionClassHandle, const ParameterHandleValueMap &, const VariableLengthData &,
                            OrderType, TransportationType, const LogicalTime &, OrderType,
                            SupplementalReceiveInfo) noexcept override
    {
        received++;
    }

    void receiveInteraction(InteractionClassHandle, const ParameterHandleValueMap &, const VariableLengthData &,
                            OrderType, TransportationType, const LogicalTime &, OrderType, MessageRetractionHandle,
                            SupplementalReceiveInfo) noexcept override
    {
        received++;
    }
};
