// The workloads. After `declare` comes `run`, which is timed and returns this federate's share of the count.
#pragma once

#include "federate.h"

#include <cmath>
#include <queue>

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
