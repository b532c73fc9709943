// One of two federates that work as those of the Space FOM do: immediate callbacks, calls from two threads and from a
// callback, time in int64 microseconds, and start-up by synchronization points. Space.java is the same.
// usage: space HOST:PORT FOM NAME PEER FRAMES
#include <RTI/NullFederateAmbassador.h>
#include <RTI/RTI1516.h>
#include <RTI/time/HLAinteger64Interval.h>
#include <RTI/time/HLAinteger64Time.h>

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <iostream>
#include <mutex>
#include <thread>

using namespace rti1516e;
using Text = std::wstring;

// The start is odd and above 2^53, so a time that passed through a double would change.
static const Integer64 start = 9007199254740993, frame = 250000;

static Text widen(const std::string &text)
{
    return Text(text.begin(), text.end());
}

static Text time_of(const LogicalTime &time)
{
    return std::to_wstring(dynamic_cast<const HLAinteger64Time &>(time).getTime());
}

static AttributeHandleValueMap value(AttributeHandle attribute, const Text &text)
{
    std::string bytes(text.begin(), text.end());
    return {{attribute, VariableLengthData(bytes.data(), bytes.size())}};
}

static Text text_of(const AttributeHandleValueMap &values)
{
    const VariableLengthData &bytes = values.begin()->second;
    return widen(std::string(static_cast<const char *>(bytes.data()), bytes.size()));
}

class Space : public NullFederateAmbassador
{
    std::unique_ptr<RTIambassador> rti{RTIambassadorFactory().createRTIambassador().release()};
    Text name, peer;
    AttributeHandle level, label;
    ObjectInstanceHandle own;
    std::mutex mutex;
    std::condition_variable changed;
    std::set<Text> heard;

    void note(const Text &event)
    {
        std::lock_guard<std::mutex> lock(mutex);
        std::wcout << event << std::endl;
        heard.insert(event);
        changed.notify_all();
    }

    void await(const Text &event)
    {
        std::unique_lock<std::mutex> lock(mutex);
        changed.wait(lock, [&] { return heard.count(event); });
    }

    void pass(const Text &point)
    {
        if (name < peer)
            rti->registerFederationSynchronizationPoint(point, {});
        await(L"announced " + point);
        rti->synchronizationPointAchieved(point);
        await(L"synchronized " + point);
    }

    void advance(Integer64 time)
    {
        rti->timeAdvanceRequest(HLAinteger64Time(time));
        await(L"granted " + std::to_wstring(time));
    }

    void initialize()
    {
        ObjectClassHandle tank = rti->getObjectClassHandle(L"Tank");
        level = rti->getAttributeHandle(tank, L"Level");
        label = rti->getAttributeHandle(tank, L"Label");
        rti->enableAsynchronousDelivery();
        rti->publishObjectClassAttributes(tank, {level, label});
        rti->subscribeObjectClassAttributes(tank, {level, label});
        rti->reserveObjectInstanceName(name);
        await(L"reserved " + name);
        own = rti->registerObjectInstance(tank, name);
        await(L"discovered " + peer);
        pass(L"objects_discovered");
        rti->requestAttributeValueUpdate(rti->getObjectInstanceHandle(peer), {label}, {});
        await(L"label " + peer);
        rti->enableTimeConstrained();
        await(L"constrained");
        rti->enableTimeRegulation(HLAinteger64Interval(frame));
        await(L"regulating");
        pass(L"initialization_completed");
        advance(start);
    }

    void run_frames(int frames)
    {
        std::atomic<bool> is_done(false);
        std::thread executive([&] {
            for (int i = 1; i <= frames; i++) {
                HLAinteger64Time next(start + i * frame);
                rti->updateAttributeValues(own, value(level, name + std::to_wstring(i)), {}, next);
                advance(next.getTime());
            }
            is_done = true;
        });
        HLAinteger64Time last(start), now;
        while (!is_done) {
            rti->queryLogicalTime(now);
            if (now < last || rti->getObjectInstanceName(own) != name)
                note(L"a wrong answer");
            last = now;
        }
        executive.join();
    }

    void objectInstanceNameReservationSucceeded(const Text &reserved) noexcept override
    {
        note(L"reserved " + reserved);
    }

    void discoverObjectInstance(ObjectInstanceHandle, ObjectClassHandle, const Text &found) noexcept override
    {
        note(L"discovered " + found);
    }

    void discoverObjectInstance(ObjectInstanceHandle instance, ObjectClassHandle kind, const Text &found,
                                FederateHandle) noexcept override
    {
        discoverObjectInstance(instance, kind, found);
    }

    void announceSynchronizationPoint(const Text &point, const VariableLengthData &) noexcept override
    {
        note(L"announced " + point);
    }

    void federationSynchronized(const Text &point, const FederateHandleSet &) noexcept override
    {
        note(L"synchronized " + point);
    }

    void provideAttributeValueUpdate(ObjectInstanceHandle instance, const AttributeHandleSet &,
                                     const VariableLengthData &) noexcept override
    {
        rti->updateAttributeValues(instance, value(label, name), {});
    }

    void reflectAttributeValues(ObjectInstanceHandle, const AttributeHandleValueMap &values, const VariableLengthData &,
                                OrderType, TransportationType, SupplementalReflectInfo) noexcept override
    {
        note(L"label " + text_of(values));
    }

    void reflectAttributeValues(ObjectInstanceHandle, const AttributeHandleValueMap &values, const VariableLengthData &,
                                OrderType, TransportationType, const LogicalTime &time, OrderType,
                                MessageRetractionHandle, SupplementalReflectInfo) noexcept override
    {
        note(L"level " + text_of(values) + L" " + time_of(time));
    }

    void timeConstrainedEnabled(const LogicalTime &) noexcept override
    {
        note(L"constrained");
    }

    void timeRegulationEnabled(const LogicalTime &) noexcept override
    {
        note(L"regulating");
    }

    void timeAdvanceGrant(const LogicalTime &time) noexcept override
    {
        note(L"granted " + time_of(time));
    }

  public:
    void run(char **arguments)
    {
        name = widen(arguments[3]);
        peer = widen(arguments[4]);
        rti->connect(*this, HLA_IMMEDIATE, L"crcAddress=" + widen(arguments[1]));
        try {
            rti->createFederationExecution(L"space", widen(arguments[2]), L"HLAinteger64Time");
        } catch (const FederationExecutionAlreadyExists &) {
        }
        rti->joinFederationExecution(name, L"vehicle", L"space");
        initialize();
        run_frames(std::stoi(arguments[5]));
        pass(L"mtr_shutdown");
        rti->resignFederationExecution(DELETE_OBJECTS);
        rti->disconnect();
    }
};

int main(int count, char **arguments)
{
    std::signal(SIGPIPE, SIG_IGN); // or the client would die in sending on a broken connection, rather than resume
    Space space;
    try {
        if (count == 6)
            space.run(arguments);
        return count != 6;
    } catch (const Exception &thrown) {
        std::wcout << thrown.what() << std::endl;
        std::_Exit(1);
    }
}
