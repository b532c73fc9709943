// A federate that calls the services that it reads, and prints its callbacks; puppets.py describes the lines.
#include "reporter.h"

#include <clocale>
#include <cxxabi.h>
#include <functional>

struct Puppet {
    Reporter reporter;
    std::unique_ptr<RTIambassador> rti{RTIambassadorFactory().createRTIambassador().release()};
};

// By name, then by the number of parameters.
static std::map<std::string, std::map<size_t, std::function<Text(Puppet &, const Words &)>>> services;

template <class Call> Text answer(Call call, As<void>)
{
    call();
    return L"";
}

template <class Call, class Result> Text answer(Call call, As<Result>)
{
    return show(call());
}

template <class Result, class... Parameters, size_t... i>
void offer(const char *name, Result (RTIambassador::*service)(Parameters...), std::index_sequence<i...>)
{
    services[name][sizeof...(i)] = [service](Puppet &puppet, const Words &words) {
        return answer([&] { return (*puppet.rti.*service)(parse(words[i], As<std::decay_t<Parameters>>())...); },
                      As<Result>());
    };
}

template <class Result, class... Parameters>
void offer(const char *name, Result (RTIambassador::*service)(Parameters...))
{
    offer(name, service, std::index_sequence_for<Parameters...>());
}

// Each of these picks the overload with that many parameters.
template <class R, class A> auto with_1(R (RTIambassador::*service)(A))
{
    return service;
}

template <class R, class A, class B> auto with_2(R (RTIambassador::*service)(A, B))
{
    return service;
}

template <class R, class A, class B, class C> auto with_3(R (RTIambassador::*service)(A, B, C))
{
    return service;
}

template <class R, class A, class B, class C, class D> auto with_4(R (RTIambassador::*service)(A, B, C, D))
{
    return service;
}

template <class R, class A, class B, class C, class D, class E> auto with_5(R (RTIambassador::*service)(A, B, C, D, E))
{
    return service;
}

#define OFFER(name) offer(#name, &RTIambassador::name)
#define OVERLOAD(name, count) offer(#name, with_##count(&RTIambassador::name))

static void offer_plain_services()
{
    OFFER(disconnect), OFFER(destroyFederationExecution), OFFER(resignFederationExecution);
    OVERLOAD(registerFederationSynchronizationPoint, 2), OFFER(synchronizationPointAchieved);
    OVERLOAD(requestFederationSave, 1), OVERLOAD(requestFederationSave, 2), OFFER(federateSaveBegun);
    OFFER(federateSaveComplete), OFFER(federateSaveNotComplete), OFFER(requestFederationRestore);
    OFFER(federateRestoreComplete), OFFER(publishObjectClassAttributes), OFFER(subscribeObjectClassAttributes);
    OFFER(publishInteractionClass), OFFER(subscribeInteractionClass), OFFER(reserveObjectInstanceName);
    OVERLOAD(registerObjectInstance, 1), OVERLOAD(registerObjectInstance, 2);
    OVERLOAD(updateAttributeValues, 3), OVERLOAD(updateAttributeValues, 4);
    OVERLOAD(sendInteraction, 3), OVERLOAD(sendInteraction, 4);
    OVERLOAD(deleteObjectInstance, 2), OVERLOAD(deleteObjectInstance, 3);
    OFFER(unconditionalAttributeOwnershipDivestiture), OFFER(negotiatedAttributeOwnershipDivestiture);
    OFFER(confirmDivestiture), OFFER(attributeOwnershipAcquisition), OFFER(attributeOwnershipAcquisitionIfAvailable);
    OFFER(attributeOwnershipReleaseDenied), OFFER(cancelAttributeOwnershipAcquisition), OFFER(queryAttributeOwnership);
    OFFER(isAttributeOwnedByFederate), OFFER(enableTimeRegulation), OFFER(disableTimeRegulation);
    OFFER(enableTimeConstrained), OFFER(timeAdvanceRequest), OFFER(timeAdvanceRequestAvailable);
    OFFER(nextMessageRequest), OFFER(nextMessageRequestAvailable), OFFER(flushQueueRequest), OFFER(modifyLookahead);
    OFFER(enableAsynchronousDelivery), OFFER(retract), OFFER(createRegion), OFFER(commitRegionModifications);
    OFFER(deleteRegion), OVERLOAD(registerObjectInstanceWithRegions, 2), OFFER(associateRegionsForUpdates);
    OFFER(subscribeObjectClassAttributesWithRegions), OFFER(subscribeInteractionClassWithRegions);
    OVERLOAD(sendInteractionWithRegions, 4), OVERLOAD(sendInteractionWithRegions, 5);
    OFFER(getRangeBounds), OFFER(setRangeBounds), OFFER(getDimensionHandle), OFFER(getFederateHandle);
    OFFER(getObjectClassHandle), OFFER(getAttributeHandle), OFFER(getInteractionClassHandle), OFFER(getParameterHandle);
    OFFER(getObjectInstanceName), OFFER(evokeCallback), OFFER(evokeMultipleCallbacks);
#if EDITION == 2010
    OFFER(enableAttributeScopeAdvisorySwitch);
#else
    OFFER(setAttributeScopeAdvisorySwitch);
#endif
}

static void offer_other_services()
{
    services["connect"][1] = [](Puppet &puppet, const Words &words) {
#if EDITION == 2010
        puppet.rti->connect(puppet.reporter, HLA_EVOKED, L"crcAddress=" + words[0]);
#else
        puppet.rti->connect(puppet.reporter, HLA_EVOKED,
                            RtiConfiguration::createConfiguration().withRtiAddress(words[0]));
#endif
        return L"";
    };
    services["createFederationExecution"][2] = [](Puppet &puppet, const Words &words) {
        puppet.rti->createFederationExecution(words[0], words[1], L"HLAfloat64Time");
        return L"";
    };
    services["joinFederationExecution"][3] = [](Puppet &puppet, const Words &words) {
        return show(puppet.rti->joinFederationExecution(words[0], words[1], words[2]));
    };
    services["queryLogicalTime"][0] = [](Puppet &puppet, const Words &) {
        HLAfloat64Time time;
        puppet.rti->queryLogicalTime(time);
        return show(time.getTime());
    };
    services["queryLookahead"][0] = [](Puppet &puppet, const Words &) {
        HLAfloat64Interval lookahead;
        puppet.rti->queryLookahead(lookahead);
        return show(lookahead.getInterval());
    };
    services["queryGALT"][0] = [](Puppet &puppet, const Words &) {
        HLAfloat64Time time;
        return puppet.rti->queryGALT(time) ? show(time.getTime()) : L"";
    };
}

static Text call(Puppet &puppet, const Text &service, Words words)
{
    const auto &overloads = services.at(std::string(service.begin(), service.end()));
    auto overload = overloads.lower_bound(words.size());
    if (overload == overloads.end())
        throw std::invalid_argument("too many arguments");
    words.resize(overload->first);
    return overload->second(puppet, words);
}

int main()
{
    std::setlocale(LC_ALL, "C.UTF-8");
    offer_plain_services();
    offer_other_services();
    std::map<Text, Puppet> puppets;
    for (Text line; std::getline(std::wcin, line); std::wcout << std::endl) {
        Words words = split(line, L'\t');
        try {
            Text result = call(puppets[words.at(0)], words.at(1), Words(words.begin() + 2, words.end()));
            std::wcout << L"=\t" << result;
        } catch (const Exception &thrown) {
            std::string name = abi::__cxa_demangle(typeid(thrown).name(), nullptr, nullptr, nullptr);
            std::wcout << L"!\t" << name.substr(name.rfind(':') + 1).c_str() << L"\t" << thrown.what();
        }
    }
    // A failed test leaves federates joined, whose destructors would wait for a server that has gone.
    std::_Exit(0);
}
