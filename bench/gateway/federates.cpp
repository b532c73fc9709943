// Times federates that use an RTI through the standard 2010 C++ API. Each has a thread and a connection of its own.
//
//     c++ -std=c++14 -O2 -pthread -isystem API_FOLDER federates.cpp RTI_LIBRARY -o federates
//     ./federates SETTINGS updates|steps|phold FEDERATES SIZE
//
// SETTINGS is the local settings designator, such as crcAddress=127.0.0.1:15164,FedPro.asyncUpdates=true.
#include "federate.h"

#include <atomic>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <queue>
#include <thread>
#include <unistd.h>

// Each federate has an instance, which the next one reflects.
class Ring : public Federate
{
  protected:
    ObjectInstanceHandle instance;
    AttributeHandleValueMap values;

  public:
    using Federate::Federate;

    void declare()
    {
        int previous = (index + plan.federates - 1) % plan.federates;
        ObjectClassHandle own = rti->getObjectClassHandle(L"Thing" + std::to_wstring(index));
        ObjectClassHandle heard = rti->getObjectClassHandle(L"Thing" + std::to_wstring(previous));
        AttributeHandle attribute = rti->getAttributeHandle(own, L"Value");
        rti->publishObjectClassAttributes(own, {attribute});
        rti->subscribeObjectClassAttributes(heard, {rti->getAttributeHandle(heard, L"Value")});
        synchronize(L"declared");
        instance = rti->registerObjectInstance(own);
        values[attribute] = value;
    }
};

// The first federate sends SIZE updates in receive order, and the second reflects them.
struct Updates : Ring {
    using Ring::Ring;

    int64_t run()
    {
        for (int64_t i = 0; index == 0 && i < plan.size; i++)
            rti->updateAttributeValues(instance, values, no_tag);
        while (index == 1 && received < plan.size)
            rti->evokeCallback(1);
        return received;
    }
};

// As the model hla-steps.
struct Steps : Ring {
    using Ring::Ring;

    void declare()
    {
        Ring::declare();
        join_time(1);
    }

    int64_t run()
    {
        for (int64_t step = 1; step <= plan.size; step++) {
            HLAfloat64Time next(static_cast<double>(step));
            rti->updateAttributeValues(instance, values, no_tag, next);
            rti->timeAdvanceRequest(next);
            await(is_granted);
            if (received != step)
                throw RTIinternalError(L"a grant came before its update");
        }
        return index == 0 ? received : 0;
    }
};

// As `fedwarp run hla-phold --lps FEDERATES --remote 1 --end SIZE`, with the same number of events.
class Phold : public Federate
{
    static constexpr double lookahead = 0.1, mean = 0.9;
    static constexpr int population = 16;
    uint64_t counter = index * 0x9e3779b97f4a7c15;
    std::priority_queue<double, std::vector<double>, std::greater<>> own_hops;
    std::vector<std::pair<InteractionClassHandle, ParameterHandleValueMap>> routes;

    uint64_t scramble()
    {
        counter += 0xa0761d6478bd642f;
        __uint128_t wide = static_cast<__uint128_t>(counter) * (counter ^ 0xe7037ed1a0b428db);
        return static_cast<uint64_t>(wide ^ (wide >> 64));
    }

    double draw()
    {
        return std::ldexp(static_cast<double>(scramble() >> 11), -53);
    }

    double delay()
    {
        return lookahead - mean * std::log(1 - draw());
    }

    void hop()
    {
        draw(); // for whether the hop is remote
        int to = static_cast<int>(draw() * plan.federates);
        double at = now + delay();
        if (to == index)
            own_hops.push(at);
        else
            rti->sendInteraction(routes[to].first, routes[to].second, no_tag, HLAfloat64Time(at));
    }

  public:
    using Federate::Federate;

    void declare()
    {
        for (int to = 0; to < plan.federates; to++) {
            InteractionClassHandle route = rti->getInteractionClassHandle(L"Hop" + std::to_wstring(to));
            routes.push_back({route, {{rti->getParameterHandle(route, L"Value"), value}}});
            rti->publishInteractionClass(route);
        }
        rti->subscribeInteractionClass(routes[index].first);
        join_time(lookahead);
        counter = scramble();
        for (int i = 0; i < population; i++)
            own_hops.push(delay());
    }

    int64_t run()
    {
        const auto end = static_cast<double>(plan.size);
        for (int64_t events = 0;;) {
            rti->nextMessageRequest(HLAfloat64Time(own_hops.empty() ? end : std::min(end, own_hops.top())));
            await(is_granted);
            if (now >= end)
                return events;
            for (; !own_hops.empty() && own_hops.top() <= now; own_hops.pop())
                received++;
            for (; received; received--, events++)
                hop();
        }
    }
};

static std::string write_fom(int federates)
{
    std::string path = "bench-" + std::to_string(getpid()) + ".xml";
    const char *manner = "<transportation>HLAreliable</transportation><order>TimeStamp</order>";
    const char *value = "<name>Value</name><dataType>HLAopaqueData</dataType>";
    std::ofstream fom(path);
    fom << "<objectModel xmlns='http://standards.ieee.org/IEEE1516-2010'>"
           "<objects><objectClass><name>HLAobjectRoot</name>";
    for (int i = 0; i < federates; i++)
        fom << "<objectClass><name>Thing" << i << "</name><attribute>" << value << manner
            << "</attribute></objectClass>";
    fom << "</objectClass></objects><interactions><interactionClass><name>HLAinteractionRoot</name>";
    for (int i = 0; i < federates; i++)
        fom << "<interactionClass><name>Hop" << i << "</name>" << manner << "<parameter>" << value
            << "</parameter></interactionClass>";
    fom << "</interactionClass></interactions></objectModel>\n";
    return path;
}

static void fail(const Exception &thrown)
{
    std::wcerr << thrown.what() << std::endl;
    std::_Exit(1);
}

template <class Step> static void in_parallel(int count, Step step)
{
    std::vector<std::thread> threads;
    for (int i = 0; i < count; i++)
        threads.emplace_back([=] {
            try {
                step(i);
            } catch (const Exception &thrown) {
                fail(thrown);
            }
        });
    for (std::thread &thread : threads)
        thread.join();
}

template <class Kind> static void measure(const Plan &plan, const char *unit)
{
    std::vector<std::unique_ptr<Kind>> federates;
    for (int i = 0; i < plan.federates; i++)
        federates.emplace_back(new Kind(plan, i));
    in_parallel(plan.federates, [&](int i) {
        federates[i]->declare();
        federates[i]->synchronize(L"ready");
    });
    std::atomic<int64_t> count(0);
    auto start = std::chrono::steady_clock::now();
    in_parallel(plan.federates, [&](int i) { count += federates[i]->run(); });
    std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    std::wcout << count << " " << unit << " in " << time.count() << " s: " << std::lround(count / time.count())
               << " a second" << std::endl;
    for (auto &federate : federates)
        federate->leave();
}

static std::wstring widen(const std::string &text)
{
    return std::wstring(text.begin(), text.end());
}

int main(int count, char **arguments)
{
    std::string kind = count == 5 ? arguments[2] : "";
    if ((kind != "updates" && kind != "steps" && kind != "phold") || std::atoi(arguments[3]) < 2) {
        std::wcerr << "usage: federates SETTINGS updates|steps|phold FEDERATES SIZE, with 2 or more federates\n";
        return 2;
    }
    int federates = std::atoi(arguments[3]);
    std::string fom = write_fom(federates);
    Plan plan = {widen(arguments[1]), L"bench" + std::to_wstring(getpid()), widen(fom), federates,
                 std::atoll(arguments[4])};
    try {
        if (kind == "updates")
            measure<Updates>(plan, "updates");
        else if (kind == "steps")
            measure<Steps>(plan, "steps");
        else
            measure<Phold>(plan, "events");
    } catch (const Exception &thrown) {
        fail(thrown);
    }
    return std::remove(fom.c_str());
}
