"""Each group of services through each client, against what the standard asks for."""

import pytest

from programs import FOM
from puppets import Refused


@pytest.fixture
def pair(address, connect):
    federates = {name: connect(address) for name in ("anna", "björn")}
    federates["anna"].createFederationExecution("works", FOM)
    for name, federate in federates.items():
        federate.joinFederationExecution(name, "puppet", "works")
    for federate in federates.values():
        for name in federates:
            federate.look_up("Federate", name)
        federate.look_up("ObjectClass", "Tank", "Level", "Label")
        federate.look_up("InteractionClass", "Drain", "Amount")
        federate.look_up("Dimension", "Place")
        federate.publishObjectClassAttributes("Tank", ["Level", "Label"])
        federate.publishInteractionClass("Drain")
    return list(federates.values())


def share_tank(a, b):
    b.subscribeObjectClassAttributes("Tank", ["Level", "Label"])
    b.subscribeInteractionClass("Drain")
    a.register("tank", "Tank")
    b.expect("discoverObjectInstance", kind="Tank", text="tank")


def drain(federate, amount, *time):
    return federate.sendInteraction("Drain", {"Amount": amount}, b"", *time)


def advance(time, *federates):
    for federate in federates:
        federate.timeAdvanceRequest(time)


def test_refusals_arrive_as_the_standards_exceptions(pair, address, connect):
    a, b = pair
    a.regulate(1)
    c = connect(address)
    for exception, call in [
        ("FederationExecutionAlreadyExists", lambda: c.createFederationExecution("works", FOM)),
        ("FederationExecutionDoesNotExist", lambda: c.joinFederationExecution("c", "puppet", "other")),
        ("FederateNameAlreadyInUse", lambda: c.call("joinFederationExecution", "anna", "puppet", "works")),
        ("FederateNotExecutionMember", lambda: c.getObjectClassHandle("Tank")),
        ("FederatesCurrentlyJoined", lambda: c.destroyFederationExecution("works")),
        ("NameNotFound", lambda: a.getObjectClassHandle("Pump")),
        ("TimeRegulationAlreadyEnabled", lambda: a.enableTimeRegulation(1)),
        ("InvalidLogicalTime", lambda: drain(a, b"x", 0.5)),
        ("FederateIsExecutionMember", a.disconnect),
    ]:
        with pytest.raises(Refused, match=f": {exception}:"):
            call()
    a.leave()
    b.leave()
    c.destroyFederationExecution("works")
    c.createFederationExecution("works", FOM)


def test_messages_come_in_order_of_time_and_before_their_grant(pair):
    a, b = pair
    share_tank(a, b)
    a.regulate(1)
    b.constrain()
    drain(a, b"late", 4)
    a.updateAttributeValues("tank", {"Level": b"\0\xff"}, b"note", 2.5)
    a.deleteObjectInstance("tank", b"", 6)
    b.nextMessageRequest(10)
    b.expect_nothing()
    advance(3, a)
    a.expect("timeAdvanceGrant", time=3)
    b.expect("reflectAttributeValues", instance="tank", values={"Level": b"\0\xff"}, tag=b"note", time=2.5,
             order=["TIMESTAMP", "TIMESTAMP"])
    b.expect("timeAdvanceGrant", time=2.5)
    assert float(b.queryLogicalTime()) == 2.5
    assert 2.5 <= float(b.queryGALT()) <= 4

    # The sender can still send for time 4, which only an "available" request may be granted.
    b.timeAdvanceRequestAvailable(4)
    b.expect("receiveInteraction", kind="Drain", values={"Amount": b"late"}, time=4)
    b.expect("timeAdvanceGrant", time=4)
    a.modifyLookahead(2)
    assert float(a.queryLookahead()) == 2
    advance(7, b)
    b.expect_nothing()
    a.disableTimeRegulation()
    b.expect("removeObjectInstance", instance="tank", time=6)
    b.expect("timeAdvanceGrant", time=7)


def test_a_retracted_message_is_never_seen_or_is_called_back(pair):
    a, b = pair
    share_tank(a, b)
    a.regulate(1)
    b.constrain()
    a.retract(drain(a, b"unseen", 5))
    regretted = drain(a, b"seen", 6)
    kept = drain(a, b"kept", 7)
    b.flushQueueRequest(0.5)
    seen = b.expect("receiveInteraction", values={"Amount": b"seen"}, time=6)
    b.expect("receiveInteraction", values={"Amount": b"kept"}, time=7)
    if b.edition == 2010:
        b.expect("timeAdvanceGrant", time=0.5)
    else:
        assert b.expect("flushQueueGrant")["time"][0] == 0.5
    a.retract(regretted)
    advance(8, b, a)
    b.expect("requestRetraction", retraction=seen["retraction"])
    b.expect("timeAdvanceGrant", time=8)
    a.expect("timeAdvanceGrant", time=8)
    with pytest.raises(Refused, match="MessageCanNoLongerBeRetracted"):
        a.retract(kept)


def test_ownership_is_pulled_pushed_and_dropped(pair):
    a, b = pair
    share_tank(a, b)
    a.subscribeObjectClassAttributes("Tank", ["Label"])
    label = {"instance": "tank", "attributes": ["Label"]}
    b.attributeOwnershipAcquisitionIfAvailable("tank", ["Label"])
    b.expect("attributeOwnershipUnavailable", **label)
    b.attributeOwnershipAcquisition("tank", ["Label"], b"please")
    a.expect("requestAttributeOwnershipRelease", **label, tag=b"please")
    a.unconditionalAttributeOwnershipDivestiture("tank", ["Label"])
    b.expect("attributeOwnershipAcquisitionNotification", **label)
    assert [federate.isAttributeOwnedByFederate("tank", "Label") for federate in pair] == ["false", "true"]
    with pytest.raises(Refused, match="AttributeNotOwned"):
        a.updateAttributeValues("tank", {"Label": b"mine"})
    b.updateAttributeValues("tank", {"Label": b"mine"})
    a.expect("reflectAttributeValues", instance="tank", values={"Label": b"mine"}, time=None)
    a.queryAttributeOwnership("tank", ["Label"])
    a.expect("informAttributeOwnership", **label, federate="björn")

    b.negotiatedAttributeOwnershipDivestiture("tank", ["Label"], b"offer")
    a.expect("requestAttributeOwnershipAssumption", **label, tag=b"offer")
    a.attributeOwnershipAcquisition("tank", ["Label"], b"")
    b.expect("requestDivestitureConfirmation", **label)
    b.confirmDivestiture("tank", ["Label"], b"yours")
    a.expect("attributeOwnershipAcquisitionNotification", **label, tag=b"yours")

    b.attributeOwnershipAcquisition("tank", ["Label"], b"")
    a.expect("requestAttributeOwnershipRelease", **label)
    b.cancelAttributeOwnershipAcquisition("tank", ["Label"])
    b.expect("confirmAttributeOwnershipAcquisitionCancellation", **label)
    a.unconditionalAttributeOwnershipDivestiture("tank", ["Label"])
    b.expect("requestAttributeOwnershipAssumption", **label)
    b.queryAttributeOwnership("tank", ["Label"])
    b.expect("attributeIsNotOwned", **label)


def test_only_what_overlaps_is_delivered(pair):
    a, b = pair
    heard = b.region(Place=[10, 20])
    assert b.getRangeBounds(heard, "Place") == "10,20"
    b.ask_for_scope_advisories()
    b.subscribeObjectClassAttributesWithRegions("Tank", (["Level"], [heard]))
    b.subscribeInteractionClassWithRegions("Drain", [heard])
    place = a.region(Place=[0, 1])
    tank = a.registerObjectInstanceWithRegions("Tank", (["Level"], [place]))
    for at in (9, 10, 19, 20, 15):
        a.move(place, Place=[at, at + 1])
        a.updateAttributeValues(tank, {"Level": bytes([at])})
        a.sendInteractionWithRegions("Drain", {"Amount": bytes([at])}, [place])
        if 10 <= at < 20:
            events = [event for event in b.until("receiveInteraction") if "values" in event]
            assert [event["values"] for event in events] == [{"Level": bytes([at])}, {"Amount": bytes([at])}]
        elif at == 20:
            b.expect("attributesOutOfScope", attributes=["Level"])
    with pytest.raises(Refused, match="RegionInUseForUpdateOrSubscription"):
        b.deleteRegion(heard)
    with pytest.raises(Refused, match="InvalidRangeBound"):
        b.setRangeBounds(heard, "Place", [0, 101])


def test_a_restore_brings_back_times_and_owners(pair):
    a, b = pair
    share_tank(a, b)
    a.regulate(1)
    a.requestFederationSave("early")
    for federate in pair:
        federate.expect("initiateFederateSave", text="early")
        federate.federateSaveBegun()
    with pytest.raises(Refused, match="SaveInProgress"):
        drain(a, b"meanwhile")
    for federate in pair:
        federate.federateSaveComplete()
    for federate in pair:
        federate.expect("federationSaved")

    b.attributeOwnershipAcquisition("tank", ["Label"], b"")
    a.expect("requestAttributeOwnershipRelease")
    a.unconditionalAttributeOwnershipDivestiture("tank", ["Label"])
    b.expect("attributeOwnershipAcquisitionNotification")
    advance(9, a)
    a.expect("timeAdvanceGrant", time=9)

    a.requestFederationRestore("never made")
    a.expect("requestFederationRestoreFailed", text="never made")
    a.requestFederationRestore("early")
    a.expect("requestFederationRestoreSucceeded", text="early")
    for federate, name in zip(pair, ("anna", "björn")):
        federate.expect("federationRestoreBegun")
        federate.expect("initiateFederateRestore", text=["early", name], federate=name)
        federate.federateRestoreComplete()
    for federate in pair:
        federate.expect("federationRestored")
    assert float(a.queryLogicalTime()) == 0
    assert [federate.isAttributeOwnedByFederate("tank", "Label") for federate in pair] == ["true", "false"]
    a.updateAttributeValues("tank", {"Level": b"again"}, b"", 1)
    b.expect("reflectAttributeValues", instance="tank", values={"Level": b"again"}, time=1)


def test_a_timed_save_keeps_the_messages_after_it(pair):
    a, b = pair
    share_tank(a, b)
    for federate in pair:
        federate.regulate(1)
        federate.constrain()
    drain(a, b"after", 8)
    a.requestFederationSave("at five", 5)
    advance(10, a, b)
    for federate in pair:
        federate.expect("initiateFederateSave", text="at five", time=5)
        federate.federateSaveBegun()
        federate.federateSaveComplete()
    for is_restored in (False, True):
        for federate in pair:
            federate.expect("federationRestored" if is_restored else "federationSaved")
        b.expect("receiveInteraction", values={"Amount": b"after"}, time=8)
        for federate in pair:
            federate.expect("timeAdvanceGrant", time=10)
        if not is_restored:
            b.requestFederationRestore("at five")
            for federate in pair:
                federate.until("initiateFederateRestore")
                federate.federateRestoreComplete()
