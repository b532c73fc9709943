// The Java twin of space.cpp.
// usage: Space HOST:PORT FOM NAME PEER FRAMES
import hla.rti1516e.*;
import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.*;

import java.io.File;
import java.net.URL;
import java.util.*;
import java.util.concurrent.*;

public class Space extends NullFederateAmbassador {
    private static final long START = 9007199254740993L, FRAME = 250000;

    private final RTIambassador rti = RtiFactoryFactory.getRtiFactory().getRtiAmbassador();
    private final Set<String> heard = new HashSet<>();
    private final String name, peer;
    private HLAinteger64TimeFactory times;
    private AttributeHandle level, label;
    private ObjectInstanceHandle own;

    private Space(String name, String peer) throws Exception {
        this.name = name;
        this.peer = peer;
    }

    private synchronized void note(String event) {
        System.out.println(event);
        heard.add(event);
        notifyAll();
    }

    private synchronized void await(String event) throws InterruptedException {
        while (!heard.contains(event))
            wait();
    }

    private AttributeHandleValueMap value(AttributeHandle attribute, String text) throws RTIexception {
        AttributeHandleValueMap values = rti.getAttributeHandleValueMapFactory().create(1);
        values.put(attribute, text.getBytes());
        return values;
    }

    private AttributeHandleSet set(AttributeHandle... attributes) throws RTIexception {
        AttributeHandleSet set = rti.getAttributeHandleSetFactory().create();
        set.addAll(List.of(attributes));
        return set;
    }

    private static long timeOf(LogicalTime time) {
        return ((HLAinteger64Time)time).getValue();
    }

    private void pass(String point) throws Exception {
        if (name.compareTo(peer) < 0)
            rti.registerFederationSynchronizationPoint(point, null);
        await("announced " + point);
        rti.synchronizationPointAchieved(point);
        await("synchronized " + point);
    }

    private void advance(long time) throws Exception {
        rti.timeAdvanceRequest(times.makeTime(time));
        await("granted " + time);
    }

    private void initialize() throws Exception {
        times = (HLAinteger64TimeFactory)rti.getTimeFactory();
        ObjectClassHandle tank = rti.getObjectClassHandle("Tank");
        level = rti.getAttributeHandle(tank, "Level");
        label = rti.getAttributeHandle(tank, "Label");
        rti.enableAsynchronousDelivery();
        rti.publishObjectClassAttributes(tank, set(level, label));
        rti.subscribeObjectClassAttributes(tank, set(level, label));
        rti.reserveObjectInstanceName(name);
        await("reserved " + name);
        own = rti.registerObjectInstance(tank, name);
        await("discovered " + peer);
        pass("objects_discovered");
        rti.requestAttributeValueUpdate(rti.getObjectInstanceHandle(peer), set(label), null);
        await("label " + peer);
        rti.enableTimeConstrained();
        await("constrained");
        rti.enableTimeRegulation(times.makeInterval(FRAME));
        await("regulating");
        pass("initialization_completed");
        advance(START);
    }

    private void runFrames(int frames) throws Exception {
        FutureTask<Void> executive = new FutureTask<>(() -> {
            for (int i = 1; i <= frames; i++) {
                rti.updateAttributeValues(own, value(level, name + i), null, times.makeTime(START + i * FRAME));
                advance(START + i * FRAME);
            }
            return null;
        });
        new Thread(executive).start();
        for (long last = START, now; !executive.isDone(); last = now) {
            now = timeOf(rti.queryLogicalTime());
            if (now < last || !rti.getObjectInstanceName(own).equals(name))
                note("a wrong answer");
        }
        executive.get();
    }

    @Override
    public void objectInstanceNameReservationSucceeded(String reserved) {
        note("reserved " + reserved);
    }

    @Override
    public void discoverObjectInstance(ObjectInstanceHandle instance, ObjectClassHandle kind, String found) {
        note("discovered " + found);
    }

    @Override
    public void discoverObjectInstance(ObjectInstanceHandle instance, ObjectClassHandle kind, String found,
                                       FederateHandle producer) {
        discoverObjectInstance(instance, kind, found);
    }

    @Override
    public void announceSynchronizationPoint(String point, byte[] tag) {
        note("announced " + point);
    }

    @Override
    public void federationSynchronized(String point, FederateHandleSet failed) {
        note("synchronized " + point);
    }

    @Override
    public void provideAttributeValueUpdate(ObjectInstanceHandle instance, AttributeHandleSet attributes, byte[] tag) {
        try {
            rti.updateAttributeValues(instance, value(label, name), null);
        } catch (RTIexception thrown) {
            note(thrown.toString());
        }
    }

    @Override
    public void reflectAttributeValues(ObjectInstanceHandle instance, AttributeHandleValueMap values, byte[] tag,
                                       OrderType sent, TransportationTypeHandle way, SupplementalReflectInfo info) {
        note("label " + new String(values.get(label)));
    }

    @Override
    public void reflectAttributeValues(ObjectInstanceHandle instance, AttributeHandleValueMap values, byte[] tag,
                                       OrderType sent, TransportationTypeHandle way, LogicalTime time, OrderType got,
                                       MessageRetractionHandle retraction, SupplementalReflectInfo info) {
        note("level " + new String(values.get(level)) + " " + timeOf(time));
    }

    @Override
    public void timeConstrainedEnabled(LogicalTime time) {
        note("constrained");
    }

    @Override
    public void timeRegulationEnabled(LogicalTime time) {
        note("regulating");
    }

    @Override
    public void timeAdvanceGrant(LogicalTime time) {
        note("granted " + timeOf(time));
    }

    private void run(String address, URL module, int frames) throws Exception {
        rti.connect(this, CallbackModel.HLA_IMMEDIATE, "crcAddress=" + address);
        try {
            rti.createFederationExecution("space", new URL[] {module}, "HLAinteger64Time");
        } catch (FederationExecutionAlreadyExists ignored) {
        }
        rti.joinFederationExecution(name, "vehicle", "space");
        initialize();
        runFrames(frames);
        pass("mtr_shutdown");
        rti.resignFederationExecution(ResignAction.DELETE_OBJECTS);
        rti.disconnect();
    }

    public static void main(String[] arguments) {
        try {
            new Space(arguments[2], arguments[3])
                .run(arguments[0], new File(arguments[1]).toURI().toURL(), Integer.parseInt(arguments[4]));
        } catch (Exception thrown) {
            thrown.printStackTrace();
            System.exit(1);
        }
    }
}
